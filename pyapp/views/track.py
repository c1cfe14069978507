"""The track, for the GM and for players: lanes across a wide screen, and a timeline down a narrow one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil

import htpy as h
from attrs import frozen
from htpy import Node
from markupsafe import Markup

from pyapp.engine.track import Axis, Bar, Mark, Sign, Tense
from pyapp.views.controls import intent, name, style
from pyapp.views.screen import ROWS_REMEMBERED, Attributes, Rows, Screen, html

MOST_TICK_LABELS = 24
SHORT_BAR = 2
"""A bar no longer than this has no room for its caption, which goes under its mark instead."""

_TENSES = {Tense.USED: "used", Tense.NOW: "now", Tense.DUE: "to come", Tense.FORESEEN: "foreseen"}
_PRECEDENCE = {Tense.NOW: 0, Tense.DUE: 1, Tense.USED: 2, Tense.FORESEEN: 3}


@frozen(eq=False)
class Figure:
    """One lane, ready to draw. Its makers remember it, so that its identity is enough to remember its rows by."""

    key: str
    name: str
    look: str
    head: Markup
    marks: tuple[Mark, ...]
    bars: tuple[Bar, ...]
    acting: bool
    tappable: bool = False
    ghosts: tuple[Mark, ...] = ()
    """Where marks would land, if the open form were confirmed."""


def board(figures: Sequence[Figure], axis: Axis | None, *, narrow: bool) -> Screen:
    if narrow or axis is None:
        return {"board": Attributes({"class": "timeline"}), "axis": "", "lanes": _timeline(figures, axis)}
    return {
        "board": Attributes({"class": "lanes", **style(first=axis.first, last=axis.last)}),
        "axis": _axis(axis),
        "lanes": {figure.key: _lane(figure) for figure in figures},
    }


@lru_cache(64)
def _axis(axis: Axis) -> str:
    every = ceil(len(axis.ticks) / MOST_TICK_LABELS)
    ticks = (
        h.span(style(at=tick.at), class_={"tick": True, "now": tick.at == axis.now}, data_to=tick.value or None)[
            tick.label if tick.at == axis.now or (not index % every and _clear_of(tick.at, axis.now, every)) else ""
        ]
        for index, tick in enumerate(axis.ticks)
    )
    spans = [(zone, style(at=zone.start, to=zone.end)) for zone in axis.zones]
    return html(
        h.div(".ruler", aria_hidden="true")[
            h.div(".rail")[(h.span(".zone-name", span)[zone.label] for zone, span in spans), ticks]
        ],
        h.div(".backdrop", aria_hidden="true")[
            axis.now is not None and h.span("#now-line", style(at=axis.now)),
            (h.span(".zone", span) for _, span in spans),
        ],
    )


def _clear_of(at: int, now: int | None, every: int) -> bool:
    return now is None or abs(at - now) >= every


@lru_cache(ROWS_REMEMBERED)
def _lane(figure: Figure) -> str:
    bars = (
        h.span(f".bar.{bar.sign}", style(at=bar.start, to=bar.end))[not _is_short(bar) and name(bar.caption)]
        for bar in figure.bars
    )
    turns = sorted(mark.at for mark in figure.marks if mark.sign is Sign.TURN)
    thread = len(turns) > 1 and h.span(".thread", style(at=turns[0], to=turns[-1]))
    crowd, placed = Counter(mark.at for mark in figure.marks), Counter[int]()
    spots = []
    for mark in figure.marks:
        spots.append(_spot(figure, mark, placed[mark.at] - (crowd[mark.at] - 1) / 2))
        placed[mark.at] += 1
    ghosts = (h.span(".spot", style(at=mark.at, nth=0))[_ghost(mark)] for mark in figure.ghosts)
    return str(_row(figure, "lane", figure.acting)[figure.head, h.div(".rail")[thread, bars, spots, ghosts]])


def _is_short(bar: Bar) -> bool:
    return bar.end - bar.start <= SHORT_BAR


def _row(figure: Figure, shape: str, current: bool) -> h.Element:
    return h.div(class_=[shape, figure.look], role="listitem", aria_current="true" if current else None)


def _spot(figure: Figure, mark: Mark, nth: float) -> Node:
    said = mark.caption or next((bar.caption for bar in figure.bars if bar.end == mark.at and _is_short(bar)), "")
    caption = said and h.span(".caption")[name(said)]
    return h.span(".spot", style(at=mark.at, nth=nth), id=f"spot-{mark.key}")[_mark(figure, mark, mark.label), caption]


def _mark(figure: Figure, mark: Mark, label: str) -> Node:
    look = ["mark", mark.sign, mark.tense, "" if label else "signed"]
    told = f"{figure.name}: {mark.sign} on {mark.when}, {_TENSES[mark.tense]}"
    if not figure.tappable:
        return h.span(class_=look, role="img", aria_label=told)[label]
    does = intent("mark", key=mark.key)
    return h.button(does, class_=look, type="button", aria_label=f"{told}. Why here?", data_drag=True)[label]


def _ghost(mark: Mark) -> Node:
    return h.span(class_=["mark ghost", mark.sign, "" if mark.label else "signed"], aria_hidden="true")[mark.label]


Entry = tuple[tuple[float, int], str, str]
"""Where a row of the timeline sorts, its key, and its HTML."""

_LAST = (float("inf"), 0)


def _timeline(figures: Sequence[Figure], axis: Axis | None) -> Rows:
    entries = [entry for figure in figures for entry in _entries(figure)]
    if axis:
        ends = [entry[0][0] for entry in entries if entry[0] < _LAST]
        zone = next((zone for zone in axis.zones if zone.end == axis.last), None)
        if zone and ends and max(ends) >= zone.start:
            entries.append(((zone.start, -(10**9)), "next-round", _divider(zone.label)))
        if axis.now is not None and not any(figure.acting for figure in figures):
            entries.append(((axis.now, -(10**9)), "empty-now", _divider("now")))
    entries.sort(key=lambda entry: entry[0])
    return {key: stop for _, key, stop in entries}


def _divider(label: str) -> str:
    return str(h.div(".divider", role="listitem")[label])


@lru_cache(ROWS_REMEMBERED)
def _entries(figure: Figure) -> tuple[Entry, ...]:
    return tuple((place, key, str(node)) for place, key, node in _stops(figure))


def _stops(figure: Figure) -> Iterator[tuple[tuple[float, int], str, Node]]:
    """A creature stands in full at its current or next mark, and in brief at the others."""
    if not figure.marks:
        yield _LAST, figure.key, _row(figure, "stop", False)[h.span(".when"), figure.head]
        return
    main = min(figure.marks, key=lambda mark: (_PRECEDENCE[mark.tense], mark.behind < 0))
    for mark in figure.marks:
        when = h.span(".when")[_mark(figure, mark, mark.label), mark.when != mark.label and h.small[mark.when]]
        said = [bar.caption for bar in figure.bars if bar.end == mark.at or bar.sign is Sign.WAITING]
        caption = " · ".join(filter(None, dict.fromkeys([mark.caption, *said])))
        told = caption and h.span(".caption")[name(caption)]
        if mark is main:
            stop = _row(figure, f"stop {mark.tense}", figure.acting)[when, figure.head, told]
        else:
            stop = _row(figure, f"stop brief {mark.tense}", False)[when, h.span[name(figure.name), " ", told]]
        yield (mark.at, mark.behind), figure.key if mark is main else f"{figure.key}/{mark.key}", stop
    for index, bar in enumerate(figure.bars):
        if bar.sign is Sign.SPELL:
            began = h.span[name(figure.name), " starts ", name(bar.caption or "a spell")]
            yield (
                (bar.start, -1),
                f"{figure.key}/bar{index}",
                _row(figure, "stop brief began", False)[h.span(".when"), began],
            )
    for mark in figure.ghosts:
        would = h.span[name(figure.name), f" would land on {mark.when}"]
        yield (
            (mark.at, mark.behind),
            f"{figure.key}/{mark.key}/ghost",
            _row(figure, "stop brief would", False)[h.span(".when")[_ghost(mark)], would],
        )
