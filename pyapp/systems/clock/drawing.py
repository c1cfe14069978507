"""The track of a clock: this round, and as much of the next as is in use."""

from collections.abc import Iterator, Sequence

from pyapp.engine.rules.effects import lasting
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, segment_of, spoken, stamp, time_of
from pyapp.engine.text import Phrase, Sentence
from pyapp.engine.track import Axis, Bar, Lane, Mark, MarkKind, MarkStatus, Tick, Zone
from pyapp.systems.clock.state import ClockTable

WILL_END = Phrase("will-end", "“{effect}” lasts {lasting} more, and {more:ends|loses a round} as {point} opens.", "G5")
ROUND_NAMED = Phrase("round-named", "round {round}")

ALWAYS_IN_SIGHT = 3
"""The axis always shows this many segments of the next round."""


def horizon(round_: int) -> int:
    return time_of(round_ + 1, SEGMENTS_IN_A_ROUND)


def mark(
    key: str,
    at: int,
    round_: int,
    kind: MarkKind,
    status: MarkStatus,
    caption: str,
    why: tuple[Sentence, ...],
    label: str = "",
    behind: int = 0,
) -> Mark:
    """Make a mark. One that lies beyond the next round waits at the edge."""
    edge = horizon(round_)
    return Mark(key, min(at, edge), kind, status, stamp(at), "»" if at > edge else label, caption, why, behind)


def bar(start: int, end: int, round_: int, kind: MarkKind, caption: str) -> Iterator[Bar]:
    """Give as much of a bar as is in sight, if any."""
    start, end = max(start, time_of(round_, 1)), min(end, horizon(round_))
    if start < end:
        yield Bar(start, end, kind, caption)


def effect_lanes(table: ClockTable) -> Iterator[Lane]:
    round_ = table.fight.round
    timers = {timer.effect: timer for timer in table.fight.timers}
    for effect in table.encounter.effects:
        if timer := timers.get(effect.id):
            at = timer.at + timer.between
            point = ROUND_NAMED(round_ + 1) if timer.between else spoken(at, round_)
            why = (WILL_END(effect, lasting(table, effect), (effect.rounds or 0) > 1, point),)
            caption = f"on {table.names(effect.targets)}"
            yield Lane(effect, (mark(f"e{effect.id}", at, round_, MarkKind.EFFECT, MarkStatus.FORESEEN, caption, why),))


def axis(table: ClockTable, lanes: Sequence[Lane]) -> Axis:
    clock = table.fight
    first, next_round = time_of(clock.round, 1), time_of(clock.round + 1, 1)
    last = max([next_round + ALWAYS_IN_SIGHT - 1, *(lane.reach for lane in lanes)])
    ticks = (Tick(at, str(segment_of(at)), stamp(at) if at >= clock.earliest else "") for at in range(first, last + 1))
    zone = Zone(next_round, last, f"round {clock.round + 1}")
    return Axis(first, last, None if clock.between else clock.now, tuple(ticks), (zone,))
