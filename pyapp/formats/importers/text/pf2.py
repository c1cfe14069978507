"""Read Pathfinder 2's layout."""

import re

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.importers.numbers import NUMBER, SIGNED, find
from pyapp.formats.importers.text.heading import SIZE, Above, Heading
from pyapp.formats.importers.validation import abilities, explain_blank_abilities

_LEVEL = r"Creature\s?(-?\d{1,2})(?![\d)])"
ANCHOR = (
    rf"{_LEVEL}(?=[^\w\n]{{0,3}}$(?:(?!Creature\s?-?\d{{1,2}}\W{{0,3}}$)[\s\S]){{0,1500}}?^Perception:?\s?[+-])"
    # A PDF may run the lines together, but it keeps the capitals.
    rf"|(?=(?-i:CREATURE)){_LEVEL}(?=(?:(?!CREATURE)[^.]){{0,200}}?\bPerception [+-])"
)
# A character's block, or a homemade one, may have no “Creature” line.
PERCEPTION_ANCHOR = (
    r"^Perception(?=:?\s?[+-]\d(?:(?!^Perception|\bInit)[\s\S]){0,1000}?^AC:?\s?\d(?:(?!touch).){0,60}?\sFort)"
)
_CLASSES = (
    "Alchemist|Animist|Barbarian|Bard|Champion|Cleric|Commander|Druid|Exemplar|Fighter|Guardian|Gunslinger|Inventor"
    "|Investigator|Kineticist|Magus|Monk|Oracle|Psychic|Ranger|Rogue|Sorcerer|Summoner|Swashbuckler|Thaumaturge|Witch"
    "|Wizard"
)
_CLASS_LEVEL = rf"\b(?:Level|NPC|{_CLASSES}):? (-?\d{{1,2}})$"


def heading(above: Above) -> Heading:
    return above.name_before(None)


def heading_above_perception(above: Above) -> Heading:
    traits = above.last_match(rf"^(?:(?:Uncommon|Rare|Unique|[LNC][GNE]?)\s)*+{SIZE}\b", lines=3)
    level = above.last_match(rf"(?:^(?:Male |Female )?\w++ (?={_CLASSES}))?{_CLASS_LEVEL}", lines=6)
    return above.name_before(level or traits)


def read(title: Heading, text: str) -> list[StatBlock]:
    # A shield's HP is listed among the items, above the creature's own AC and HP.
    armor = re.search(r"(?im)^AC:?\s?\d|\bAC:?\s?\d.{0,100}\bFort", text)
    defenses = text[armor.start() :] if armor else ""
    modifiers = re.search(r"(?is)\bStr:?\s?[+0-].{0,100}", text)
    starts_at_perception = text[title.length :].lower().startswith("perception")
    block = StatBlock(
        name=title.name,
        game="pf2",
        modifiers=abilities(lambda short: find(rf"\b{short}:?\s?({SIGNED})", modifiers[0] if modifiers else "")),
        level=find(_CLASS_LEVEL, text[: title.length]) if starts_at_perception else find(_LEVEL, text[title.length :]),
        constitution_save=find(rf"\bFort(?:itude)?:?\s?({SIGNED})", defenses),
        max_hp=find(rf"(?:^|(?<=[\d;)] ))HP:?\s?({NUMBER})(?!,? \(?BT)", defenses if armor else text),
        ac=find(rf"\AAC:?\s?({NUMBER})", defenses),
        initiative=find(rf"\bPerception:?\s?(?=[+-])({SIGNED})", text[title.length :]),
        text=text,
    )
    return [explain_blank_abilities(block)]
