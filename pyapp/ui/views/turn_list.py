"""This module draws the compact list that stands under the strip: a row for each creature or group."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache, partial

from pyapp.engine.track import Lane
from pyapp.ui.views.creature_rows import (
    CreatureRow,
    RowMaker,
    main_mark,
    plain_count,
)
from pyapp.ui.views.group_rows import fallen_fold, fold_row, group_row
from pyapp.ui.views.screen import ROWS_REMEMBERED, LateRow, Row, Rows
from pyapp.ui.views.track import in_full
from pyapp.ui.views.turn_order import FALLEN, Entry, TurnOrder


def turn_list(maker: RowMaker, order: TurnOrder) -> Rows:
    rows: Rows = dict(_rows(maker, order.standing, order.unfolded))
    if order.fallen:
        rows[FALLEN] = fallen_fold(order)
        rows.update(_rows(maker, order.fallen if FALLEN in order.unfolded else (), order.unfolded))
    return rows


def _rows(maker: RowMaker, entries: Sequence[Entry], unfolded: Set[str]) -> Iterator[tuple[str, Row | LateRow]]:
    for entry in entries:
        fold = entry.fold
        if fold and fold not in unfolded:
            yield entry.key, LateRow(partial(_group_row, maker, entry), entry.lead.acting)
            continue
        if fold:
            yield f"{entry.key}/fold", fold_row(fold, entry.title, True)
        for lane in entry.lanes:
            yield str(lane.owner.id), LateRow(partial(_own_row, maker, lane), lane.acting)


def _own_row(maker: RowMaker, lane: Lane) -> Row:
    return _listed(maker.row(lane))


@lru_cache(ROWS_REMEMBERED)
def _listed(row: CreatureRow) -> Row:
    mark = main_mark(row.marks)
    return Row(partial(in_full, row, mark and plain_count(mark), row.ghosts), row.acting)


def _group_row(maker: RowMaker, entry: Entry) -> Row:
    return _listed(group_row(maker, entry))
