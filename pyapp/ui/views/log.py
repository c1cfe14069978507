"""This module draws the log, newest first."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

import htpy as h
from htpy import Node

from pyapp.engine.state import History
from pyapp.engine.text import Sentence, Tone
from pyapp.ui.views.controls import button, hint, intent, panel, row
from pyapp.ui.views.manual_links import citing, rule_link
from pyapp.ui.views.screen import Row, Rows

LATEST = 25
MOST_NOTICES = 6
MOST_PREVIEWED = 8
MOST_CONFIRMED = 3
MOST_RECAPPED = 3
MOST_SHOWN = 1000


def _line(sentence: Sentence) -> Node:
    override = sentence.tone is Tone.OVERRIDE and h.b["Override: "]
    return h.li(class_=sentence.tone)[override, cited(sentence)]


def cited(sentence: Sentence) -> Node:
    """Word a sentence, and follow it with its rule in small print."""
    # One with no rule of its own may pass a refusal on.
    return [sentence.text, h.small[" ", rule_link(sentence.rule)]] if sentence.rule else citing(sentence.text)


def latest(history: History) -> Rows:
    said = (sentence for step in reversed(history.steps) for sentence in reversed(step.log))
    # The same words may be said twice, so a line goes by its identity.
    return {str(id(sentence)): _row(sentence) for sentence in islice(said, LATEST)}


@lru_cache(4 * LATEST)
def _row(sentence: Sentence) -> Row:
    return Row(lambda: _line(sentence))


def whole(said: Sequence[Sentence]) -> Node:
    cut = len(said) > MOST_SHOWN and hint(f"These are the latest {MOST_SHOWN:,} lines. The copy has the rest.")
    copy = button("Copy as Markdown", intent("export", key="summary"))
    return panel("Log", row(copy), cut, h.ul(".log")[map(_line, reversed(said[-MOST_SHOWN:]))])


def notices(said: Iterable[Sentence]) -> Node:
    """List the lines that the GM must not miss."""
    return _first([cited(sentence) for sentence in said if sentence.tone is Tone.NOTICE], MOST_NOTICES, "notices")


def preview(said: Iterable[Sentence]) -> Node:
    """List what would happen if a form were confirmed."""
    lines = _first([sentence.text for sentence in said], MOST_PREVIEWED, "")
    return lines and would("This would happen:", lines)


def would(heading: str, lines: Node) -> Node:
    """Frame a preview, so that it cannot be taken for a result."""
    return h.div(".preview")[h.b[heading], " ", lines]


def by_turn(said: Sequence[Sentence]) -> tuple[Sequence[Sentence], Sequence[Sentence]]:
    """Split what a step said into what came before the turn that is now open, and what belongs to it."""
    opened = max((index for index, sentence in enumerate(said) if sentence.tone is Tone.TURN), default=0)
    return said[:opened], said[opened:]


def recap(said: Sequence[Sentence]) -> Node:
    """Tell what the last step did, with the reminders that the turn before has left, apart from anyone's card."""
    earlier, _ = by_turn(said)
    reminders = [cited(sentence) for sentence in earlier if sentence.tone is Tone.NOTICE]
    results = [sentence.text for sentence in said if sentence.tone in (Tone.PLAIN, Tone.OVERRIDE)]
    # The last lines are the nearest to now, and the log has the rest.
    told = " ".join(["…", *results[-MOST_RECAPPED:]] if len(results) > MOST_RECAPPED else results)
    return [
        reminders and h.div(".notices")[h.b["Before this turn:"], " ", _first(reminders, MOST_NOTICES, "")],
        told and h.p[h.b["Just now:"], " ", told],
    ]


def done(said: Iterable[Sentence]) -> Node:
    """List what a form did, since the change itself may be out of sight."""
    return _first([sentence.text for sentence in said if sentence.tone is not Tone.NOTICE], MOST_CONFIRMED, "done")


def _first(sentences: list[Node], most: int, look: str) -> Node:
    if len(sentences) > most:
        sentences[most - 1 :] = [f"And {len(sentences) - most + 1} more."]
    return sentences and h.ul(class_=look or None)[(h.li[sentence] for sentence in sentences)]
