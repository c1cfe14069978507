"""This module draws the track as a timeline down a narrow screen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import inf
from operator import itemgetter

import htpy as h
from htpy import Node

from pyapp.engine.track import Axis, Bar, Mark, MarkKind, MarkStatus
from pyapp.ui.views.controls import name
from pyapp.ui.views.creature_rows import CreatureRow, drawn_mark, ghost, item
from pyapp.ui.views.screen import ROWS_REMEMBERED, Row, Rows

TimelineRow = tuple[tuple[float, float], str, Row]
"""A timeline row is its sort key, its key and the row itself."""

_PRECEDENCE = {MarkStatus.NOW: 0, MarkStatus.DUE: 1, MarkStatus.USED: 2, MarkStatus.FORESEEN: 3}


def timeline(creature_rows: Sequence[CreatureRow], axis: Axis | None) -> Rows:
    placed = [each for row in creature_rows for each in _timeline_rows(row)]
    if axis:
        next_round = next((zone for zone in axis.zones if zone.end == axis.last), None)
        if next_round and any(next_round.start <= at < inf for (at, _), _, _ in placed):
            placed.append(((next_round.start, -inf), "next-round", _divider(next_round.label)))
        if axis.now is not None and not any(row.acting for row in creature_rows):
            placed.append(((axis.now, -inf), "empty-now", _divider("now")))
    return {key: row for _, key, row in sorted(placed, key=itemgetter(0))}


@lru_cache(4)
def _divider(label: str) -> Row:
    return Row(lambda: h.div(".divider", role="listitem")[label])


@lru_cache(ROWS_REMEMBERED)
def _timeline_rows(row: CreatureRow) -> tuple[TimelineRow, ...]:
    return tuple(_each_timeline_row(row))


def _each_timeline_row(row: CreatureRow) -> Iterator[TimelineRow]:
    """Yield a creature's rows. It stands in full at its current or next mark, and in brief at the others."""
    if not row.marks:
        yield (inf, 0), row.key, Row(lambda: item(row, "stop", False)[h.span(".when"), row.head])
    main = min(row.marks, key=_precedence, default=None)
    for mark in row.marks:
        if mark is main:
            yield (mark.at, mark.behind), row.key, Row(partial(_in_full, row, mark), row.acting)
        else:
            yield (mark.at, mark.behind), f"{row.key}/{mark.key}", Row(partial(_in_brief, row, mark))
    for index, bar in enumerate(row.bars):
        if bar.kind is MarkKind.SPELL:
            yield (bar.start, -1), f"{row.key}/bar{index}", Row(partial(_casting, row, bar))
    for mark in row.ghosts:
        yield (mark.at, mark.behind), f"{row.key}/{mark.key}/ghost", Row(partial(_would_land, row, mark))


def _precedence(mark: Mark) -> tuple[int, bool]:
    """Rank a creature's marks. An action that is held has no time yet, and is to come all the same."""
    return _PRECEDENCE[MarkStatus.DUE if mark.kind is MarkKind.WAITING else mark.status], mark.behind < 0


def _in_full(row: CreatureRow, mark: Mark) -> Node:
    return item(row, f"stop {mark.status}", row.acting)[_when(row, mark), row.head, _caption(row, mark)]


def _in_brief(row: CreatureRow, mark: Mark) -> Node:
    told = h.span[name(row.name), " ", _caption(row, mark)]
    return item(row, f"stop brief {mark.status}", False)[_when(row, mark), told]


def _casting(row: CreatureRow, bar: Bar) -> Node:
    told = h.span[name(row.name), " starts ", name(bar.caption or "a spell")]
    return item(row, "stop brief began", False)[h.span(".when"), told]


def _would_land(row: CreatureRow, mark: Mark) -> Node:
    told = h.span[name(row.name), f" would land on {mark.when}"]
    return item(row, "stop brief would", False)[h.span(".when")[ghost(mark)], told]


def _when(row: CreatureRow, mark: Mark) -> Node:
    return h.span(".when")[
        drawn_mark(row.name, mark, tappable=row.tappable),
        mark.kind is not MarkKind.TURN and mark.when != mark.label and h.small[mark.when],
    ]


def _caption(row: CreatureRow, mark: Mark) -> Node:
    bars = [bar.caption for bar in row.bars if bar.end == mark.at or bar.kind is MarkKind.WAITING]
    caption = " · ".join(filter(None, dict.fromkeys([mark.caption, *bars])))
    return caption and h.span(".caption")[name(caption)]
