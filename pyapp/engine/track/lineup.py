"""The marks of a track as one sequence, for whatever needs a list and not a picture."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from pyapp.engine.track.marks import Mark, MarkKind, MarkStatus

_PLACES = (MarkKind.TURN, MarkKind.EVENT, MarkKind.WAITING)
_AROUND_THE_LIVE_ONES = {MarkStatus.USED: -1, MarkStatus.FORESEEN: 1}


class Marked(Protocol):
    @property
    def marks(self) -> tuple[Mark, ...]: ...

    @property
    def acting(self) -> bool: ...


L = TypeVar("L", bound=Marked)


def is_tied(mark: Mark) -> bool:
    """F3: its time reads like `18.2`."""
    return "." in mark.when


def is_trace(mark: Mark) -> bool:
    """It shows where a turn was, before it moved."""
    return mark.tense is MarkStatus.USED and mark.behind < 0


def is_up(lane: Marked, mark: Mark, now: int | None) -> bool:
    """An action that was spent on something later is drawn as used, and its owner still acts in that segment."""
    return mark.tense is MarkStatus.NOW or (lane.acting and mark.at == now and mark.sign is MarkKind.ACTION)


def is_to_come(mark: Mark) -> bool:
    return mark.tense is MarkStatus.DUE or mark.extra


def rank(mark: Mark) -> tuple[int, int, int]:
    """Sorts marks by time. Those of equal rank happen at once."""
    return mark.at, 0 if is_tied(mark) else _AROUND_THE_LIVE_ONES.get(mark.tense, 0), mark.behind


def settled(marks: Sequence[Mark]) -> list[Mark]:
    """One lane's marks without the forecasts. A creature that is surprised, or holds, still has its place."""
    certain = [mark for mark in marks if mark.tense is not MarkStatus.FORESEEN]
    return certain or [mark for mark in marks[:1] if mark.sign in _PLACES]


def lineup(lanes: Iterable[L]) -> list[tuple[L, Mark]]:
    """Every turn and action that has a place, used or not, first to last."""
    places = [
        (lane, mark)
        for lane in lanes
        for mark in (*settled(lane.marks), *(mark for mark in lane.marks if mark.extra))
        if not is_trace(mark)
    ]
    return sorted(places, key=lambda place: rank(place[1]))
