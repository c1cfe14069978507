"""Passes: when everyone has acted, scores drop, and those still above 0 act again (R10).

A turn keeps its full count all through the round. It is made unused again for each pass in which it acts.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from pyapp.engine.commands import Refusal, read_amount, require
from pyapp.engine.schedule.order import EffectPoint, Turn, Vacancy
from pyapp.engine.state import Creature, Effect
from pyapp.engine.text import Phrase, Tone
from pyapp.systems.custom.counts import PassState
from pyapp.systems.custom.fields import QUARTERS, Scoring, dice_of, mod_of, written
from pyapp.systems.custom.recipe import By, recipe_of
from pyapp.systems.turns import Lull, TurnFeature, Turns, owner, placing

PASS = Phrase("pass", "Pass {number}: every score drops by {loss}.", "R10", Tone.TURN)
SPENT = Phrase("score-spent", "{who} has no turn left in this round, after the passes that are over.", "R10")

MOST_PASSES = 30
"""No creature has more turns than this in a round, in all its passes."""


def passes_at(loss: int, count: int) -> int:
    """Count the passes in which a score acts. Everyone acts in the first."""
    return max(1, -(-count // (loss * QUARTERS)))


def passes_of(table: Turns, turn: Turn) -> range:
    """Give the passes of this round in which a turn is taken, counting from 0. An event happens once."""
    loss, missed = recipe_of(table).passes, table.state(PassState).joined_in_pass.get(turn.id, 0)
    if not loss or owner(table, turn).event:
        return range(missed, 1)
    # The GM can move a turn onto an event's count, which no limit has been put on.
    return range(missed, min(passes_at(loss, turn.count), MOST_PASSES))


def guard_passes(table: Turns, count: int, whose: str, turns: int = 1) -> None:
    loss = recipe_of(table).passes
    if loss and (most := passes_at(loss, count) * turns) > MOST_PASSES:
        raise Refusal(
            f"{whose} of {written(count)} would give {most} turns in a round, and the most is {MOST_PASSES}.", "R10"
        )


def _highest(table: Turns, creature: Creature) -> int:
    dice = dice_of(table, creature)
    mod = 0 if recipe_of(table).by is By.SIDE else mod_of(creature)
    return max((read_amount(dice).most if dice else 0) * QUARTERS + mod, (creature.init or 0) * QUARTERS)


class Passes(TurnFeature):
    """A round has as many passes as its highest score allows."""

    state = PassState

    def admit(self, table: Turns, creature: Creature, /) -> None:
        if table.started and recipe_of(table).passes and not creature.event:
            guard_passes(table, _highest(table, creature), f"{creature}'s best score", creature.stats[Scoring].turns)

    def on_entered(self, table: Turns, creatures: Sequence[Creature], *, at_start: bool) -> None:
        """Let a joiner miss the passes that are over."""
        state, joiners = table.state(PassState), {who.id for who in creatures}
        if not recipe_of(table).passes:
            return
        turns = [turn for turn in table.fight.order.turns if turn.creature in joiners]
        for turn in turns:
            # A score that was called at the table can be higher than its dice allow.
            if not owner(table, turn).event:
                guard_passes(table, turn.count, f"{owner(table, turn)}'s score")
        missed = {turn.id: passes for turn in turns if (passes := state.passes_over + turn.used)}
        table.change_state(PassState, joined_in_pass={**state.joined_in_pass, **missed})
        for turn in turns:
            if not turn.used and not passes_of(table, turn):
                reason = table.say(SPENT(owner(table, turn)))
                placing.change_place(table, turn.id, used=True, why=(*turn.why, reason))

    def on_round_opened(self, table: Turns) -> None:
        if recipe_of(table).reroll:
            self.on_entered(table, table.present, at_start=False)

    def lull(self, table: Turns) -> Lull:
        loss, order = recipe_of(table).passes, table.fight.order
        if not loss:
            return Lull.ROUND_ENDS
        over = table.state(PassState).passes_over + 1
        again = {turn.id for turn in order.turns if over in passes_of(table, turn)}
        if not again and all(place.used for place in order.places if isinstance(place, EffectPoint)):
            return Lull.ROUND_ENDS
        table.change_state(PassState, passes_over=over)
        places = tuple(
            evolve(each, used=each.id not in again) if isinstance(each, Turn) else each for each in order.places
        )
        table.change_fight(order=evolve(order, places=places))
        if again:
            table.say(PASS(over + 1, loss))
        return Lull.MORE_IS_DUE

    def on_effect_began(self, table: Turns, effect: Effect, given: Mapping[str, Any]) -> None:
        state = table.state(PassState)
        if effect.rounds and state.passes_over and not recipe_of(table).changes:
            table.change_state(PassState, made_in_pass={**state.made_in_pass, effect.id: state.passes_over})

    def point_can_come_up(self, table: Turns, point: EffectPoint | Vacancy) -> bool:
        """Let an effect wait for the pass in which it was made (G5)."""
        state = table.state(PassState)
        return isinstance(point, Vacancy) or state.made_in_pass.get(point.effect, 0) <= state.passes_over

    def on_round_end(self, table: Turns) -> None:
        made = {key: value for key, value in table.state(PassState).made_in_pass.items() if table.effect(key)}
        table.change_state(PassState, passes_over=0, joined_in_pass={}, made_in_pass=made)

    def validate(self, table: Turns) -> None:
        state = table.state(PassState)
        numbers = (state.passes_over, *state.joined_in_pass.values(), *state.made_in_pass.values())
        most = MOST_PASSES if recipe_of(table).passes else 0
        require(all(0 <= number <= most for number in numbers), "a pass is impossible")
