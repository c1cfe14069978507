"""What comes once a round, however many turns a creature has and wherever they fall (R12)."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from pyapp.engine.rules import effects
from pyapp.engine.state import Creature, Effect
from pyapp.systems.custom.recipe import recipe_of
from pyapp.systems.turns import EffectPoints, TurnFeature, Turns


@frozen
class Begun:
    turn_begun: frozenset[int] = frozenset()
    """These creatures have begun a turn in this round."""


class OnceARound(TurnFeature):
    """Ongoing damage, healing, saves and refills come with a creature's first turn of a round."""

    state = Begun

    def has_had_upkeep(self, table: Turns, creature: Creature) -> bool:
        return creature.id in table.state(Begun).turn_begun

    def on_turn_began(self, table: Turns, creature: Creature) -> None:
        table.change_state(Begun, turn_begun=table.state(Begun).turn_begun | {creature.id})

    def on_round_end(self, table: Turns) -> None:
        table.change_state(Begun, turn_begun=frozenset())


@frozen
class Makers:
    makers: Mapping[int, int] = field(factory=dict)
    """This gives the creature that was acting when an effect was made, by the effect's id."""
    counted: frozenset[int] = frozenset()
    """These effects have lost a round in this round, or were made in it by somebody."""


class MakersTurns(TurnFeature):
    """Where the order changes, an effect goes by its maker's first turn. Where it lasts, it keeps its point (G5)."""

    state = Makers

    def times_effects(self, table: Turns) -> bool:
        return recipe_of(table).changes

    def on_effect_began(self, table: Turns, effect: Effect, given: Mapping[str, Any]) -> None:
        order, state = table.fight.order, table.state(Makers)
        if not self.times_effects(table):
            EffectPoints().on_effect_began(table, effect, given)
        elif effect.rounds and order.acting:
            makers = {**state.makers, effect.id: order.current.creature}
            table.change_state(Makers, makers=makers, counted=state.counted | {effect.id})

    def on_turn_began(self, table: Turns, creature: Creature) -> None:
        state = table.state(Makers)
        due = {key for key, maker in state.makers.items() if maker == creature.id} - state.counted
        if due:
            table.change_state(Makers, counted=state.counted | due)
            for effect in [effect for effect in table.encounter.effects if effect.id in due]:
                effects.lose_a_round(table, effect)

    def on_round_end(self, table: Turns) -> None:
        if not self.times_effects(table):
            return
        state = table.state(Makers)
        for effect in table.encounter.effects:
            if effect.rounds and effect.turn_of is None and effect.id not in state.counted:
                effects.lose_a_round(table, effect)
        lasting = {effect.id for effect in table.encounter.effects}
        makers = {key: maker for key, maker in state.makers.items() if key in lasting}
        table.change_state(Makers, makers=makers, counted=frozenset())
