"""Read Pathfinder 1's layout, which the late books of 3.5 and its one-paragraph blocks share."""

import re

from attrs import evolve

from pyapp.engine.state.statblock import IMPROVED_INITIATIVE, StatBlock
from pyapp.formats.importers.numbers import NUMBER, find, modifier, total
from pyapp.formats.importers.text import d20
from pyapp.formats.importers.text.heading import CHALLENGE, SIZE, TYPE, Above, Heading

ANCHOR = r"\bInit:?[ \t]?(?=[+-] ?\d|0\b)|^Initiative:?[ \t](?=[+-]\d{1,2}; Senses)"

_HIT_DICE = r"\b(?:HD|Hit Dice):?\s?\d[^();]{0,40}\(\s?\d{1,4} ?(?:hp|hit points)\)"
# A short block may give its hit points only beside its Hit Dice, and may give no initiative.
SHORT_ANCHOR = rf"{_HIT_DICE}(?=(?:(?!\bHD\b)[\s\S]){{0,150}}?\b(?:AC|Armou?r Class):?\s?\d)"

_SOME_ABILITIES = r"(?<![a-z,] )Str:? ?\d++[ ,;]++Dex:? ?\d++(?:[ ,;]++(?:Con|Int|Wis|Cha):? ?\d++)*+"

# An NPC's tactics give its numbers without its spells, in the same words as the real ones.
BASE_STATISTICS = r"\bBase\sStatistics\b(?:(?!^Statistics$)[^.]|(?<=ft)\.){0,500}+"

_CLAUSE = r"(?:^|(?<=[;.)] ))"
_AFTER_ATTACKS = (
    r"Ranged|Melee|Space|Special|(?:\w++ ){0,3}Spell(?:s|-Like)|Base At\w++|Full Atk|Atk Options|Combat Gear"
    r"|Tactics|Statistics|Abilities|Str|Feats|Skills|SQ|SA|SV|Fort"
)
_AFTER_FEATS = r"Skills|Languages|SQ|Gear|Possessions|Ecology|Environment|Special Abilities"


def heading(above: Above) -> Heading:
    if rated := above.last_match(rf"(?:\b|(?<=[a-z])(?-i:(?=CR))|(?=\()){CHALLENGE}", lines=12):
        return above.name_before(rated)
    kind = above.last_match(rf"^(?:XP\b|(?:\w{{1,2}} )?{SIZE} {TYPE})", lines=3)
    return above.name_before(above.last_match(r"^XP\b", lines=8) or kind)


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
    dice = at(f"({_HIT_DICE})")
    # Whichever comes first is the creature's own. The other may be its mount's or its weapon's.
    if dice and (not health or flat.index(dice) < flat.index(health)):
        health = dice
    parts = d20.Sections(
        health=re.split(r"(?i)\bInit\b|\bFort\b", health)[0],
        hp=find(rf"\bhp:? ?({NUMBER})", health) or find(rf"\(\s?({NUMBER}) ?h", dice),
        initiative=at(r"\bInit(?:iative)?:? ?([+-]? ?\d{1,3})"),
        armor=at(r"\b(?:AC|Armou?r Class):? ?(\d(?:(?!\bhp\b|\bFort\b).){0,250})"),
        scores=at(f"({d20.ABILITY_LINE})") or at(f"({_SOME_ABILITIES})"),
        base_attack=at(r"\b(?:Base At(?:k|tack)|BAB)(?: ?/ ?Gr\w++)?\.?:? ?([+-]? ?\d{1,3})"),
        routine=after("Full Atk") or after("Melee") or after("Ranged|Atk"),
        saves=at(r"\b(Fort(?:itude)?:? ?[+-] ?\d{1,3})"),
        feats=after("Feats|Skills and Feats", _AFTER_FEATS) or at(r"\bFeats\b(.{0,300})"),
    )
    grapples = re.search(r"(?i)\b(?:Grp|Grapple|Listen) [+-]", text) and not re.search(r"(?i)\bCMD\b", text)
    block = d20.stat_block(title.name, "3.5" if grapples or health == dice != "" else "pf1", text, parts)
    if not re.search(r"(?i)\b(?<!Improved )Init(?:iative)?\b", flat):
        has_feat = "improved initiative" in flat.lower()
        bonus = total(modifier(block.scores.dexterity), IMPROVED_INITIATIVE if has_feat else 0)
        block = evolve(block, initiative=bonus, improved_initiative=has_feat)
    return [block]
