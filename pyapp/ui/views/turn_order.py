"""The turn order is what the GM's track shows: each group as one entry, and the fallen set apart."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby
from typing import NamedTuple

from pyapp.engine.core import Table
from pyapp.engine.state import Creature, Side
from pyapp.engine.track import Lane, MarkStatus
from pyapp.ui.views.creature_rows import main_mark, still_to_arrive, time_of

FALLEN = "fallen"
"""This names the fold of the fallen. The fold of a group is named by the group's id."""
MOST_MEMBERS = 20
"""A larger group takes several entries, so that a turn redraws no more than this many of its members."""
FEW_LANES = 8
"""This many lanes fit on a screen, so none of them is merged or folded away."""


class Entry(NamedTuple):
    """An entry is one lane, or the lanes of a group's members that act together or one after another."""

    lanes: tuple[Lane, ...]
    lead: Lane
    """This member acts now, or will be the first to."""

    @property
    def key(self) -> str:
        return str(self.lanes[0].owner.id) if len(self.lanes) == 1 else f"group-{self.lanes[0].owner.id}"

    @property
    def members(self) -> list[Creature]:
        return [lane.owner for lane in self.lanes if isinstance(lane.owner, Creature)]

    @property
    def fold(self) -> str:
        """Name the fold that gives each member a row. One lane alone has none."""
        return str(self.members[0].group) if len(self.lanes) > 1 else ""

    @property
    def title(self) -> str:
        return str(self.lead.owner) if len(self.lanes) == 1 else f"{self.members[0].kind} × {len(self.lanes)}"


class TurnOrder(NamedTuple):
    standing: list[Entry]
    fallen: list[Entry]
    unfolded: Set[str]


def turn_order(table: Table, lanes: Sequence[Lane], unfolded: Set[str]) -> TurnOrder:
    order = TurnOrder([], [], unfolded)
    for entry in _entries([*sorted(lanes, key=lambda lane: time_of(lane.marks)), *still_to_arrive(table)]):
        (order.fallen if _has_fallen(entry.lead) else order.standing).append(entry)
    return order


def is_crowded(table: Table) -> bool:
    return len(table.everyone) > FEW_LANES


def lane_order(table: Table, lanes: Sequence[Lane], unfolded: Set[str]) -> TurnOrder:
    """Keep the lanes in the system's order. In a crowd, the members of a group share a lane while theirs are alike."""
    order, lanes = TurnOrder([], [], unfolded), [*lanes, *still_to_arrive(table)]
    crowded = is_crowded(table)
    alike: dict[object, list[Lane]] = {}
    for lane in lanes:
        who = lane.owner
        if not (crowded and isinstance(who, Creature) and (who.down or who.group)):
            alike[who.id] = [lane]
        elif who.down and _has_fallen(lane):
            order.fallen.append(Entry((lane,), lane))
        else:
            alike.setdefault(_likeness(lane) or who.id, []).append(lane)
    for members in alike.values():
        order.standing.extend(_as_one(members) if len(members) > 1 else [Entry((members[0],), members[0])])
    return order


def _entries(lanes: Sequence[Lane]) -> Iterator[Entry]:
    for group, run in groupby(lanes, _group):
        if group is None:
            yield from (Entry((lane,), lane) for lane in run)
        else:
            yield from _as_one(list(run))


def _as_one(members: Sequence[Lane]) -> Iterator[Entry]:
    for start in range(0, len(members), MOST_MEMBERS):
        part = tuple(members[start : start + MOST_MEMBERS])
        yield Entry(part, min(part, key=_readiness))


def _kinship(lane: Lane) -> tuple[object, ...] | None:
    """Give what the members of one group have in common. Players each keep a row of their own."""
    who = lane.owner
    if isinstance(who, Creature) and who.group and who.copy is not None and who.side is not Side.PARTY:
        return who.group, who.kind, who.side, who.arrives
    return None


def _likeness(lane: Lane) -> tuple[object, ...] | None:
    """Give what has to be the same for one lane to show two members."""
    if not (kinship := _kinship(lane)):
        return None
    marks = [(mark.at, mark.kind, mark.caption, mark.label.partition(".")[0]) for mark in lane.marks]
    return kinship, lane.bars, *marks


def _group(lane: Lane) -> tuple[object, ...] | None:
    """Give what a lane has to share with its neighbour for the two to make one entry."""
    if not (kinship := _kinship(lane)):
        return None
    mark = main_mark(lane.marks)
    return kinship, mark and (mark.at if mark.tied else mark.when)


def _readiness(lane: Lane) -> tuple[bool, bool, bool]:
    return not lane.acting, _has_fallen(lane), not any(mark.status is MarkStatus.DUE for mark in lane.marks)


def _has_fallen(lane: Lane) -> bool:
    """Tell whether a lane folds away. A party member stays in sight, since it may be dying or be brought back."""
    who = lane.owner
    return isinstance(who, Creature) and who.down and who.side is not Side.PARTY and not lane.acting
