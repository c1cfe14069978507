"""Read Improved Initiative's stat blocks, characters, saved encounters and full exports."""

import re
from functools import cache

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.compose import feature, joined, labelled, section, with_fifth_edition_text
from pyapp.formats.importers.fifth_edition import edition, hit_dice, with_trait_values
from pyapp.formats.importers.json_document import documents
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.numbers import modifier, signed, total
from pyapp.formats.importers.validation import abilities, explain_blank_abilities

_EXPORT_KEY = re.compile(r"(?:ImprovedInitiative\.)?(?:Creatures|(?:Persistent|Player)Characters|SavedEncounters)\.")
_LISTS = [
    "DamageVulnerabilities",
    "DamageResistances",
    "DamageImmunities",
    "ConditionImmunities",
    "Senses",
    "Languages",
]
_SECTIONS = ["Traits", "Actions", "BonusActions", "Reactions", "LegendaryActions", "MythicActions"]


def is_collection(node: Node) -> bool:
    return "Combatants" in node or any(_EXPORT_KEY.match(key) for key, _ in node.items())


def members(collection: Node) -> list[Node]:
    exported = [_unquoted(key, value) for key, value in collection.items() if _EXPORT_KEY.match(key)]
    return [*collection["Combatants"], *exported]


def library_of(export: Node) -> list[Node]:
    """Give the creatures and characters of a full export. Its saved encounters hold only numbered copies of those."""
    kept = (pair for pair in export.items() if _EXPORT_KEY.match(pair[0]) and "SavedEncounters." not in pair[0][:40])
    return [_unquoted(key, value) for key, value in kept]


def recognises(entry: Node) -> bool:
    return (
        "StatBlock" in entry
        or "Unreadable" in entry
        or ("Name" in entry and any(key in entry for key in ("HP.Value", "Abilities")))
    )


def read(entry: Node) -> StatBlock:
    """The entry is a bare stat block, or a character or combatant that holds one."""
    if "Unreadable" in entry:
        raise Unreadable(entry["Unreadable"].text)
    sheet = entry["StatBlock"] or entry
    scores = abilities(lambda short: sheet[f"Abilities.{short.title()}"].number)
    saves = {save["Name"].text[:3].lower(): save["Modifier"].number for save in sheet["Saves"]}
    is_player = sheet["Player"].text == "player"
    sections = [section(_spaced(key), map(_feature, sheet[key])) for key in _SECTIONS]
    block = StatBlock(
        name=entry["Alias"].text or entry["Name"].text or sheet["Name"].text,
        side="party" if is_player else None,
        hidden=entry["Hidden"].value is True,
        game=edition("".join(sections)),
        scores=scores,
        level=sheet["Challenge"].number if is_player else hit_dice(sheet["HP.Notes"].text),
        constitution_save=saves.get("con", modifier(scores.constitution)),
        hp=entry["CurrentHP"].number,
        max_hp=entry["MaxHP"].number or sheet["HP.Value"].number,
        temp_hp=entry["TemporaryHP"].number or None,
        ac=sheet["AC.Value"].number,
        initiative=total(modifier(scores.dexterity), sheet["InitiativeModifier"].number_or(0)),
        initiative_advantage=sheet["InitiativeAdvantage"].value is True
        or sheet["InitiativeSpecialRoll"].text == "advantage",
    )
    facts = {
        "Saving Throws": joined(map(_bonus, sheet["Saves"])),
        "Skills": joined(map(_bonus, sheet["Skills"])),
        **{_spaced(key): joined(item.text for item in sheet[key]) for key in _LISTS},
        "Level" if is_player else "Challenge": sheet["Challenge"].text,
    }
    block = with_fifth_edition_text(
        explain_blank_abilities(block),
        sheet["Type"].text,
        facts,
        *sections,
        armor=sheet["AC.Notes"].text.strip("()"),
        dice=sheet["HP.Notes"].text.strip("()"),
        speed=joined(speed.text for speed in sheet["Speed"]),
    )
    return with_trait_values(block)


def _unquoted(key: str, value: Node) -> Node:
    """Older exports hold each entry as JSON inside a string."""
    if not isinstance(value.value, str):
        return value
    try:
        entry = next(documents(value.text), Node())
    except Unreadable as error:
        return Node({"Name": key, "Unreadable": str(error)})
    # An export inside an export would multiply the nesting limit.
    return Node() if _EXPORT_KEY.search(value.text) else entry


def _bonus(node: Node) -> str:
    return labelled(node["Name"].text, signed(node["Modifier"].number))


def _feature(node: Node) -> str:
    return feature(joined([node["Name"].text, node["Usage"].text], " "), node["Content"].text)


@cache
def _spaced(key: str) -> str:
    return re.sub(r"\B(?=[A-Z])", " ", key)
