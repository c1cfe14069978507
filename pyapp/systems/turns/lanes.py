"""The order as a track. Counts fall from left to right, so a count of 18 is at -18 on the axis."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter

from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.core.table import Table
from pyapp.engine.rules.effects import lasting
from pyapp.engine.schedule.order import Order, Place
from pyapp.engine.state.encounter import MOST_CREATURES, Encounter
from pyapp.engine.track.marks import Axis, Bar, Lane, Mark, MarkKind, MarkStatus, Tick, Zone
from pyapp.systems.turns.flow import opening_of
from pyapp.systems.turns.rules import Opening, rules
from pyapp.systems.turns.state import Fighter, Holding, Turns
from pyapp.systems.turns.surprise import is_flat_footed

NEXT_ROUND = 10**9
"""Past the end of any axis, where the next round's column is."""

_BADGES = {
    Holding.WAITING: "delaying",
    Holding.NAMED: "delayed",
    Holding.RESUMED: "resuming",
    Holding.READIED: "ready",
    Holding.TRIGGERED: "readied action",
}


def labels(order: Order) -> dict[int, str]:
    """F3: turns that share a count are labelled downward to .1."""
    turns = [place for place in order.places if place.creature]
    sharing = Counter(turn.count for turn in turns)
    left, found = dict(sharing), {}
    for turn in turns:
        count = turn.count
        found[turn.id] = f"{count}.{left[count]}" if sharing[count] > 1 else str(count)
        left[count] -= 1
    return found


Seat = tuple[Place, str, int]
"""A turn, its label, and how many places on its count are ahead of it."""


def lanes(table: Turns) -> list[Lane]:
    """In the order of the round. A turn that has dropped keeps its lane where it first acted."""
    order, label = table.fight.order, labels(table.fight.order)
    seats: dict[int, list[Seat]] = {}
    entries: list[tuple[int, int | Lane]] = []
    behind, count = 0, None
    for index, place in enumerate(order.places):
        behind, count = behind + 1 if place.count == count else 0, place.count
        if place.creature is None:
            if lane := _effect_lane(table, place, order.places[index + 1 :], behind):
                entries.append((count, lane))
        elif place.creature in seats:
            seats[place.creature].append((place, label[place.id], behind))
        else:
            seats[place.creature] = [(place, label[place.id], behind)]
            entries.append((max(count, place.trail[0]) if place.trail else count, place.creature))
    entries.sort(key=itemgetter(0), reverse=True)
    drawn = _creature_lanes(table, seats)
    return [drawn[entry] if isinstance(entry, int) else entry for _, entry in entries]


def _creature_lanes(table: Turns, seats: Mapping[int, Sequence[Seat]]) -> dict[int, Lane]:
    """Most creatures are only waiting their turn, and their lanes are remembered."""
    fight, game = table.fight, rules(table)
    in_flux = {*fight.holds, *fight.progress, *fight.unready, *game.in_flux(table)}
    surprise, fresh = fight.order.round == 0, fight.fresh
    return {
        creature.id: _lane(table, creature, own)
        if surprise or len(own) > 1 or creature.id in in_flux
        else _settled_lane(game, creature, own[0], creature.id in fresh)
        for creature in table.everyone
        if (own := seats.get(creature.id))
    }


@lru_cache(4 * MOST_CREATURES)
def _settled_lane(game: AnySystem, creature: Fighter, seat: Seat, fresh: bool) -> Lane:
    """Drawn on a table where it is alone, so that it can depend on nothing but these arguments."""
    fight = game.fight(order=Order(places=seat[:1]), fresh=frozenset([creature.id] * fresh))
    return _lane(Table(game, Encounter(game.name, fight, game.options(), creatures=(creature,))), creature, [seat])


