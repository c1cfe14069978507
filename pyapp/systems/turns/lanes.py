"""The order as a track. Counts fall from left to right, so a count of 18 is at -18 on the axis."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from pyapp.engine.effects import lasting
from pyapp.engine.order import Order, Place
from pyapp.engine.track import Axis, Bar, Lane, Mark, Sign, Tense, Tick, Zone
from pyapp.systems.turns.flow import opening_of
from pyapp.systems.turns.footing import is_flat_footed
from pyapp.systems.turns.rules import Opening, rules
from pyapp.systems.turns.state import Fighter, Hold, Holding, Turns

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


def lanes(table: Turns) -> list[Lane]:
    """In the order of the round. A turn that has dropped keeps its lane where it first acted."""
    fight, game = table.fight, rules(table)
    order, label = fight.order, labels(fight.order)
    actor = order[order.acting[-1].place].creature if order.acting else None
    creatures = {creature.id: creature for creature in table.everyone}
    marks: dict[int, tuple[Mark, ...]] = {}
    holding: dict[int, tuple[tuple[Place, Hold], ...]] = {}
    entries: list[tuple[int, Fighter | Lane]] = []
    behind, count = 0, None
    for index, place in enumerate(order.places):
        behind, count = behind + 1 if place.count == count else 0, place.count
        if place.creature is None:
            if lane := _effect_lane(table, place, order.places[index + 1 :], behind):
                entries.append((-place.count, lane))
            continue
        creature = creatures[place.creature]
        if creature.id not in marks:
            entries.append((-max((place.count, *place.trail[:1])), creature))
        tense, caption = _standing(table, creature, place)
        own = _turn_marks(place, Sign.EVENT if creature.event else Sign.TURN, tense, label[place.id], caption, behind)
        marks[creature.id] = marks.get(creature.id, ()) + own + game.foresee(table, place)
        if place.id in fight.holds:
            holding[creature.id] = (*holding.get(creature.id, ()), (place, fight.holds[place.id]))

    def lane_of(creature: Fighter) -> Lane:
        badges = game.badges(table, creature)
        if is_flat_footed(table, creature):
            badges = ("flat-footed", *badges)
        held = holding.get(creature.id, ())
        return _lane(
            creature, marks[creature.id], held, creature.id == actor, game.armor_class(table, creature), badges
        )

    entries.sort(key=lambda entry: entry[0])
    return [entry if isinstance(entry, Lane) else lane_of(entry) for _, entry in entries]


def _standing(table: Turns, creature: Fighter, turn: Place) -> tuple[Tense, str]:
    fight = table.fight
    acting = fight.order.acting
    if acting and acting[-1].place == turn.id:
        return Tense.NOW, ""
    if len(acting) > 1 and fight.order.under_way(turn.id):
        return Tense.DUE, "interrupted"
    if turn.id in fight.progress and fight.order.anchor_of(turn.id) != turn.id:
        return Tense.DUE, "interrupted"
    if turn.used:
        hold = fight.holds.get(turn.id)
        return (Tense.FORESEEN, "in the next round") if hold and hold.how is Holding.NAMED else (Tense.USED, "")
    if creature.passed_over:
        return Tense.USED, ""
    if not rules(table).can_come_up(table, turn):
        return Tense.FORESEEN, "no turn"
    if turn.id not in fight.progress and opening_of(table, creature) in (Opening.NONE, Opening.SKIPPED):
        return Tense.FORESEEN, "" if creature.event else "surprised"
    return Tense.DUE, ""


@lru_cache(2048)
def _turn_marks(turn: Place, sign: Sign, tense: Tense, label: str, caption: str, behind: int) -> tuple[Mark, ...]:
    earlier = (
        Mark(f"{turn.id}-was-{count}", -count, sign, Tense.USED, str(count), str(count), "", turn.why, -1)
        for count in dict.fromkeys(turn.trail)
        if count != turn.count
    )
    return (*earlier, Mark(str(turn.id), -turn.count, sign, tense, label, label, caption, turn.why, behind))


def _lane(
    creature: Fighter,
    marks: tuple[Mark, ...],
    held: tuple[tuple[Place, Hold], ...],
    acting: bool,
    ac: int | None,
    badges: tuple[str, ...],
) -> Lane:
    bars = tuple(
        Bar(*((-turn.count, NEXT_ROUND) if turn.used else (-NEXT_ROUND, -turn.count)), Sign.WAITING, hold.trigger)
        for turn, hold in held
        if hold.how in (Holding.WAITING, Holding.READIED)
    )
    return Lane(creature, marks, bars, acting, ac, (*badges, *(_BADGES[hold.how] for _, hold in held)))


def _effect_lane(table: Turns, point: Place, following: Sequence[Place], behind: int) -> Lane | None:
    """F11: drawn once its maker has moved away."""
    effect = table.effect(point.effect)
    neighbour = next((place for place in following if place.creature), None)
    if effect is None or (neighbour and (neighbour.id, neighbour.count) == (point.made_in, point.count)):
        return None
    why = (f"It loses a round each time {point.count} comes up, and lasts {lasting(table, effect)} (G5).", *point.why)
    tense = Tense.USED if point.used else Tense.FORESEEN
    caption = f"on {table.names(effect.targets)}"
    mark = Mark(str(point.id), -point.count, Sign.EFFECT, tense, str(point.count), "", caption, why, behind)
    return Lane(effect, (mark,))


def axis(table: Turns, shown: Sequence[Lane]) -> Axis:
    order = table.fight.order
    now = -order[order.acting[-1].anchor].count if order.acting else None
    taken = {mark.at for lane in shown for mark in lane.marks} - {NEXT_ROUND}
    first, last = min(taken | {-20}), max(taken | {-1})
    step = 1 + (last - first) // 45
    ticks = [Tick(at, str(-at), str(-at)) for at in range(first, last + 1) if at % step == 0]
    end = last + max(3, (last - first) // 8)
    zones = (*rules(table).zones(first, last), Zone(last + 1, end, f"round {order.round + 1}"))
    return Axis(first, end, now, tuple(ticks), zones)
