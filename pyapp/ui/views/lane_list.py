"""This module lists the GM's lanes: one for each creature or group, and the fallen under a fold."""

from collections.abc import Iterator, Sequence, Set
from functools import partial

from pyapp.engine.track import Axis
from pyapp.ui.views.creature_rows import RowMaker, RowToMake
from pyapp.ui.views.group_rows import fallen_fold, fold_row, group_row
from pyapp.ui.views.screen import Rows, Screen
from pyapp.ui.views.track import axis_slots, lane_rows, timeline
from pyapp.ui.views.turn_order import FALLEN, Entry, TurnOrder


def lane_list(maker: RowMaker, order: TurnOrder, axis: Axis, *, narrow: bool, crowded: bool) -> Screen:
    def drawn(entries: Sequence[Entry], dividing: Axis | None) -> Rows:
        rows = list(_rows(maker, entries, order.unfolded))
        return timeline([make() for _, _, make in rows], dividing) if narrow else lane_rows(rows)

    rows = drawn(order.standing, axis)
    if order.unfolded:
        rows = _with_folds(rows, [each for each in order.standing if each.fold in order.unfolded])
    if order.fallen:
        rows[FALLEN] = fallen_fold(order)
        rows.update(drawn(order.fallen if FALLEN in order.unfolded else (), None))
    return {**axis_slots(None if narrow else axis, crowded=crowded), "lanes": rows}


def _rows(maker: RowMaker, entries: Sequence[Entry], unfolded: Set[str]) -> Iterator[RowToMake]:
    for entry in entries:
        if len(entry.lanes) > 1 and entry.fold not in unfolded:
            yield entry.key, entry.lead.acting, partial(group_row, maker, entry)
        else:
            for lane in entry.lanes:
                yield str(lane.owner.id), lane.acting, partial(maker.row, lane)


def _with_folds(rows: Rows, unfolded: Sequence[Entry]) -> Rows:
    """Put the button that folds each of these groups again above its first member."""
    led = {str(entry.lanes[0].owner.id): entry for entry in unfolded}
    with_folds: Rows = {}
    for key, row in rows.items():
        if entry := led.get(key):
            with_folds[f"{entry.key}/fold"] = fold_row(entry.fold, entry.title, True)
        with_folds[key] = row
    return with_folds
