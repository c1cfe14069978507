"""The marks of a track as one sequence, for whatever needs a list and not a picture."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from pyapp.engine.track.marks import Mark, MarkKind, MarkStatus

_PLACES = (MarkKind.TURN, MarkKind.EVENT, MarkKind.WAITING)
_AROUND_THE_LIVE_ONES = {MarkStatus.USED: -1, MarkStatus.FORESEEN: 1}


class Marked(Protocol):
    """A lane, whether it is the GM's or the players'."""

    @property
    def marks(self) -> tuple[Mark, ...]: ...

    @property
    def acting(self) -> bool: ...


L = TypeVar("L", bound=Marked)


def is_trace(mark: Mark) -> bool:
    """Tell whether a mark only shows where a turn was, before it moved."""
    return mark.status is MarkStatus.USED and mark.behind < 0


def is_up(lane: Marked, mark: Mark, now: int | None) -> bool:
    """Tell whether a mark is acting now. An action spent on something later is drawn as used, and still counts."""
    return mark.status is MarkStatus.NOW or (lane.acting and mark.at == now and mark.kind is MarkKind.ACTION)


def is_to_come(mark: Mark) -> bool:
    return mark.status is MarkStatus.DUE or mark.extra


def rank(mark: Mark) -> tuple[int, int, int]:
    """Give the key that sorts marks by time. Those of equal rank happen at once."""
    return mark.at, 0 if mark.tied else _AROUND_THE_LIVE_ONES.get(mark.status, 0), mark.behind


def settled(marks: Sequence[Mark]) -> list[Mark]:
    """Give one lane's marks without the forecasts. A creature that is surprised, or holds, still has its place."""
    certain = [mark for mark in marks if mark.status is not MarkStatus.FORESEEN]
    return certain or [mark for mark in marks[:1] if mark.kind in _PLACES]


def lineup(lanes: Iterable[L]) -> list[tuple[L, Mark]]:
    """List every turn and action that has a place, used or not, first to last."""
    places = [
        (lane, mark)
        for lane in lanes
        for mark in (*settled(lane.marks), *(mark for mark in lane.marks if mark.extra))
        if not is_trace(mark)
    ]
    return sorted(places, key=lambda place: rank(place[1]))
