"""The fields, the option and the fight state of `fluid`."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

from attrs import field, frozen

from pyapp.engine.commands.kinds import Choice, Choices
from pyapp.engine.core.table import Table
from pyapp.engine.state.encounter import LEVEL, Creature
from pyapp.systems.turns.state import Fight, Stats

ROUND_LENGTH = 20


class Feat(StrEnum):
    IMPROVED = "improved"
    ADAPTIVE = "adaptive"
    PATIENT = "patient"
    QUICK = "quick"
    RAPID = "rapid"
    TIMELY = "timely"


FEAT_NAMES: Mapping[str, str] = {
    Feat.IMPROVED: "Improved Initiative",
    Feat.ADAPTIVE: "Adaptive Combatant",
    Feat.PATIENT: "Patient Offense",
    Feat.QUICK: "Quick to React",
    Feat.RAPID: "Rapid Assault",
    Feat.TIMELY: "Timely Defense",
}

_SURPRISE = {"rule": "in full, as the rule says", "example": "limited, as the example shows"}


@frozen
class FluidStats(Stats):
    level: Annotated[int, LEVEL, "Level"] = 1
    bab: Annotated[int, LEVEL, "Base attack bonus"] = 0
    feats: Annotated[tuple[Feat, ...], Choices(tuple(Feat), FEAT_NAMES), "Feats"] = ()


@frozen
class FluidOptions:
    surprise: Annotated[str, Choice(tuple(_SURPRISE), _SURPRISE), "Further surprise turns of the aware"] = "rule"


@frozen
class Tempo:
    """What a turn under way has done to its own count."""

    feats: tuple[str, ...] = ()
    """Those used, with Quick to React listed by the action that it spent."""
    change: int = 0
    shifted: bool = False


@frozen
class Stance:
    """What feats give and cost until the creature's next turn begins (F27)."""

    attack: int = 0
    ac: int = 0
    dodge: int = 0


@frozen
class Drift:
    """Compress or, if negative, lag."""

    turn: int
    by: int


@frozen
class FluidFight(Fight):
    tempo: Mapping[int, Tempo] = field(factory=dict)
    """By place."""
    stances: Mapping[int, Stance] = field(factory=dict)
    """By creature."""
    drifts: Mapping[int, Drift] = field(factory=dict)
    """By effect."""
    surplus: Mapping[int, int] = field(factory=dict)
    """What a joiner rolled above 20, by place (F15)."""
    opened: frozenset[int] = frozenset()
    """Creatures whose first turn of the surprise round has come."""


Combatant = Creature[FluidStats]
Fluid = Table[FluidStats, FluidFight, FluidOptions]
