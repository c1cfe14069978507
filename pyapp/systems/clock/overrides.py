"""What `place` and `give` take, and their buttons (G9)."""

import re
from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

from pyapp.engine.commands import Kind, Number, Offer, ParseError, Refusal, Words, command, quoted
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, stamp, time_of
from pyapp.engine.state.encounter import ROUNDS, Creature
from pyapp.systems.clock.state import SEGMENT, ClockTable


@frozen
class Time(Kind):
    """A time, typed as `R:S` or as `S`, which is the next such segment with the open one included."""

    def read(self, words: Words, label: str, table: ClockTable) -> int:
        typed = ",".join(words)
        parts = re.fullmatch(r"\s*(?:(\d+)\s*:\s*)?(\d+)\s*", typed)
        if parts is None:
            forms = "a segment, such as 7, or a round and a segment, such as 2:3"
            raise ParseError(f"{label} is {forms}, not {quoted(typed)}.")
        earliest = table.fight.earliest
        segment = SEGMENT.read((parts[2],), "The segment", table)
        if parts[1] is None:
            return earliest + (segment - earliest) % SEGMENTS_IN_A_ROUND
        at = time_of(ROUNDS.read((parts[1],), "The round", table), segment)
        if at < earliest:
            raise Refusal(f"{stamp(at)} has passed. The earliest is {stamp(earliest)}.", "G9")
        return at


To = Annotated[int, Time(), "Segment", "Such as 7, or 2:3 for round 2, segment 3"]
Which = Annotated[int, Number(1, 999), "Which action", "Of those still to come, earliest first"]


def ways_to_move(table: ClockTable, creature: Creature, at: int, action: int | None = None) -> Iterator[Offer]:
    """Offer the ways to move something that is booked on `at`."""

    def place(to: int) -> Offer:
        label = "A segment earlier" if to < at else "A segment later" if to > at else "Move to…"
        return Offer(label, command("place", who=creature, to=stamp(to), action=action), ("to",) if to == at else ())

    yield place(at)
    if at > table.fight.earliest:
        yield place(at - 1)
    yield place(at + 1)
