"""The fields and the fight state that every d20 system has."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, TypeVar

from attrs import field, frozen

from pyapp.engine.commands.kinds import Flag
from pyapp.engine.core.table import Table
from pyapp.engine.schedule.order import Order
from pyapp.engine.state.encounter import MODIFIER, SCORE, Creature

V = TypeVar("V")


@frozen
class Stats:
    dex: Annotated[int, SCORE, "Dexterity"] = 10
    int_: Annotated[int, SCORE, "Intelligence"] = 10
    mod: Annotated[int, MODIFIER, "Initiative modifier", "Other than from abilities"] = 0
    dodge: Annotated[int, MODIFIER, "Dodge bonus", "Already counted in AC"] = 0
    flat_ac: Annotated[int | None, MODIFIER, "Flat-footed AC", "Worked out, if left empty"] = None
    awareness: Annotated[int, MODIFIER, "Awareness bonus", "For the check against surprise"] = 0
    unaware: Annotated[bool, Flag(), "Unaware"] = False
    alert: Annotated[bool, Flag(), "Alert", "Never flat-footed"] = False
    ambusher: Annotated[bool, Flag(), "Ambusher", "A full turn in the surprise round"] = False


class Holding(StrEnum):
    WAITING = "waiting"
    NAMED = "named"
    """It delayed to a count."""
    RESUMED = "resumed"
    """It has spoken up, and comes next."""
    READIED = "readied"
    TRIGGERED = "triggered"


@frozen
class Hold:
    how: Holding
    round: int
    """In which it began."""
    trigger: str = ""


@frozen
class Progress:
    """A turn that has begun and not ended. It outlasts a delay, so that the turn does not begin twice."""

    limited: bool = False
    delayed: bool = False
    actions: tuple[str, ...] = ()


RollOff = Mapping[int, tuple[int, ...]]
"""The faces that each of some tied creatures rolled, until it was parted from the rest."""


@frozen
class Fight:
    order: Order = field(factory=Order)
    holds: Mapping[int, Hold] = field(factory=dict)
    """By place, as is `progress`."""
    progress: Mapping[int, Progress] = field(factory=dict)
    roll_offs: tuple[RollOff, ...] = ()
    had_surprise: bool = False
    fresh: frozenset[int] = frozenset()
    """Creatures that are flat-footed until their first turn begins."""
    unready: frozenset[int] = frozenset()
    """Unaware creatures that have yet to act."""
    moved: frozenset[int] = frozenset()
    """In this round (C20)."""
    reacted: frozenset[int] = frozenset()
    """Since their last turn began, in the games that give one reaction."""


Fighter = Creature[Stats]
Turns = Table[Stats, Fight, Any]


def without(mapping: Mapping[int, V], key: int) -> Mapping[int, V]:
    return {each: value for each, value in mapping.items() if each != key}
