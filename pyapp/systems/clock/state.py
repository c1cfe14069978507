"""The part of a fight that is only the time, and whether a saved clock and its agenda fit together."""

from typing import Any

from attrs import frozen

from pyapp.engine.commands import Number, Words, require
from pyapp.engine.core import Table
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, Agenda, in_time, round_of
from pyapp.engine.text import Phrase

A_SPELL = Phrase("a-spell", "a spell")


@frozen
class D10(Number):
    """The face of a d10, which shows its 10 as 0."""

    def read(self, words: Words, label: str, table: Table) -> int:
        return 10 if words == ("0",) else super().read(words, label, table)


SEGMENT = Number(1, SEGMENTS_IN_A_ROUND)
SPAN = Number(1, 999)
"""This reads a length of time, in segments."""
DELAY = Number(0, SPAN.most)
"""This reads a length of time that may be none at all."""
HOUSE_TIME = Number(1, 99)
"""This reads a time that a table uses in place of the book's."""


@frozen
class Timer:
    """The next point at which an effect ends or loses a round."""

    effect: int
    at: int
    between: bool = False
    """The point comes once that segment has closed, and not as it opens."""


@frozen
class Clock:
    now: int = 0
    between: bool = True
    """This is True between rounds, and before the first: segment `now` has closed and no other is open."""
    timers: tuple[Timer, ...] = ()

    @property
    def earliest(self) -> int:
        """Give the first segment in which something can still happen."""
        return self.now + self.between

    @property
    def round(self) -> int:
        return round_of(self.earliest)


ClockTable = Table[Clock]


def validate_clock(table: ClockTable, agenda: Agenda[Any]) -> None:
    clock, bookings = table.fight, agenda.bookings
    require(clock.earliest >= 1, "The clock stands before the first round.")
    require(not clock.between or clock.now % SEGMENTS_IN_A_ROUND == 0, "The clock is between rounds in mid-round.")
    require(table.started or (clock.now == 0 and not bookings), "The clock has run before the start.")
    require(list(bookings) == sorted(bookings, key=in_time), "The agenda is out of order.")
    require(len({booking.key for booking in bookings}) == len(bookings), "Something is booked twice.")
    require(all(booking.at >= 1 for booking in bookings), "Something is booked before the first round.")
    for creature in table.everyone:
        require(not creature.event or 1 <= (creature.init or 0) <= SEGMENTS_IN_A_ROUND, "An event has no segment.")
