"""Read Pathfinder 1's layout, which the late books of 3.5 and its one-paragraph blocks share."""

import re

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.importers.numbers import NUMBER, find
from pyapp.formats.importers.text import d20
from pyapp.formats.importers.text.heading import CHALLENGE, SIZE, TYPE, Heading, last_match, name_above

ANCHOR = r"\bInit:?[ \t]?(?=[+-] ?\d|0\b)|^Initiative:?[ \t](?=[+-]\d{1,2}; Senses)"

# An NPC's tactics give its numbers without its spells, in the same words as the real ones.
BASE_STATISTICS = r"\bBase\sStatistics\b(?:(?!^Statistics$)[^.]|(?<=ft)\.){0,500}+"

_CLAUSE = r"(?:^|(?<=[;.)] ))"
_AFTER_ATTACKS = (
    r"Ranged|Melee|Space|Special|(?:\w++ ){0,3}Spell(?:s|-Like)|Base At\w++|Full Atk|Atk Options|Combat Gear"
    r"|Tactics|Statistics|Abilities|Str|Feats|Skills|SQ|SA|SV|Fort"
)
_AFTER_FEATS = r"Skills|Languages|SQ|Gear|Possessions|Ecology|Environment|Special Abilities"


def heading(above: str) -> Heading:
    if rated := last_match(rf"(?:\b|(?<=[a-z])(?-i:(?=CR))|(?=\()){CHALLENGE}", above, lines=12):
        return name_above(above, rated.start())
    kind = last_match(rf"^(?:XP\b|(?:\w{{1,2}} )?{SIZE} {TYPE})", above, lines=3)
    experience = last_match(r"^XP\b", above, lines=8) or kind
    return name_above(above, experience.start() if experience else len(above))


def read(title: Heading, text: str) -> list[StatBlock]:
    numbers = re.sub(BASE_STATISTICS, "", text, flags=re.IGNORECASE | re.MULTILINE)
    flat = " ".join(numbers.split())

    def after(label: str, until: str = _AFTER_ATTACKS) -> str:
        start = re.search(rf"(?im){_CLAUSE}(?:{label})\b:?", numbers)
        rest = numbers[start.end() : start.end() + 1500] if start else ""
        return " ".join(re.split(rf"(?im){_CLAUSE}(?:{until})\b", rest, maxsplit=1)[0].split())

    def at(pattern: str) -> str:
        match = re.search(pattern, flat, re.IGNORECASE)
        return match[1] if match else ""

    health = at(r"\b((?:HD \d[^;]{0,60}; )?hp:? ?\d[^()]{0,30}(?:\([^()]{0,80}\))?)")
    parts = d20.Sections(
        health=re.split(r"(?i)\bInit\b|\bFort\b", health)[0],
        hp=find(rf"\bhp:? ?({NUMBER})", health),
        initiative=at(r"\bInit(?:iative)?:? ?([+-]? ?\d{1,3})"),
        armor=at(r"\bAC:? ?(\d(?:(?!\bhp\b|\bFort\b).){0,250})"),
        scores=at(f"({d20.ABILITY_LINE})"),
        base_attack=at(r"\b(?:Base At(?:k|tack)|BAB)\.?:? ?([+-]? ?\d{1,3})"),
        routine=after("Full Atk") or after("Melee") or after("Ranged|Atk"),
        saves=at(r"\b(Fort(?:itude)?:? ?[+-] ?\d{1,3})"),
        feats=after("Feats|Skills and Feats", _AFTER_FEATS) or at(r"\bFeats\b(.{0,300})"),
    )
    grapples = re.search(r"(?i)\b(?:Grp|Grapple|Listen) [+-]", text) and not re.search(r"(?i)\bCMD\b", text)
    return [d20.stat_block(title.name, "3.5" if grapples else "pf1", text, parts)]
