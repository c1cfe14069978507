"""Exchanging two turns, for one round (R11)."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from attrs import evolve, field, frozen

from pyapp.engine.commands import Choice, Offer, Param, Refusal, command, permits, require, verb
from pyapp.engine.rules.targets import Name, Present
from pyapp.engine.schedule.order import EffectPoint, Turn
from pyapp.engine.state import Creature, without
from pyapp.engine.text import Phrase, Sentence, because
from pyapp.systems.custom.counts import PICKED
from pyapp.systems.custom.recipe import recipe_of
from pyapp.systems.features.followers import Stragglers
from pyapp.systems.turns import Opening, TurnFeature, Turns, flow, owner, placing, shown
from pyapp.systems.turns.validation import FURTHEST_COUNT

SWAPS = Phrase("swaps", "{who} and {other} swap turns for this round.", "R11")
SWAPPED = Phrase("swapped", "It has swapped with {other}[, and takes its {score}].", "R11")

MOST_BUTTONS = 8
"""With more partners than this to swap with, they are chosen from a list."""


@frozen
class Swaps:
    """Where swapped turns go back to, in an order that lasts."""

    usual_order: tuple[int, ...] = ()
    """These were the places before the round's first swap."""
    usual_counts: Mapping[int, int] = field(factory=dict)
    usual_labels: Mapping[int, str] = field(factory=dict)


def _next_turns(table: Turns) -> dict[int, Turn]:
    """Give each creature's current turn, or else its next in this round or pass."""
    order, holds = table.fight.order, table.fight.holds
    found = {turn.creature: turn for turn in reversed(order.turns) if not turn.used}
    found |= {order.current.creature: order.current} if order.acting else {}
    return {who: turn for who, turn in found.items() if turn.id not in holds and order.anchor_of(turn.id) == turn.id}


def _guard_moment(table: Turns) -> None:
    if any(acting.readied for acting in table.fight.order.acting):
        raise Refusal("Turns cannot be swapped during a readied action.", "R11")


@verb()
def swap(
    table: Turns, who: Present, other: Annotated[Creature, Name(present=True), "With", "One with a turn left"]
) -> None:
    """Exchange the next turns of two creatures in this round, the current turn included."""
    _guard_moment(table)
    if who.id == other.id:
        raise Refusal(f"{who} cannot swap with itself.", "R11")
    turns = _next_turns(table)
    for each in (who, other):
        if each.id not in turns or each.passed_over:
            span = "pass" if recipe_of(table).passes else "round"
            raise Refusal(f"{each} has no turn left to swap in this {span}.", "R11")
    mine, theirs = turns[who.id], turns[other.id]
    said = table.say(SWAPS(who, other))
    _remember(table, mine, theirs)
    order = table.fight.order
    taking_over = theirs if order.under_way(mine.id) else mine if order.under_way(theirs.id) else None
    if taking_over:
        order = order.put_off()
    exchanged = {mine.id: _in_place_of(table, theirs, mine), theirs.id: _in_place_of(table, mine, theirs)}
    table.change_fight(order=evolve(order, places=tuple(exchanged.get(place.id, place) for place in order.places)))
    for turn in (mine, theirs):
        table.tell(TurnFeature.on_moved, turn, said)
    if taking_over:
        flow.take(table, table.fight.order.turn(taking_over.id), Opening.FULL)


def _in_place_of(table: Turns, turn: Turn, other: Turn) -> Turn:
    reason = SWAPPED(owner(table, other), shown(table, other))
    return evolve(turn, count=other.count, label=other.label, used=False, why=because(turn.why, reason))


def _remember(table: Turns, *turns: Turn) -> None:
    if not recipe_of(table).changes:
        state = table.state(Swaps)
        table.change_state(
            Swaps,
            usual_order=state.usual_order or tuple(place.id for place in table.fight.order.places),
            usual_counts={turn.id: turn.count for turn in turns} | dict(state.usual_counts),
            usual_labels={turn.id: turn.label for turn in turns if turn.label is not None} | dict(state.usual_labels),
        )


def _put_back(table: Turns, turn: Turn, later: tuple[int, ...]) -> None:
    """Put a turn ahead of the first of these places that is on its count, and of the effects made in that one."""
    order = table.fight.order
    level = {order.places[index].id: index for index in order.span(turn.count)}
    follower = next((each for each in later if each in level), None)
    if follower is None:
        placing.last_on_its_count(table, turn)
        return
    index = level[follower]
    while index and isinstance(point := order.places[index - 1], EffectPoint) and point.made_in == follower:
        index -= 1
    placing.ahead_of(order.places[max(index, min(level.values()))].id)(table, turn)


class Swapping(TurnFeature):
    """Two creatures can exchange turns. The next round is as it would have been."""

    verbs = (swap,)
    state = Swaps

    def on_moved(self, table: Turns, turn: Turn, reason: Sentence) -> None:
        """Let a later move last, as it would without the swap."""
        if reason.code != SWAPS.code:
            table.change_state(Swaps, usual_counts=without(table.state(Swaps).usual_counts, turn.id))

    def on_round_end(self, table: Turns) -> None:
        state = table.state(Swaps)
        if not state.usual_order:
            return
        swapped = {turn.id: turn for turn in table.fight.order.turns if turn.id in state.usual_counts}
        for turn_id in swapped:
            placing.lift(table, turn_id)
        position = {place_id: index for index, place_id in enumerate(state.usual_order)}
        for turn in sorted(swapped.values(), key=lambda turn: -position.get(turn.id, len(position))):
            why = (turn.why[0], *(reason for reason in turn.why[1:] if reason.code != SWAPPED.code))
            usual = evolve(turn, count=state.usual_counts[turn.id], label=state.usual_labels.get(turn.id), why=why)
            _put_back(table, usual, state.usual_order[position.get(turn.id, len(position)) :])
        table.change_state(Stragglers, apart=table.state(Stragglers).apart - swapped.keys())
        table.change_state(Swaps, usual_order=(), usual_counts={}, usual_labels={})

    def offers(self, table: Turns, creature: Creature, /) -> Iterator[Offer]:
        return _offers(table, creature)

    def validate(self, table: Turns) -> None:
        counts = table.state(Swaps).usual_counts.values()
        require(all(abs(count) <= FURTHEST_COUNT for count in counts), "a count is impossible")


def _offers(table: Turns, creature: Creature) -> Iterator[Offer]:
    turns = _next_turns(table)
    if creature.event or creature.passed_over or creature.id not in turns or not permits(_guard_moment, table):
        return
    # Two turns that are both still to be picked have nothing to exchange.
    idle = recipe_of(table).picks and turns[creature.id].count != PICKED
    others = [
        who
        for who in table.everyone
        if who.id in turns and who.id != creature.id and not (who.event or who.passed_over)
        if not idle or turns[who.id].count == PICKED
    ]
    if len(others) > MOST_BUTTONS:
        asked = Param("other", Choice(tuple(who.name for who in others)), "With", required=True)
        yield Offer("Swap with…", command("swap", who=creature), (asked,))
    else:
        yield from (Offer(f"Swap with {who}", command("swap", who=creature, other=who)) for who in others)
