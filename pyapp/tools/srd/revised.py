"""Read the monsters, spells and conditions of SRD 5.2.1 from its pages."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise

from attrs import evolve

from pyapp.engine.state import StatBlock
from pyapp.engine.state.spells import Spell
from pyapp.formats.importers import text as text_importer
from pyapp.formats.importers.actions.wording import titled
from pyapp.formats.importers.text.heading import SIZE
from pyapp.tools.srd import pages

_SPELL_PAGES, _GLOSSARY_PAGES, _MONSTER_PAGES = (107, 175), (176, 191), (258, 364)

_MONSTER = re.compile(rf"^(.+)\n{SIZE} .+\n(?:[A-Z][a-z]+(?: [A-Z][a-z]+)? ?\n)?AC \d", re.MULTILINE)
_ABILITY = re.compile(r"(?i)\b(s ?tr|d ?ex|c ?on|i ?nt|w ?is|c ?ha) (\d+) ([+−]\d+) (\d(?= |$))?")
_SPELL = re.compile(r"^(.+)\n(?:Level (\d) (\w+)|(\w+) Cantrip) \([^()]+\) *\n(?=Casting Time:)", re.MULTILINE)
_FACT = re.compile(r"(Casting Time|Range|Component|Duration)s?: (.*)")


def attribution() -> str:
    return str(json.loads(pages.data("manifest.json"))["attribution"])


def monsters() -> Iterator[StatBlock]:
    text = pages.lines(*_MONSTER_PAGES)
    for start, following in pairwise([*_MONSTER.finditer(text), None]):
        assert start
        name, body = start[1].strip(), text[start.end(1) : following.start() if following else None]
        lines = pages.paragraphs(_without_headings(body))
        printed = _ABILITY.sub(_ability, "\n".join([name, *lines]))
        batch = text_importer.read(printed)
        assert batch, name
        yield evolve(batch.blocks[0], name=name, text=printed)


def _without_headings(body: str) -> str:
    """Drop the heading of the next group of monsters, such as “Black Dragons”."""
    *kept, last = body.rstrip().split("\n")
    is_heading = re.fullmatch(r"[A-Z][\w’-]*(?: (?:of|[A-Z][\w’-]*))*", last) and not kept[-1].endswith((", ", "-"))
    return "\n".join(kept) if is_heading and (kept[-1].rstrip().endswith(".") or kept[-1][-1] != " ") else body


def _ability(found: re.Match[str]) -> str:
    """Mend the small capitals of an ability's name. A save with no sign has lost its minus."""
    name, score, modifier, unsigned = found.groups()
    return f"{name.replace(' ', '').title()} {score} {modifier} {f'−{unsigned}' if unsigned else ''}"


def spells() -> Iterator[Spell]:
    text = pages.lines(*_SPELL_PAGES)
    for start, following in pairwise([*_SPELL.finditer(text), None]):
        assert start
        name = re.sub(r"/\w", lambda slash: slash[0].upper(), titled(start[1].lower())).replace(" Via ", " via ")
        body = text[start.end() : following.start() if following else None].strip()
        # The extracted text of Telekinesis stops in mid-sentence.
        body = re.sub(r",\Z", " … [The source breaks off here.]", body)
        # The last of the four facts is one line, which may end in a space.
        lines = pages.paragraphs(re.sub(r"(?m)^(Duration:.*?) *\n", r"\1\n ", body))
        facts = dict(_FACT.findall("\n".join(lines[:4])))
        yield Spell(
            name=name,
            level=int(start[2] or 0),
            kind=start[3] or start[4],
            casting_time=facts["Casting Time"],
            range=facts["Range"],
            components=facts["Component"],
            duration=facts["Duration"],
            concentration=facts["Duration"].startswith("Concentration"),
            text=_ABILITY.sub(_ability, "\n".join(lines[4:])),
        )


def conditions() -> dict[str, str]:
    """Read each condition of the glossary. It ends at the next heading, which is a short line with no full stop."""
    entry = r"(?m)^(\w+) \[Condition\] *\n((?s:.*?)\.) *\n(?=[A-Z][\w ’\[\]-]{2,40}(?<! )\n)"
    found = re.findall(entry, pages.lines(*_GLOSSARY_PAGES))
    return {name.lower(): "\n".join(pages.paragraphs(text)) for name, text in found}
