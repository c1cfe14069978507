"""What the scheduler of a d20 system remembers."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import field, frozen

from pyapp.engine.core import Table
from pyapp.engine.schedule.order import Order, Turn
from pyapp.engine.state import Creature


class Holding(StrEnum):
    """The way in which a turn is put off."""

    WAITING = "waiting"
    NAMED = "named"
    """The creature has delayed to a count."""
    RESUMED = "resumed"
    """The creature has spoken up, and comes next."""
    READIED = "readied"
    TRIGGERED = "triggered"


@frozen
class Hold:
    """A turn that is put off, by delaying or by readying."""

    how: Holding
    round: int
    """The hold began in this round."""
    trigger: str = ""


@frozen
class Progress:
    """A turn that has begun and not ended. It outlasts a delay, so that the turn does not begin twice."""

    limited: bool = False
    delayed: bool = False
    actions: tuple[str, ...] = ()
    upkeep: bool = True
    """Ongoing damage and the like come with this turn. They come only once a round (R12)."""


@frozen
class Fight:
    order: Order = field(factory=Order)
    holds: Mapping[int, Hold] = field(factory=dict)
    """These are kept by the id of their turn, and so is `progress`."""
    progress: Mapping[int, Progress] = field(factory=dict)
    had_surprise: bool = False


Turns = Table[Fight]


def owner(table: Turns, turn: Turn) -> Creature:
    return table.creature(turn.creature)
