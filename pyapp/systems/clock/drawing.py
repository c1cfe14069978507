"""The track of a clock: this round, and as much of the next as is in use."""

from collections.abc import Iterator, Sequence

from pyapp.engine.rules.effects import lasting
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, segment_of, spoken, stamp, time_of
from pyapp.engine.track.marks import Axis, Bar, Lane, Mark, MarkKind, MarkStatus, Tick, Zone
from pyapp.systems.clock.state import ClockTable

ALWAYS_IN_SIGHT = 3
"""Segments of the next round."""


def horizon(round_: int) -> int:
    return time_of(round_ + 1, SEGMENTS_IN_A_ROUND)


def mark(
    key: str,
    at: int,
    round_: int,
    sign: MarkKind,
    tense: MarkStatus,
    caption: str,
    why: tuple[str, ...],
    label: str = "",
    behind: int = 0,
) -> Mark:
    """One that lies beyond the next round waits at the edge."""
    edge = horizon(round_)
    return Mark(key, min(at, edge), sign, tense, stamp(at), "»" if at > edge else label, caption, why, behind)


def bar(start: int, end: int, round_: int, sign: MarkKind, caption: str) -> Iterator[Bar]:
    """As much of it as is in sight, if any."""
    start, end = max(start, time_of(round_, 1)), min(end, horizon(round_))
    if start < end:
        yield Bar(start, end, sign, caption)


def effect_lanes(table: ClockTable) -> Iterator[Lane]:
    round_ = table.fight.round
    timers = {timer.effect: timer for timer in table.fight.timers}
    for effect in table.encounter.effects:
        if timer := timers.get(effect.id):
            at = timer.at + timer.between
            point = f"round {round_ + 1}" if timer.between else spoken(at, round_)
            fate = "loses a round" if (effect.rounds or 0) > 1 else "ends"
            why = (f"“{effect}” lasts {lasting(table, effect)} more, and {fate} as {point} opens. (G5)",)
            caption = f"on {table.names(effect.targets)}"
            yield Lane(effect, (mark(f"e{effect.id}", at, round_, MarkKind.EFFECT, MarkStatus.FORESEEN, caption, why),))


def axis(table: ClockTable, lanes: Sequence[Lane]) -> Axis:
    clock = table.fight
    first, next_round = time_of(clock.round, 1), time_of(clock.round + 1, 1)
    drawn = [each.at for lane in lanes for each in lane.marks] + [each.end for lane in lanes for each in lane.bars]
    last = max([next_round + ALWAYS_IN_SIGHT - 1, *drawn])
    ticks = (Tick(at, str(segment_of(at)), stamp(at) if at >= clock.earliest else "") for at in range(first, last + 1))
    zone = Zone(next_round, last, f"round {clock.round + 1}")
    return Axis(first, last, None if clock.between else clock.now, tuple(ticks), (zone,))
