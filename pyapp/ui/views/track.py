"""This module draws the track, for the GM and for players, as lanes across a wide screen."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.track import Axis, Bar, Mark, MarkKind, Tick, Zone
from pyapp.ui.views.controls import name, style
from pyapp.ui.views.creature_rows import CreatureRow, drawn_mark, ghost, item
from pyapp.ui.views.screen import ROWS_REMEMBERED, Attributes, Row, Screen, html
from pyapp.ui.views.timeline import timeline

MOST_TICK_LABELS = 24
SHORT_BAR = 2
"""A bar no longer than this has no room for its caption, which goes under its mark instead."""


def board(creature_rows: Sequence[CreatureRow], axis: Axis | None, *, narrow: bool) -> Screen:
    if narrow or axis is None:
        return {"board": Attributes({"class": "timeline"}), "axis": "", "lanes": timeline(creature_rows, axis)}
    return {
        "board": Attributes({"class": "lanes", **style(first=axis.first, last=axis.last)}),
        "axis": _axis(axis),
        "lanes": {row.key: _lane(row) for row in creature_rows},
    }


def _axis(axis: Axis) -> str:
    every = ceil(len(axis.ticks) / MOST_TICK_LABELS) or 1

    def label(index: int, tick: Tick) -> str:
        crowded = index % every or (axis.now is not None and abs(tick.at - axis.now) < every)
        return tick.label if tick.at == axis.now or not crowded else ""

    ticks = Markup().join(_tick(t.at, label(i, t), t.value, t.at == axis.now) for i, t in enumerate(axis.ticks))
    names, zones = _zones(axis.zones)
    return html(
        h.div(".ruler", aria_hidden="true")[h.div(".rail")[names, ticks]],
        h.div(".backdrop", aria_hidden="true")[axis.now is not None and h.span("#now-line", style(at=axis.now)), zones],
    )


@lru_cache(512)
def _tick(at: int, label: str, value: str, now: bool) -> Markup:
    return html(h.span(style(at=at), class_={"tick": True, "now": now}, data_to=value or None)[label])


@lru_cache(16)
def _zones(zones: tuple[Zone, ...]) -> tuple[Markup, Markup]:
    """Draw the names of the zones, and their shading."""
    spans = [(zone.label, style(at=zone.start, to=zone.end)) for zone in zones]
    return html(h.span(".zone-name", span)[label] for label, span in spans), html(h.span(".zone", s) for _, s in spans)


@lru_cache(ROWS_REMEMBERED)
def _lane(row: CreatureRow) -> Row:
    return Row(lambda: _drawn_lane(row), row.acting)


def _drawn_lane(row: CreatureRow) -> Node:
    bars = (
        h.span(f".bar.{bar.kind}", style(at=bar.start, to=bar.end))[not _is_short(bar) and name(bar.caption)]
        for bar in row.bars
    )
    turns = sorted(mark.at for mark in row.marks if mark.kind is MarkKind.TURN)
    thread = len(turns) > 1 and h.span(".thread", style(at=turns[0], to=turns[-1]))
    crowd, placed = Counter(mark.at for mark in row.marks), Counter[int]()
    spots = []
    for mark in row.marks:
        spots.append(_spot(row, mark, placed[mark.at] - (crowd[mark.at] - 1) / 2))
        placed[mark.at] += 1
    ghosts = (h.span(".spot", style(at=mark.at, nth=0))[ghost(mark)] for mark in row.ghosts)
    return item(row, "lane", row.acting)[row.head, h.div(".rail")[thread, bars, spots, ghosts]]


def _is_short(bar: Bar) -> bool:
    return bar.end - bar.start <= SHORT_BAR


def _spot(row: CreatureRow, mark: Mark, nth: float) -> Markup:
    said = mark.caption or next((bar.caption for bar in row.bars if bar.end == mark.at and _is_short(bar)), "")
    return _drawn_spot(row.name, row.tappable, mark, said, nth)


@lru_cache(ROWS_REMEMBERED)
def _drawn_spot(whose: str, tappable: bool, mark: Mark, said: str, nth: float) -> Markup:
    content = drawn_mark(whose, mark, tappable=tappable), said and h.span(".caption")[name(said)]
    return html(h.span(".spot", style(at=mark.at, nth=nth), id=f"spot-{mark.key}")[content])
