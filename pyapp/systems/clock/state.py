"""The part of a fight that is only the time."""

from attrs import frozen

from pyapp.engine.commands import Number
from pyapp.engine.core import Table
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, round_of
from pyapp.engine.text import Phrase

A_SPELL = Phrase("a-spell", "a spell")

SEGMENT = Number(1, SEGMENTS_IN_A_ROUND)
SPAN = Number(1, 999)
"""This reads a length of time, in segments."""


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
