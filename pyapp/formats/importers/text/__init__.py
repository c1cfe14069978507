"""Read stat blocks as text. An anchor is a label that each block of a game prints once, somewhere below its name."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from attrs import frozen

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import MAX_ENTRIES, MAX_TEXT, Batch, BatchBuilder
from pyapp.formats.importers.markup import plain_text
from pyapp.formats.importers.text import dnd5e, dnd35, pf1, pf2
from pyapp.formats.importers.text.heading import Heading
from pyapp.formats.importers.validation import validated

_HEADING_WITHIN = 1500
_GAME_NAMES = {"3.5": "D&D 3.5", "pf1": "Pathfinder 1", "5e2014": "5e 2014", "5e2024": "5e 2024", "pf2": "Pathfinder 2"}


@frozen
class _Layout:
    anchor: str
    heading: Callable[[str], Heading]
    read: Callable[[Heading, str], list[StatBlock]]


_LAYOUTS = {
    "dnd35": _Layout(dnd35.ANCHOR, dnd35.heading, dnd35.read),
    "pf1": _Layout(pf1.ANCHOR, pf1.heading, pf1.read),
    "pf2": _Layout(pf2.ANCHOR, pf2.heading, pf2.read),
    "dnd5e": _Layout(dnd5e.ANCHOR, dnd5e.heading, dnd5e.read),
}
_ANCHORS = re.compile(
    "|".join([pf1.BASE_STATISTICS, *(f"(?P<{name}>{layout.anchor})" for name, layout in _LAYOUTS.items())]),
    re.IGNORECASE | re.MULTILINE,
)
_ANY_AC = re.compile(r"(?i)\b(?:AC|Armou?r Class):?\s*+\d")
# What may stand between the AC of a 5e block and an `Init` of its own.
_VITALS = re.compile(r"(?i).{0,100}(?:\n(?:HP|Hit Points|Speed)\b.{0,100}){0,2}\n?")
_DEFENSES = [
    re.compile(r"(?im)^(?:Armou?r Class:?\s?\d|AC:? \d.{0,80}(?:touch|Fort|Initiative)|AC:? \d++$)"),
    re.compile(r"(?im)^(?:Hit Points|hp):?\s?\d++ ?\(\d"),
]
_INCOMPLETE = "It looks like part of another stat block, whose top lines are missing or out of order."


def read(source: str) -> Batch | None:
    text = plain_text(source)
    starts = list(islice(_starts(text), MAX_ENTRIES + 1))
    if not starts:
        return None
    found = BatchBuilder()
    formats = []
    if _count_defenses(text[: starts[0][0]]):
        found.report("The text at the top", _INCOMPLETE)
    ends = [*(start for start, *_ in starts[1:]), len(text)]
    for (start, heading, layout), end in zip(starts, ends, strict=True):
        body = text[start:end]
        if _count_defenses(body) > 1:
            found.report(f"The text after {heading.name}", _INCOMPLETE)
        for block in layout.read(heading, body[:MAX_TEXT]):
            formats.append(f"{_GAME_NAMES[block.game or '3.5']} stat block")
            found.add(block.name or "A stat block", partial(_checked, block))
    return found.batch(*formats)


def _starts(text: str) -> Iterator[tuple[int, Heading, _Layout]]:
    previous, previous_end = "", 0
    awaiting_ac = False
    for anchor in _ANCHORS.finditer(text):
        name = anchor.lastgroup
        if name is None:
            continue
        # 5e is known by its AC, but the first AC after another game's anchor belongs to that game.
        if name == "dnd5e" and awaiting_ac and not _ANY_AC.search(text, previous_end, anchor.start()):
            awaiting_ac = False
            continue
        if name == "pf1" and previous == "dnd5e" and _VITALS.fullmatch(text, previous_end, anchor.start()):
            continue
        above = text[max(previous_end, anchor.start() - _HEADING_WITHIN) : anchor.start()]
        heading = _LAYOUTS[name].heading(above)
        yield anchor.start() - heading.length, heading, _LAYOUTS[name]
        previous, previous_end, awaiting_ac = name, anchor.end(), name != "dnd5e"


def _count_defenses(text: str) -> int:
    return max(len(pattern.findall(text)) for pattern in _DEFENSES)


def _checked(block: StatBlock) -> StatBlock:
    if block.ac is None and block.max_hp is None and block.scores == block.modifiers:
        raise Unreadable("It has no AC, hit points or ability scores. Copy the whole stat block.")
    return validated(block)
