"""Read Pathfinder 2's layout."""

import re

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.importers.numbers import NUMBER, SIGNED, find
from pyapp.formats.importers.text.heading import Heading, name_above
from pyapp.formats.importers.validation import abilities, explain_blank_abilities

_LEVEL = r"Creature\s?(-?\d{1,2})(?![\d)])"
ANCHOR = (
    rf"{_LEVEL}(?=[^\w\n]{{0,3}}$(?:(?!Creature\s?-?\d{{1,2}}\W{{0,3}}$)[\s\S]){{0,1500}}?^Perception:?\s?[+-])"
    # A PDF may run the lines together, but it keeps the capitals.
    rf"|(?=(?-i:CREATURE)){_LEVEL}(?=(?:(?!CREATURE)[^.]){{0,200}}?\bPerception [+-])"
)


def heading(above: str) -> Heading:
    return name_above(above, len(above))


def read(title: Heading, text: str) -> list[StatBlock]:
    # A shield's HP is listed among the items, above the creature's own AC and HP.
    armor = re.search(r"(?im)^AC:?\s?\d|\bAC:?\s?\d.{0,100}\bFort", text)
    defenses = text[armor.start() :] if armor else ""
    modifiers = re.search(r"(?is)\bStr:?\s?[+0-].{0,100}", text)
    block = StatBlock(
        name=title.name,
        game="pf2",
        modifiers=abilities(lambda short: find(rf"\b{short}:?\s?({SIGNED})", modifiers[0] if modifiers else "")),
        level=find(_LEVEL, text[title.length :]),
        constitution_save=find(rf"\bFort(?:itude)?:?\s?({SIGNED})", defenses),
        max_hp=find(rf"(?:^|(?<=[\d;)] ))HP:?\s?({NUMBER})(?!,? \(?BT)", defenses if armor else text),
        ac=find(rf"\AAC:?\s?({NUMBER})", defenses),
        initiative=find(rf"\bPerception:?\s?(?=[+-])({SIGNED})", text[title.length :]),
        text=text,
    )
    return [explain_blank_abilities(block)]
