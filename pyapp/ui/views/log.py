"""This module draws the log, newest first."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

import htpy as h
from htpy import Node

from pyapp.engine.state.history import History
from pyapp.engine.text.messages import Event, Tone
from pyapp.ui.views.controls import button, hint, intent, panel, row
from pyapp.ui.views.screen import Row, Rows

LATEST = 25
MOST_NOTICES = 6
MOST_PREVIEWED = 8
MOST_CONFIRMED = 3
MOST_SHOWN = 1000


def _line(event: Event) -> Node:
    override = event.tone is Tone.OVERRIDE and h.b["Override: "]
    return h.li(class_=event.tone)[override, event.text, event.rule and h.small[f" {event.rule}"]]


def latest(history: History) -> Rows:
    events = (event for step in reversed(history.steps) for event in reversed(step.events))
    # The same words may be said twice, so a line goes by its identity.
    return {str(id(event)): _row(event) for event in islice(events, LATEST)}


@lru_cache(4 * LATEST)
def _row(event: Event) -> Row:
    return Row(lambda: _line(event))


def whole(events: Sequence[Event]) -> Node:
    cut = len(events) > MOST_SHOWN and hint(f"These are the latest {MOST_SHOWN:,} lines. The copy has the rest.")
    copy = button("Copy as Markdown", intent("export", key="summary"))
    return panel("Log", row(copy), cut, h.ul(".log")[map(_line, reversed(events[-MOST_SHOWN:]))])


def notices(events: Iterable[Event]) -> Node:
    """List the events that the GM must not miss."""
    return _first([event.text for event in events if event.tone is Tone.NOTICE], MOST_NOTICES, "notices")


def preview(events: Iterable[Event]) -> Node:
    """List what would happen if a form were confirmed."""
    return _first([event.text for event in events], MOST_PREVIEWED, "preview")


def done(events: Iterable[Event]) -> Node:
    """List what a form did, since the change itself may be out of sight."""
    return _first([event.text for event in events if event.tone is not Tone.NOTICE], MOST_CONFIRMED, "done")


def _first(sentences: list[str], most: int, look: str) -> Node:
    if len(sentences) > most:
        sentences[most - 1 :] = [f"And {len(sentences) - most + 1} more."]
    return sentences and h.ul(class_=look)[(h.li[sentence] for sentence in sentences)]
