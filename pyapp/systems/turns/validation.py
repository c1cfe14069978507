"""Whether a saved d20 fight holds together."""

from itertools import pairwise

from pyapp.engine.commands import require
from pyapp.engine.schedule.order import Marker
from pyapp.systems.turns.state import Fight, Holding, Turns

FURTHEST_COUNT = 99_999
"""This is a hundred times what can be typed. Drawing a count takes time in step with its size."""


def validate(table: Turns) -> None:
    fight, order = table.fight, table.fight.order
    if not table.started:
        has_turns = order.places or order.acting or fight.holds or fight.progress
        require(not has_turns, "it has turns, and has not started")
        return
    places = {place.id: place for place in order.places}
    turns = {place.id: place for place in order.turns}
    present = {creature.id for creature in table.present}
    anchors = {acting.anchor for acting in order.acting}
    require(order.round >= 0, f"there is no round {order.round}")
    counts = [place.count for place in order.places] + [count for turn in turns.values() for count in turn.trail]
    require(max(map(abs, counts), default=0) <= FURTHEST_COUNT, "a count is impossible")
    require(len(places) == len(order.places), "two places share an id")
    require(all(0 < place_id <= table.encounter.last_id for place_id in places), "a place has an impossible id")
    require(all(a.count >= b.count for a, b in pairwise(order.places)), "its turns are out of order")
    require(all(turn.creature in present for turn in turns.values()), "a turn belongs to an unknown creature")
    require(all(turn.why for turn in turns.values()), "a turn has no roll")
    require(all(c in turns and turns[c].creature == c for c in present), "a creature has no turn")
    require(all(c.id in present or c.id not in places for c in table.everyone), "a place has a creature's id")
    put_off = fight.progress.keys() - fight.holds.keys() - {acting.place for acting in order.acting}
    for point in (place for place in order.places if place.id not in turns):
        if point.id in anchors:
            require(isinstance(point, Marker) and point.used, "the clock stands where no turn began")
        elif isinstance(point, Marker):
            require(point.made_in in put_off and not point.used, "a place stands for nothing")
    require(anchors <= places.keys(), "the clock stands at an unknown place")
    require({*fight.holds, *fight.progress} <= turns.keys(), "an unknown turn is under way")
    _validate_acting(fight, set(turns))


def _validate_acting(fight: Fight, turns: set[int]) -> None:
    stack = fight.order.acting
    require(len({acting.place for acting in stack} & turns) == len(stack), "an unknown turn is acting")
    require(all(acting.readied for acting in stack[1:]), "two turns are under way at once")
    triggered = {place_id for place_id, hold in fight.holds.items() if hold.how is Holding.TRIGGERED}
    require(triggered == {acting.place for acting in stack if acting.readied}, "an action was never readied")
    for acting in stack:
        begun = acting.place in fight.progress and acting.place not in fight.holds
        require(acting.readied or begun, "a turn never began")