def _lane(table: Turns, creature: Fighter, seats: Sequence[Seat]) -> Lane:
    game, holds = rules(table), table.fight.holds
    marks = tuple(mark for seat in seats for mark in _marks(table, creature, *seat))
    held = [(turn, holds[turn.id]) for turn, _, _ in seats if turn.id in holds]
    bars = tuple(
        Bar(*((-turn.count, NEXT_ROUND) if turn.used else (-NEXT_ROUND, -turn.count)), MarkKind.WAITING, hold.trigger)
        for turn, hold in held
        if hold.how in (Holding.WAITING, Holding.READIED)
    )
    badges = ("flat-footed",) * is_flat_footed(table, creature) + game.badges(table, creature)
    badges += tuple(_BADGES[hold.how] for _, hold in held)
    acting = any(mark.tense is MarkStatus.NOW for mark in marks)
    return Lane(creature, marks, bars, acting, game.armor_class(table, creature), badges)


def _marks(table: Turns, creature: Fighter, turn: Place, label: str, behind: int) -> Iterator[Mark]:
    sign, (tense, caption) = MarkKind.EVENT if creature.event else MarkKind.TURN, _standing(table, creature, turn)
    for count in dict.fromkeys(turn.trail):
        if count != turn.count:
            yield Mark(
                f"{turn.id}-was-{count}", -count, sign, MarkStatus.USED, str(count), str(count), "", turn.why, -1
            )
    yield Mark(str(turn.id), -turn.count, sign, tense, label, label, caption, turn.why, behind)
    yield from rules(table).foresee(table, turn)


def _standing(table: Turns, creature: Fighter, turn: Place) -> tuple[MarkStatus, str]:
    fight = table.fight
    acting = fight.order.acting
    if acting and acting[-1].place == turn.id:
        return MarkStatus.NOW, ""
    if len(acting) > 1 and fight.order.under_way(turn.id):
        return MarkStatus.DUE, "interrupted"
    if turn.id in fight.progress and fight.order.anchor_of(turn.id) != turn.id:
        return MarkStatus.DUE, "interrupted"
    if turn.used:
        hold = fight.holds.get(turn.id)
        return (
            (MarkStatus.FORESEEN, "in the next round") if hold and hold.how is Holding.NAMED else (MarkStatus.USED, "")
        )
    if creature.passed_over:
        return MarkStatus.USED, ""
    if not rules(table).can_come_up(table, turn):
        return MarkStatus.FORESEEN, "no turn"
    if turn.id not in fight.progress and opening_of(table, creature) in (Opening.NONE, Opening.SKIPPED):
        return MarkStatus.FORESEEN, "" if creature.event else "surprised"
    return MarkStatus.DUE, ""


def _effect_lane(table: Turns, point: Place, following: Sequence[Place], behind: int) -> Lane | None:
    """F11: drawn once its maker has moved away."""
    effect = table.effect(point.effect)
    neighbour = next((place for place in following if place.creature), None)
    if effect is None or (neighbour and (neighbour.id, neighbour.count) == (point.made_in, point.count)):
        return None
    why = (f"It loses a round each time {point.count} comes up, and lasts {lasting(table, effect)} (G5).", *point.why)
    tense = MarkStatus.USED if point.used else MarkStatus.FORESEEN
    caption = f"on {table.names(effect.targets)}"
    mark = Mark(str(point.id), -point.count, MarkKind.EFFECT, tense, str(point.count), "", caption, why, behind)
    return Lane(effect, (mark,))


def axis(table: Turns, shown: Sequence[Lane]) -> Axis:
    order = table.fight.order
    now = -order[order.acting[-1].anchor].count if order.acting else None
    taken = {mark.at for lane in shown for mark in lane.marks} - {NEXT_ROUND}
    first, last = min(taken | {-20}), max(taken | {-1})
    end = last + max(3, (last - first) // 8)
    zones = (*rules(table).zones(first, last), Zone(last + 1, end, f"round {order.round + 1}"))
    return Axis(first, end, now, _ticks(first, last), zones)


@lru_cache(16)
def _ticks(first: int, last: int) -> tuple[Tick, ...]:
    step = 1 + (last - first) // 45
    return tuple(Tick(at, str(-at), str(-at)) for at in range(first + -first % step, last + 1, step))
