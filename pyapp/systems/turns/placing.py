"""Putting places into the order, and moving them."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from pyapp.engine.schedule.order import Place
from pyapp.engine.text.messages import Event, because
from pyapp.systems.turns import ties
from pyapp.systems.turns.rules import rules
from pyapp.systems.turns.state import Holding, Turns

Placing = Callable[[Turns, Place], None]


def change_place(table: Turns, place_id: int, **changes: Any) -> None:
    table.change_fight(order=table.fight.order.changed(place_id, **changes))


def lift(table: Turns, place_id: int) -> Place:
    """Take a place out of the order. If the clock stands at it, the clock stays where it is (F9)."""
    order = table.fight.order
    place = order[place_id]
    if any(acting.anchor == place_id for acting in order.acting):
        table.change_fight(order=order.anchored_at(Place(table.new_id(), place.count, used=True, made_in=place_id)))
    else:
        table.change_fight(order=order.without(place_id))
    return place


def move(table: Turns, place_id: int, placing: Placing, reason: Event, **changes: Any) -> None:
    place = lift(table, place_id)
    placing(table, evolve(place, why=because(place.why, reason), **changes))


def _insert(table: Turns, index: int, place: Place) -> None:
    table.change_fight(order=table.fight.order.inserted(index, place))


def first_on_its_count(table: Turns, place: Place) -> None:
    _insert(table, table.fight.order.span(place.count).start, place)


def last_on_its_count(table: Turns, place: Place) -> None:
    _insert(table, table.fight.order.span(place.count).stop, place)


def ahead_of(other_id: int) -> Placing:
    def put(table: Turns, place: Place) -> None:
        order = table.fight.order
        _insert(table, order.index(other_id), evolve(place, count=order[other_id].count))

    return put


def behind(other_id: int) -> Placing:
    def put(table: Turns, place: Place) -> None:
        order = table.fight.order
        _insert(table, order.index(other_id) + 1, evolve(place, count=order[other_id].count))

    return put


def behind_those_who_spoke(anchor_id: int) -> Placing:
    """C11: several who resume go in the order in which they spoke."""

    def put(table: Turns, place: Place) -> None:
        order, holds = table.fight.order, table.fight.holds
        following = order.places[order.index(anchor_id) + 1 : order.span(order[anchor_id].count).stop]
        spoke = [each.id for each in following if each.id in holds and holds[each.id].how is Holding.RESUMED]
        behind(spoke[-1] if spoke else anchor_id)(table, place)

    return put


def by_the_ties(table: Turns, turn: Place) -> None:
    """F4: ahead of the first turn on its count that it beats, or else last."""
    order = table.fight.order
    span, verdict = order.span(turn.count), None
    index = span.stop
    for at in span:
        rival = _standing_at(table, order.places[at])
        if rival is None:
            continue
        wins, decided_by = ties.compare(table, turn, rival)
        verdict = tie_verdict(table, rival, wins, decided_by)
        if wins:
            index = at
            # An effect ends directly ahead of the turn in which it was made (G5), so nothing sorts in between.
            while index > span.start and order.places[index - 1].made_in == rival.id:
                index -= 1
            break
    _insert(table, index, evolve(turn, why=because(turn.why, verdict)) if verdict else turn)


def _standing_at(table: Turns, place: Place) -> Place | None:
    """The turn that a place stands for in a tie: itself, or the acting turn that began there."""
    if place.is_marker:
        return next((turn for turn in table.fight.order.places if turn.id == place.made_in), None)
    return place if place.creature else None


def tie_verdict(table: Turns, rival: Place, wins: bool, decided_by: str) -> Event:
    return Event(f"{'Ahead of' if wins else 'Behind'} {ties.owner(table, rival)}: {decided_by}.", rules(table).tie_rule)
