"""The part of a fight that is only the time."""

from typing import Any

from attrs import frozen

from pyapp.engine.commands.kinds import Number
from pyapp.engine.core.table import Table
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, round_of

SEGMENT = Number(1, SEGMENTS_IN_A_ROUND)
SPAN = Number(1, 999)
"""A length of time, in segments."""


@frozen
class Timer:
    """The next point at which an effect ends or loses a round."""

    effect: int
    at: int
    between: bool = False
    """Once that segment has closed, and not as it opens."""


@frozen
class Clock:
    now: int = 0
    between: bool = True
    """Between rounds, or before the first: segment `now` has closed and no other is open."""
    timers: tuple[Timer, ...] = ()

    @property
    def earliest(self) -> int:
        """The first segment in which something can still happen."""
        return self.now + self.between

    @property
    def round(self) -> int:
        return round_of(self.earliest)


ClockTable = Table[Any, Clock, Any]
