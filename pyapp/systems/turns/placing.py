"""Putting places into the order, and moving them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from pyapp.engine.schedule.order import EffectPoint, Marker, Place, Turn
from pyapp.engine.text import Sentence, because
from pyapp.systems.turns import ties
from pyapp.systems.turns.feature import TurnFeature
from pyapp.systems.turns.state import Holding, Turns, owner

Placing = Callable[[Turns, Place], None]


def change_place(table: Turns, place_id: int, **changes: Any) -> None:
    table.change_fight(order=table.fight.order.changed(place_id, **changes))


def lift(table: Turns, place_id: int) -> Place:
    """Take a place out of the order. If the clock stands at it, the clock stays where it is (F9)."""
    order = table.fight.order
    place = order[place_id]
    if any(acting.anchor == place_id for acting in order.acting):
        table.change_fight(order=order.anchored_at(Marker(table.new_id(), place.count, place_id, used=True)))
    else:
        table.change_fight(order=order.without(place_id))
    return place


def move(table: Turns, place_id: int, placing: Placing, reason: Sentence, **changes: Any) -> None:
    place = lift(table, place_id)
    assert isinstance(place, Turn | EffectPoint)
    placing(table, evolve(place, why=because(place.why, reason), **changes))
    if isinstance(place, Turn):
        table.tell(TurnFeature.on_moved, place, reason)


def _insert(table: Turns, index: int, place: Place) -> None:
    table.change_fight(order=table.fight.order.inserted(index, place))


def first_on_its_count(table: Turns, place: Place) -> None:
    _insert(table, table.fight.order.span(place.count).start, place)


def last_on_its_count(table: Turns, place: Place) -> None:
    _insert(table, table.fight.order.span(place.count).stop, place)


def ahead_of(other_id: int) -> Placing:
    return partial(_beside, other_id, 0)


def behind(other_id: int) -> Placing:
    return partial(_beside, other_id, 1)


def _beside(other_id: int, offset: int, table: Turns, place: Place) -> None:
    order = table.fight.order
    _insert(table, order.index(other_id) + offset, evolve(place, count=order[other_id].count))


def behind_those_who_spoke(anchor_id: int) -> Placing:
    """Place a turn behind the anchor and behind those who have resumed already, in the order that they spoke (C11)."""

    def put(table: Turns, place: Place) -> None:
        order, holds = table.fight.order, table.fight.holds
        following = order.places[order.index(anchor_id) + 1 : order.span(order[anchor_id].count).stop]
        spoke = [each.id for each in following if each.id in holds and holds[each.id].how is Holding.RESUMED]
        behind(spoke[-1] if spoke else anchor_id)(table, place)

    return put


def by_the_ties(table: Turns, turn: Place) -> None:
    """Put a turn ahead of the first on its count that it beats, or else last (F4)."""
    assert isinstance(turn, Turn)
    order = table.fight.order
    span, verdict = order.span(turn.count), None
    index = span.stop
    for at in span:
        rival = _standing_at(table, order.places[at])
        # A follower goes by its leader's place, and so is in no tie (E2).
        if rival is None or owner(table, rival).follows or owner(table, turn).follows:
            continue
        wins, decided_by = ties.compare(table, turn, rival)
        verdict = ties.verdict(table, rival, wins, decided_by)
        if wins:
            index = at
            # An effect ends directly ahead of the turn in which it was made (G5), so nothing sorts in between.
            while index > span.start and _made_in(order.places[index - 1]) == rival.id:
                index -= 1
            break
    _insert(table, index, evolve(turn, why=because(turn.why, verdict)) if verdict else turn)


def _standing_at(table: Turns, place: Place) -> Turn | None:
    """Give the turn that a place stands for in a tie: itself, or the acting turn that began there."""
    if isinstance(place, Marker):
        return next((turn for turn in table.fight.order.turns if turn.id == place.made_in), None)
    return place if isinstance(place, Turn) else None


def _made_in(place: Place) -> int | None:
    return place.made_in if isinstance(place, EffectPoint | Marker) else None
