"""Cut a 5e stat block into its named traits and actions, however its lines are broken."""

import re
from collections import Counter
from enum import IntEnum
from itertools import islice, pairwise
from typing import NamedTuple

from pyapp.formats.importers.actions.wording import LONGEST_ENTRY, MOST_ENTRIES, TITLE, flat


class Section(IntEnum):
    """The sections are in the order in which their actions are listed."""

    ACTIONS = 0
    LEGENDARY = 1
    TRAITS = 2
    LAIR = 3


class Entry(NamedTuple):
    section: Section
    name: str
    aside: str
    """This is what stands in brackets after the name, such as `Recharge 5-6`."""
    lines: str
    text: str
    """This is `lines` on one line."""


_SECTIONS = {
    **dict.fromkeys(("traits", "special traits", "based on"), Section.TRAITS),
    **dict.fromkeys(("actions", "bonus actions", "reactions", "weapons", "attacks"), Section.ACTIONS),
    **dict.fromkeys(("legendary actions", "mythic actions"), Section.LEGENDARY),
    "lair actions": Section.LAIR,
}
_RUN_IN = "Traits|(?:Bonus |Legendary |Lair )?Actions|Reactions"
_HEADING = (
    rf"\n((?i:{'|'.join(_SECTIONS)}|regional effects|description|(?:variants?|examples?)(?::.*+)?)):?(?=\n)"
    rf"|(?<=[.)\n]) ?({_RUN_IN}|{_RUN_IN.upper()}) (?=[A-Z])"
)
_ASIDE = r"((?: ?\([^()]{1,80}\)){0,3}+)"
_ATTACK = r"(?:Melee|Ranged)\b|[+-]\d{1,2} to hit"
_NOT_A_NAME = r"(?!(?:The|It|Its|If|On|A|An|Each|This|That|Half|Hit|Miss|Failure|Success|DC|Speed|Senses|Cantrips)\b)"
_NAME = (
    # A name in capitals may stand anywhere, and any few words may be one at the start of a line.
    rf"(?:\n(?:[-•] |\d{{1,2}}\. )?|\. |(?<=XP)\) )((?:\+\d )?{TITLE}(?: \+\d)?){_ASIDE}(?:\.(?=\s))"
    rf"|\n{_NOT_A_NAME}([^\W\d_a-z][\w'-]{{0,30}}+(?:,? [\w'+-]{{1,30}}+){{0,3}}+){_ASIDE}"
    rf"(?:\.(?= [A-Z+])|:(?= (?:{_ATTACK}))|(?<=\)):|(?<=Multiattack):"
    # A name with its limit may have a line of its own.
    r"|(?:(?<=/Day\))|(?<=-6\))|(?<=Actions\)))(?=\n))"
)
_MECHANICS = rf"\s(?:{_ATTACK}|\w++\sSaving\sThrow:)"
_WIDEST_COLUMN = 90
_LIST = r"(?i)(?:slots?\)|day|each|will\)?):|\n(?:Languages|Senses|Speed)\b"
"""These lines end with no full stop."""
_GOES_ON = re.compile(
    r"(?:\b(?:its|the|an?|uses?|or|and|of|casts?|with|to|either|is|has|by|takes?)|'s|,"
    r"|(?:\bits|\buses?|\bcasts?|'s) [A-Z]\w++)$"
)


def split(text: str) -> tuple[str, list[Entry]]:
    """Return the lines above the first heading, and the entries. A block's own hide those that it is based on."""
    pieces = re.split(_HEADING, f"\n{text}\n", maxsplit=30)
    entries = _entries(Section.TRAITS, pieces[0])
    top, own = pieces[0], set[tuple[Section, str]]()
    for alone, run_in, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        heading = (alone or run_in).lower()
        if heading == "based on":
            top, own = top + body, {(entry.section, entry.name) for entry in entries}
        if (section := _SECTIONS.get(heading)) is not None:
            named = _paragraphs(body) if section is Section.LAIR else []
            named = named or _entries(section, f"\n{body.strip()}\n")
            entries += [entry for entry in named if (section, entry.name) not in own]
    return top, entries[:MOST_ENTRIES]


def _entries(section: Section, body: str) -> list[Entry]:
    body = re.sub(r"\n\d{1,3}(?=\n)", "", body)  # A number alone on a line is that of a page.
    names = [name for name in islice(re.finditer(_NAME, body), MOST_ENTRIES) if _is_name(name)]
    entries = []
    for name, following in pairwise([*names, None]):
        assert name
        lines = body[name.end() : following.start() + 1 if following else None][:LONGEST_ENTRY].strip()
        aside = flat(re.sub("[()]", " ", name[2] or name[4] or ""))
        entries.append(Entry(section, name[1] or name[3], aside, lines, flat(lines)))
    # Two weapons may differ only in what stands in brackets.
    times = Counter(entry.name for entry in entries)
    return [
        entry._replace(name=f"{entry.name} ({entry.aside})") if entry.aside and times[entry.name] > 1 else entry
        for entry in entries
    ]


def _is_name(name: re.Match[str]) -> bool:
    """A line that a PDF has wrapped may begin with the last words of a sentence: “can use its / Frightful Presence.”"""
    if not name[0].startswith("\n") or re.match(_MECHANICS, name.string[name.end() : name.end() + 40]):
        return not (name[3] or "").endswith((" damage", " effect", " throw"))
    before = name.string[max(name.start() - 200, 0) : name.start()]
    if name[3] and not name[4]:
        return not before or (before.endswith(".") and not before.endswith("ft."))
    is_wrapped = before[-1:].islower() and "\n" in before[-_WIDEST_COLUMN:] and not re.search(_LIST, before)
    return not (_GOES_ON.search(before[-30:]) or (is_wrapped and not name[2] and not name[4]))


def _paragraphs(body: str) -> list[Entry]:
    """Return each bullet, or each line if no line is wrapped."""
    paragraphs = re.split(r"\n[-•] ?", body)
    if len(paragraphs) == 1:
        paragraphs = body.strip().split("\n")
        paragraphs = paragraphs if all(line.endswith((".", ":")) for line in paragraphs) else []
    entries = []
    for lines in paragraphs[:MOST_ENTRIES]:
        name = re.match(rf"({TITLE})\. ", lines)
        text = flat(lines[name.end() if name else 0 : LONGEST_ENTRY])
        entries.append(Entry(Section.LAIR, name[1] if name else "", "", text, text))
    return entries
