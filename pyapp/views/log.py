"""The log, newest first."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.events import Event, Tone
from pyapp.views.controls import button, hint, intent, panel, row

MOST_NOTICES = 6
MOST_PREVIEWED = 8
MOST_SHOWN = 1000


@lru_cache(256)
def line(event: Event) -> Markup:
    return Markup(
        h.li(class_=event.tone)[
            event.tone is Tone.OVERRIDE and h.b["Override: "], event.text, event.rule and h.small[f" {event.rule}"]
        ]
    )


def lines(events: Iterable[Event]) -> Node:
    return h.ul(".log")[Markup().join(map(line, events))]


def whole(events: Sequence[Event]) -> Node:
    cut = len(events) > MOST_SHOWN and hint(f"These are the latest {MOST_SHOWN:,} lines. The copy has the rest.")
    copy = button("Copy as Markdown", intent("export", key="summary"))
    return panel("Log", row(copy), cut, lines(reversed(events[-MOST_SHOWN:])))


def notices(events: Iterable[Event]) -> Node:
    """What the GM must not miss."""
    return _first([event.text for event in events if event.tone is Tone.NOTICE], MOST_NOTICES, "notices")


def preview(events: Iterable[Event]) -> Node:
    """What would happen."""
    return _first([event.text for event in events], MOST_PREVIEWED, "preview")


def _first(sentences: list[str], most: int, look: str) -> Node:
    if len(sentences) > most:
        sentences[most - 1 :] = [f"And {len(sentences) - most + 1} more."]
    return sentences and h.ul(class_=look)[(h.li[sentence] for sentence in sentences)]
