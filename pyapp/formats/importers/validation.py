"""Every reader ends here: fill in derived values, and point out what is missing or cannot be right."""

import re
from collections.abc import Callable, Iterable
from typing import Any
from unicodedata import normalize

from attrs import astuple, evolve, fields_dict

from pyapp.engine.state.encounter import LONGEST_NAME
from pyapp.engine.state.statblock import Abilities, Doubt, StatBlock
from pyapp.engine.text import can_be_seen, without_unseen
from pyapp.formats.importers.batch import MAX_TEXT
from pyapp.formats.importers.numbers import modifier

ABILITIES = {name[:3]: name for name in fields_dict(Abilities)}
UNNAMED = "Unnamed"

_ESSENTIALS = {"max_hp": "hit points", "ac": "Armor Class", "initiative": "initiative bonus"}
_PLAUSIBLE = {
    "hp": range(-99_999, 100_000),
    "max_hp": range(1, 100_000),
    "temp_hp": range(100_000),
    "ac": range(-20, 200),
    "flat_footed_ac": range(-20, 200),
    "touch_ac": range(-20, 200),
    "initiative": range(-30, 100),
    "level": range(-1, 500),
    "attacks": range(100),
}
_CONTROLS = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x1f\x7f]")
_PARTED_ACCENT = re.compile(".[\u0300-\u036f\u3099\u309a]{1,4}")
"""macOS may store a letter and its accent apart. They are joined one by one, since a long run would be slow."""
_SCORES = range(200)


def abilities(value_of: Callable[[str], int | None]) -> Abilities:
    """Build all six abilities from a function of `str`, `dex` and so on."""
    return Abilities(*map(value_of, ABILITIES))


def explain_blanks(block: StatBlock, reason: str, fields: Iterable[str] = _ESSENTIALS) -> StatBlock:
    """Give the reason for each of these fields that is blank and has no reason yet."""
    doubted = {doubt.field for doubt in block.doubts}
    blank = [name for name in fields if name not in doubted and _value(block, name) is None]
    return evolve(block, doubts=(*block.doubts, *(Doubt(name, reason) for name in blank))) if blank else block


def explain_blank_abilities(block: StatBlock) -> StatBlock:
    """Point out the abilities that initiative uses, where every creature of the game has them."""
    return explain_blanks(block, "It could not be read.", ["dexterity", "intelligence"])


def validated(block: StatBlock) -> StatBlock:
    doubts = list(block.doubts)

    def plausible(field: str, value: int | None, allowed: range) -> int | None:
        if value is None or value in allowed:
            return value
        doubts.append(Doubt(field, f"{value} cannot be right."))
        return None

    checked: dict[str, Any] = {name: plausible(name, getattr(block, name), span) for name, span in _PLAUSIBLE.items()}
    scores = [plausible(name, getattr(block.scores, name), _SCORES) for name in ABILITIES.values()]
    given = astuple(block.modifiers)
    modifiers = [own if score is None else modifier(score) for score, own in zip(scores, given, strict=True)]
    if block.hp is None:
        checked["hp"] = checked["max_hp"]
    name = " ".join(_CONTROLS.sub(" ", bounded_text(block.name)).split())[:LONGEST_NAME]
    if not can_be_seen(name):
        name = UNNAMED
        doubts.append(Doubt("name", "No name was found."))
    block = evolve(
        block,
        name=name,
        scores=Abilities(*scores),
        modifiers=Abilities(*modifiers),
        text=bounded_text(block.text),
        note=bounded_text(block.note),
        doubts=tuple(doubts),
        **checked,
    )
    for field, words in _ESSENTIALS.items():
        block = explain_blanks(block, f"No {words} could be read.", [field])
    return block


def _value(block: StatBlock, field: str) -> object:
    if field in ABILITIES.values():
        score = getattr(block.scores, field)
        return getattr(block.modifiers, field) if score is None else score
    return getattr(block, field)


def bounded_text(text: str) -> str:
    """Cut text to the limit, drop what is unseen, and replace half of a surrogate pair, which nothing can save."""
    text = without_unseen(text.strip()[:MAX_TEXT]).encode(errors="replace").decode()
    return text if text.isascii() else _PARTED_ACCENT.sub(lambda letter: normalize("NFC", letter[0]), text)
