"""This module draws the strip: the turns of one round side by side, and the first turn of the next."""

from collections.abc import Sequence
from functools import lru_cache

import htpy as h

from pyapp.engine.state import Creature, Effect
from pyapp.engine.track import Mark, MarkKind, MarkStatus
from pyapp.engine.track.lineup import is_trace
from pyapp.ui.views.controls import name
from pyapp.ui.views.creature_rows import drawn_mark, look_of, main_mark, plain_count
from pyapp.ui.views.screen import ROWS_REMEMBERED, Row, Rows
from pyapp.ui.views.turn_order import Entry

MOST_STEPS = 16
STEPS_BEHIND = 2
"""A longer round is shown a page at a time. Each page starts with this many turns of the page before."""


def strip(entries: Sequence[Entry], next_round: int, *, reorders: bool = False) -> Rows:
    """Draw the strip. If the next round `reorders`, nobody knows yet who will open it."""
    placed = _in_turn(entries)
    now = next((index for index, (_, entry, mark) in enumerate(placed) if mark.status is MarkStatus.NOW), 0)
    stride = MOST_STEPS - 2 * STEPS_BEHIND
    start = max(0, min(now // stride * stride - STEPS_BEHIND, len(placed) - MOST_STEPS))
    shown = placed[start : start + MOST_STEPS]
    steps: Rows = {key: _step(entry.title, entry.lead.owner, mark, len(entry.lanes) > 1) for key, entry, mark in shown}
    if later := len(placed) - start - len(shown):
        steps["end"] = _end(f"{later} more", "this round")
    elif first := next((entry for _, entry, mark in placed if mark.kind is not MarkKind.EFFECT), None):
        steps["end"] = _end(f"Round {next_round}", "a new order" if reorders else first.title)
    return steps


def _in_turn(entries: Sequence[Entry]) -> list[tuple[str, Entry, Mark]]:
    """Give each step's key, entry and mark. A creature with several turns has a step for each (R9)."""
    steps, several = [], False
    for entry in entries:
        marks = entry.lead.marks
        turns = [mark for mark in marks if not is_trace(mark)] if len(marks) > 1 else marks
        if len(turns) > 1:
            several = True
            steps += [(f"{entry.key}/{mark.key}", entry, mark) for mark in turns]
        elif main := main_mark(marks):
            steps.append((entry.key, entry, main))
    return sorted(steps, key=lambda step: (step[2].at, step[2].behind)) if several else steps


@lru_cache(ROWS_REMEMBERED)
def _step(title: str, owner: Creature | Effect, mark: Mark, is_group: bool) -> Row:
    is_target = isinstance(owner, Creature) and not owner.event and not is_group
    handle = str(owner.id) if is_target else None
    step = h.div(class_=["step", mark.status, look_of(owner)], role="listitem", title=title, data_creature=handle)
    return Row(lambda: step[drawn_mark(str(owner), plain_count(mark), tappable=True), h.span(".caption")[name(title)]])


@lru_cache(16)
def _end(title: str, caption: str) -> Row:
    return Row(lambda: h.div(".step.end", role="listitem")[h.b[title], h.span(".caption")[name(caption)]])
