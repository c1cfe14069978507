"""The fields and the state that the features of `fluid` share."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any

from attrs import evolve, field, frozen

from pyapp.engine.commands import Choices
from pyapp.engine.state.encounter import LEVEL
from pyapp.systems.turns import Turns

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
FEAT_HINTS: Mapping[str, str] = {
    Feat.IMPROVED: "+4 on initiative. The last four feats need it",
    Feat.ADAPTIVE: "Its count rises in every round. Needs two other feats",
    Feat.PATIENT: "Lowers its count, for half as much on attacks",
    Feat.QUICK: "Spends an action, for +1, +2 or +4 on its count",
    Feat.RAPID: "Lowers its AC, for half as much on its count",
    Feat.TIMELY: "Lowers its count, for half as much on its AC",
}


@frozen
class Training:
    bab: Annotated[int, LEVEL, "Base attack bonus", "The most that a feat can trade"] = 0
    feats: Annotated[
        tuple[Feat, ...], Choices(tuple(Feat), FEAT_NAMES, FEAT_HINTS), "Feats", "They move its count"
    ] = ()


@frozen
class Tempo:
    """What a turn under way has done to its own count."""

    feats: tuple[str, ...] = ()
    """These feats were used, with Quick to React listed by the action that it spent."""
    change: int = 0
    shifted: bool = False


@frozen
class Drift:
    """A change to a turn's count at each round's end: compress or, if negative, lag."""

    turn: int
    by: int


@frozen
class Counts:
    """What is moving the counts of a fight."""

    tempo: Mapping[int, Tempo] = field(factory=dict)
    """These are kept by the id of their turn."""
    drifts: Mapping[int, Drift] = field(factory=dict)
    """These are kept by the id of their effect."""
    surplus: Mapping[int, int] = field(factory=dict)
    """This is what joiners rolled above 20, by the id of their turn (F15)."""


def tempo_of(table: Turns, turn_id: int) -> Tempo:
    return table.state(Counts).tempo.get(turn_id, Tempo())


def change_tempo(table: Turns, turn_id: int, **changes: Any) -> None:
    changed = evolve(tempo_of(table, turn_id), **changes)
    table.change_state(Counts, tempo={**table.state(Counts).tempo, turn_id: changed})
