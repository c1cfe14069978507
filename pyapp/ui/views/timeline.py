"""The track as a timeline down a narrow screen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import inf
from operator import itemgetter

import htpy as h
from htpy import Node

from pyapp.engine.track.marks import Axis, Bar, Mark, MarkKind, MarkStatus
from pyapp.ui.views.controls import name
from pyapp.ui.views.marks import Figure, drawn_mark, ghost, item
from pyapp.ui.views.screen import ROWS_REMEMBERED, Row, Rows

Stop = tuple[tuple[float, float], str, Row]
"""Where a row sorts, its key, and the row."""

_PRECEDENCE = {MarkStatus.NOW: 0, MarkStatus.DUE: 1, MarkStatus.USED: 2, MarkStatus.FORESEEN: 3}


def timeline(figures: Sequence[Figure], axis: Axis | None) -> Rows:
    stops = [stop for figure in figures for stop in _stops(figure)]
    if axis:
        next_round = next((zone for zone in axis.zones if zone.end == axis.last), None)
        if next_round and any(next_round.start <= at < inf for (at, _), _, _ in stops):
            stops.append(((next_round.start, -inf), "next-round", _divider(next_round.label)))
        if axis.now is not None and not any(figure.acting for figure in figures):
            stops.append(((axis.now, -inf), "empty-now", _divider("now")))
    return {key: row for _, key, row in sorted(stops, key=itemgetter(0))}


@lru_cache(4)
def _divider(label: str) -> Row:
    return Row(lambda: h.div(".divider", role="listitem")[label])


@lru_cache(ROWS_REMEMBERED)
def _stops(figure: Figure) -> tuple[Stop, ...]:
    return tuple(_each_stop(figure))


def _each_stop(figure: Figure) -> Iterator[Stop]:
    """A creature stands in full at its current or next mark, and in brief at the others."""
    if not figure.marks:
        yield (inf, 0), figure.key, Row(lambda: item(figure, "stop", False)[h.span(".when"), figure.head])
    main = min(figure.marks, key=_precedence, default=None)
    for mark in figure.marks:
        if mark is main:
            yield (mark.at, mark.behind), figure.key, Row(partial(_in_full, figure, mark), figure.acting)
        else:
            yield (mark.at, mark.behind), f"{figure.key}/{mark.key}", Row(partial(_in_brief, figure, mark))
    for index, bar in enumerate(figure.bars):
        if bar.sign is MarkKind.SPELL:
            yield (bar.start, -1), f"{figure.key}/bar{index}", Row(partial(_casting, figure, bar))
    for mark in figure.ghosts:
        yield (mark.at, mark.behind), f"{figure.key}/{mark.key}/ghost", Row(partial(_would_land, figure, mark))


def _precedence(mark: Mark) -> tuple[int, bool]:
    """An action that is held has no time yet, and is to come all the same."""
    return _PRECEDENCE[MarkStatus.DUE if mark.sign is MarkKind.WAITING else mark.tense], mark.behind < 0


def _in_full(figure: Figure, mark: Mark) -> Node:
    return item(figure, f"stop {mark.tense}", figure.acting)[_when(figure, mark), figure.head, _caption(figure, mark)]


def _in_brief(figure: Figure, mark: Mark) -> Node:
    told = h.span[name(figure.name), " ", _caption(figure, mark)]
    return item(figure, f"stop brief {mark.tense}", False)[_when(figure, mark), told]


def _casting(figure: Figure, bar: Bar) -> Node:
    told = h.span[name(figure.name), " starts ", name(bar.caption or "a spell")]
    return item(figure, "stop brief began", False)[h.span(".when"), told]


def _would_land(figure: Figure, mark: Mark) -> Node:
    told = h.span[name(figure.name), f" would land on {mark.when}"]
    return item(figure, "stop brief would", False)[h.span(".when")[ghost(mark)], told]


def _when(figure: Figure, mark: Mark) -> Node:
    return h.span(".when")[
        drawn_mark(figure.name, mark, tappable=figure.tappable),
        mark.sign is not MarkKind.TURN and mark.when != mark.label and h.small[mark.when],
    ]


def _caption(figure: Figure, mark: Mark) -> Node:
    bars = [bar.caption for bar in figure.bars if bar.end == mark.at or bar.sign is MarkKind.WAITING]
    caption = " · ".join(filter(None, dict.fromkeys([mark.caption, *bars])))
    return caption and h.span(".caption")[name(caption)]
