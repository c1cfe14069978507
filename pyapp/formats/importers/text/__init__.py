"""Read stat blocks as text. An anchor is a label that each block of a game prints once, somewhere below its name."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from attrs import evolve, frozen

from pyapp.engine.state.statblock import Doubt, StatBlock
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import MAX_ENTRIES, MAX_TEXT, Batch, BatchBuilder, check_count
from pyapp.formats.importers.markup import plain_text, titles
from pyapp.formats.importers.text import dnd5e, dnd35, pf1, pf2, vitals_table
from pyapp.formats.importers.text.heading import CHALLENGE, SIZE, TYPE, Above, Heading
from pyapp.formats.importers.validation import validated

MAX_CHARACTERS = 2_000_000

_HEADING_WITHIN = 6000
_SAME_BLOCK_WITHIN = 600
_GAME_NAMES = {"3.5": "D&D 3.5", "pf1": "Pathfinder 1", "5e2014": "5e 2014", "5e2024": "5e 2024", "pf2": "Pathfinder 2"}


@frozen
class _Layout:
    anchor: str
    heading: Callable[[Above], Heading]
    read: Callable[[Heading, str], list[StatBlock]]


_LAYOUTS = {
    "dnd35": _Layout(dnd35.ANCHOR, dnd35.heading, dnd35.read),
    "pf1": _Layout(pf1.ANCHOR, pf1.heading, pf1.read),
    "short_d20": _Layout(pf1.SHORT_ANCHOR, pf1.heading, pf1.read),
    "pf2": _Layout(pf2.ANCHOR, pf2.heading, pf2.read),
    "pf2_character": _Layout(pf2.PERCEPTION_ANCHOR, pf2.heading_above_perception, pf2.read),
    "dnd5e": _Layout(dnd5e.ANCHOR, dnd5e.heading, dnd5e.read),
}
_ANCHORS = re.compile(
    "|".join([pf1.BASE_STATISTICS, *(f"(?P<{name}>{layout.anchor})" for name, layout in _LAYOUTS.items())]),
    re.IGNORECASE | re.MULTILINE,
)
_ANY_AC = re.compile(r"(?i)\b(?:AC|Armou?r Class):?\s*+\d")
_ANY_INITIATIVE = re.compile(r"(?i)\bInit(?:iative)?:?\s?[+-]")
_AC_AFTER_INIT = re.compile(
    r"(?i).{0,200}?(?:\n(?:Defen[cs]e|Aura|Senses|Languages|Perception|hp).{0,200}+){0,4}+\s(?:AC|Armou?r Class):?\s?\d"
)
_TOP_OF_BLOCK = re.compile(rf"(?im).{CHALLENGE}\)?$|^XP\b|^(?:\w{{1,2}} )?{SIZE} {TYPE}")
_DEFENSES = [
    re.compile(r"(?im)^(?:Armou?r Class:?\s?\d|AC:? \d.{0,80}(?:touch|Fort|Initiative)|AC:? \d++$)"),
    re.compile(r"(?im)^(?:Hit Points|hp):?\s?\d++ ?\(\d"),
]
_INCOMPLETE = "It looks like part of another stat block, whose top lines are missing or out of order."


def read(source: str) -> Batch | None:
    if len(source) > MAX_CHARACTERS:
        raise Unreadable(
            f"This is too long: stat blocks are read {MAX_CHARACTERS:,} characters at a time. Import them in parts. "
            "A roster needs a header row, such as Name, HP, AC, Init."
        )
    text = vitals_table.as_lines(plain_text(source))
    anchors = list(islice(_first_anchors(text), MAX_ENTRIES + 1))
    check_count(len(anchors))
    if not anchors:
        return None
    starts = list(_starts(text, anchors, titles(source)))
    found = BatchBuilder()
    formats = []
    if _count_defenses(text[: starts[0][0]]):
        found.report("The text at the top", _INCOMPLETE)
    ends = [*(start for start, *_ in starts[1:]), len(text)]
    for (start, heading, layout), end in zip(starts, ends, strict=True):
        body = text[start:end]
        if _count_defenses(body) > 1:
            found.report(f"The text after {heading.name}", _INCOMPLETE)
        numbers = body[heading.prose : MAX_TEXT]
        for block in layout.read(evolve(heading, length=heading.length - heading.prose), numbers):
            formats.append(f"{_GAME_NAMES[block.game or '3.5']} stat block")
            found.add(block.name or "A stat block", partial(_checked, block, heading, body[: heading.prose]))
    return found.batch(*formats)


def _first_anchors(text: str) -> Iterator[re.Match[str]]:
    """Yield the first anchor of each block. A block may also hold what would be an anchor in another layout."""
    first = None
    taken: set[str | None] = set()
    for anchor in _ANCHORS.finditer(text):
        if anchor.lastgroup is None:
            continue
        if first and anchor.lastgroup not in taken and _continues(first, anchor):
            taken.add(anchor.lastgroup)
        else:
            first, taken = anchor, {anchor.lastgroup}
            yield anchor


def _continues(first: re.Match[str], anchor: re.Match[str]) -> bool:
    between = first.string[first.end() : anchor.start()]
    # The other layouts' anchors stand above their AC, so the block is not over until an AC has come.
    awaits_ac = first.lastgroup != "dnd5e" and not _ANY_AC.search(between)
    if anchor.lastgroup != "pf1":
        return awaits_ac and anchor.lastgroup in ("dnd5e", "short_d20", "pf2_character")
    # An Init may come late in a block that has none yet, unless it leads to an AC of its own.
    lacks_one = first.lastgroup in ("dnd5e", "short_d20") and not _ANY_INITIATIVE.search(between)
    is_near = len(between) < _SAME_BLOCK_WITHIN and not _TOP_OF_BLOCK.search(between)
    return lacks_one and is_near and (awaits_ac or not _AC_AFTER_INIT.match(anchor.string, anchor.end()))


def _starts(text: str, anchors: list[re.Match[str]], titled: set[str]) -> Iterator[tuple[int, Heading, _Layout]]:
    previous_end = 0
    for anchor in anchors:
        layout = _LAYOUTS[anchor.lastgroup or ""]
        heading = layout.heading(
            Above(text[max(previous_end, anchor.start() - _HEADING_WITHIN) : anchor.start()], titled)
        )
        yield anchor.start() - heading.length, heading, layout
        previous_end = anchor.end()


def _count_defenses(text: str) -> int:
    return max(len(pattern.findall(text)) for pattern in _DEFENSES)


def _checked(block: StatBlock, heading: Heading, prose: str) -> StatBlock:
    if block.ac is None and block.max_hp is None and block.scores == block.modifiers:
        raise Unreadable("It has no AC, hit points or ability scores. Copy the whole stat block.")
    doubts = [Doubt("name", heading.doubt)] if heading.doubt else []
    return validated(evolve(block, text=prose + block.text, doubts=(*block.doubts, *doubts)))
