"""Lines of the log and reasons for a mark's place. Each is kept as a code and its arguments, and worded when shown."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import TypeAlias

from attrs import frozen

from pyapp.engine.text.prose import counted, listed
from pyapp.engine.text.unseen import without_unseen

REASONS_KEPT = 8

_BLANK = re.compile(r"\{(\w+):?([^}]*)\}")
_CLAUSE = re.compile(r"\[([^]]*)\]")

Argument: TypeAlias = "int | str | Sentence | tuple[Argument, ...] | None"


class Tone(StrEnum):
    PLAIN = "plain"
    TURN = "turn"
    """Time has moved on: a round, a turn or a segment has opened."""
    NOTICE = "notice"
    """The GM must not miss this, as when an effect ends or a save is due."""
    OVERRIDE = "override"


@frozen(cache_hash=True)
class Sentence:
    """A phrase with its blanks filled in. A part of a sentence, such as “segment 5”, is one too."""

    code: str
    arguments: tuple[Argument, ...] = ()
    rule: str = ""
    tone: Tone = Tone.PLAIN

    @property
    def text(self) -> str:
        """Word the sentence, without its rule."""
        phrase = PHRASES[self.code]
        values = dict(zip(phrase.blanks, self.arguments, strict=False))

        def clause(found: re.Match[str]) -> str:
            return "" if any(values.get(name) in (None, "") for name, _ in _BLANK.findall(found[1])) else found[1]

        return _BLANK.sub(lambda blank: _worded(values.get(blank[1]), blank[2]), _CLAUSE.sub(clause, phrase.wording))

    def __str__(self) -> str:
        text = f"Override: {self.text}" if self.tone is Tone.OVERRIDE else self.text
        return f"{text} ({self.rule})" if self.rule else text


class Phrase:
    """The wording of one kind of sentence. Calling it fills its blanks, in the order in which they first appear.

    `{by:+}` shows a sign, `{left:round}` counts a noun, and `{kept:loses|keeps}` picks a word by a number or a flag.
    A list reads “A, B and C”, or with `{terms:joined}` runs on. A part in `[brackets]` goes if a blank in it is empty.
    Saves hold the code, so the wording may change, but the code and the order of the blanks may not.
    """

    def __init__(self, code: str, wording: str, rule: str = "", tone: Tone = Tone.PLAIN) -> None:
        if PHRASES.setdefault(code, self) is not self:
            raise ValueError(f"Two phrases have the code {code}.")
        self.code, self.wording, self.rule, self.tone = code, wording, rule, tone
        self.blanks = tuple(dict.fromkeys(name for name, _ in _BLANK.findall(wording)))

    def __call__(self, *arguments: object, rule: str | None = None, tone: Tone | None = None) -> Sentence:
        cited = self.rule if rule is None else rule
        return Sentence(self.code, tuple(map(_plain, arguments)), cited, tone or self.tone)


PHRASES: dict[str, Phrase] = {}
"""This holds every phrase that has been declared, by its code."""

VERBATIM = Phrase("verbatim", "{text}")
"""This holds a sentence that was saved already worded, as format 1 did."""
LIST = Phrase("list", "{items}")
OTHERS = Phrase("others", "{number} others")


def _plain(value: object) -> Argument:
    """Keep a creature or an effect as the name that it has now."""
    if isinstance(value, int):
        return int(value)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(map(_plain, value))
    return value if value is None or isinstance(value, Sentence) else str(value)


def _worded(value: Argument, style: str) -> str:
    if isinstance(value, tuple):
        items = [_worded(item, "") for item in value]
        return "".join(items) if style == "joined" else listed(items)
    if isinstance(value, int) and "|" in style:
        return style.split("|")[value % (style.count("|") + 1)]
    if isinstance(value, int) and style:
        return f"{value:+}" if style == "+" else counted(value, style)
    return "" if value is None else value.text if isinstance(value, Sentence) else without_unseen(str(value))


def some_of(items: Iterable[object], most: int = 6) -> Sentence:
    """List the items. Past `most` of them, the rest are only counted."""
    named = list(items)
    return LIST(named if len(named) <= most else [*named[: most - 1], OTHERS(len(named) - most + 1)])


def because(why: tuple[Sentence, ...], reason: Sentence) -> tuple[Sentence, ...]:
    """Add to the reasons for a mark's place. The first, which is its roll, is always kept."""
    return (*why[:1], *why[1:][2 - REASONS_KEPT :], reason)
