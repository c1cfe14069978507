"""`pf2`: the initiative of Pathfinder 2."""

from collections.abc import Mapping
from typing import Annotated, Any

from attrs import frozen

from pyapp.engine.commands import Flag, Param, Trait
from pyapp.engine.core import Feature, System
from pyapp.engine.rules.targets import Name
from pyapp.engine.state import MODIFIER, Creature, Effect, Side
from pyapp.engine.text import Phrase, Term
from pyapp.systems.features import Delay, HigherBonus, InitiativeCheck, Reactions, Ready
from pyapp.systems.features.followers import Followers
from pyapp.systems.turns import TieBreak, Ties, TurnFeature, TurnOrder, Turns, flow, owner, placing

FOES_FIRST = Phrase("foes-first", "foes go before the party")
DROPS = Phrase("drops", "{who} drops, and moves ahead of {other}, on {count}.")


@frozen
class Perception:
    mod: Annotated[int, MODIFIER, "Initiative bonus", "Usually Perception", Trait.MAIN, Trait.BONUS] = 0


@frozen
class Noted:
    unaware: Annotated[bool, Flag(), "Unaware", "A note: there is no surprise round", Trait.ONE_FIGHT] = False


class Notes(Feature):
    """This field goes along when the system is changed, and no rule of this one reads it."""

    fields = (Noted,)


class FoesFirst(TurnFeature):
    """A party member loses a tie with anyone who is not one (P1)."""

    def tie_breaks(self, table: Turns, creature: Creature, turn_id: int) -> list[TieBreak]:
        return [TieBreak(creature.side is not Side.PARTY, FOES_FIRST)]


class MakersTurn(Feature):
    """An effect loses a round as its maker's turn starts."""

    effect_fields = (Param("by", Name(events=True), "Made by", "If not by whoever is acting"),)

    def on_effect_began(self, table: Turns, effect: Effect, given: Mapping[str, Any]) -> None:
        order = table.fight.order
        maker = given.get("by") or (owner(table, order.current) if order.acting else None)
        if effect.rounds and maker:
            table.change_effect(effect, turn_of=maker.id)


class FallenMoveUp(Feature):
    """A party member who drops moves directly ahead of the current turn. The dead keep their place (D1)."""

    def on_fell(self, table: Turns, creature: Creature) -> None:
        order = table.fight.order
        if creature.side is not Side.PARTY or not order.acting or not table.is_present(creature):
            return
        if creature.dead or table.scheduler.in_turn(table, creature):
            return
        current = order.acting[0]
        reason = table.say(DROPS(creature, owner(table, order.turn(current.place)), order[current.anchor].count))
        placing.move(table, creature.id, placing.ahead_of(current.anchor), reason, used=True)
        if creature.id in table.fight.progress and not order.under_way(creature.id):
            flow.lose_delayed_turn(table, table.fight.order.turn(creature.id), flow.IT_IS_DOWN())


_PERCEPTION_CHECK = InitiativeCheck(
    (Perception,),
    lambda who: [Term(who.stats[Perception].mod, "bonus")],
    printed_in=("3.5", "pf1", "5e2014", "5e2024", "pf2"),
)
PATHFINDER_2 = System(
    TurnOrder(),
    features=(
        _PERCEPTION_CHECK, Ties("P1"), FoesFirst(), HigherBonus(),
        Delay(named_counts=None), Ready(as_reaction=True), Reactions(one_between_turns=True),
        MakersTurn(), FallenMoveUp(), Notes(), Followers(),
    ),
    game="pf2",
)  # fmt: skip
