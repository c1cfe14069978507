"""Write the spells that a dnd5e actor holds as items, as a stat block lists them."""

import re
from collections import defaultdict

from pyapp.formats.importers.compose import feature, joined
from pyapp.formats.importers.foundry.actor import Document
from pyapp.formats.importers.foundry.dnd5e_sheet import Sheet
from pyapp.formats.importers.numbers import ordinal, total
from pyapp.formats.importers.validation import ABILITIES

_PRINTED_LIST = re.compile(r"(?i)(?:at will\)?|slots?\)|/day(?: each)?) ?:")
_FIRST_SLOTS = (
    (1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,),
)  # fmt: skip
"""For each level of spell, these are the caster levels at which a full caster gains a slot."""


def caster_level(sheet: Sheet) -> int | None:
    return sheet.actor.document.system.first("attributes.spell.level", "details.spellLevel").number or None


def spellcasting(sheet: Sheet, printed: str) -> str:
    """Write a Spellcasting trait, unless the actor's own features, which are `printed`, list its spells."""
    if _PRINTED_LIST.search(printed):
        return ""
    lists: dict[str, list[str]] = defaultdict(list)
    for spell in sorted(sheet.actor.owned("spell"), key=_level):
        # A feature that casts a spell keeps a copy of it, and has the uses itself.
        if not spell.node["flags.dnd5e.cachedFor"] and (heading := _heading(sheet, spell)):
            lists[heading].append(spell.name.lower())
    lines = [f"{heading}: {joined(names)}" for heading, names in lists.items()]
    return joined([feature("Spellcasting", _numbers(sheet)), *lines], "\n") if lines else ""


def _numbers(sheet: Sheet) -> str:
    level, ability = caster_level(sheet), sheet.setting("attributes.spellcasting")
    opening = f"It is a {ordinal(level)}-level spellcaster." if level else "It casts these spells."
    if ability not in ABILITIES:
        return opening
    base = total(sheet.proficiency, sheet.modifier(ability))
    dc, attack = total(8, base, sheet.value("bonuses.spell.dc")), total(base, sheet.value("bonuses.rsak.attack"))
    numbers = "" if dc is None or attack is None else f" (spell save DC {dc}, {attack:+} to hit with spell attacks)"
    return f"{opening} Its spellcasting ability is {ABILITIES[ability].title()}{numbers}."


def _level(spell: Document) -> int:
    return spell.system["level"].number or 0


def _heading(sheet: Sheet, spell: Document) -> str:
    """Say how a spell is paid for. One that the actor has no means to cast gets no heading."""
    method, uses = spell.system.first("method", "preparation.mode").text, spell.system["uses.max"]
    if uses.text not in ("", "0"):
        daily = sheet.evaluate(uses.text)
        return f"{daily}/day each" if daily and 0 < daily < 10 else ""
    if not _level(spell):
        return "Cantrips (at will)"
    if method in ("atwill", "innate"):
        return "At will"
    level, slots = _pact_slots(sheet) if method == "pact" else (_level(spell), _slots(sheet, _level(spell)))
    return f"{ordinal(level)} level ({slots} slot{'s' if slots > 1 else ''})" if 0 < slots < 10 and level < 10 else ""


def _slots(sheet: Sheet, level: int) -> int:
    """Count the slots of a level. A file holds those that are left, and the whole number only if the GM has set it."""
    stored = sheet.actor[f"spells.spell{level}"]
    if stored["override"].number is not None:
        return stored["override"].number or 0
    gains = _FIRST_SLOTS[level - 1] if 0 < level <= len(_FIRST_SLOTS) else ()
    by_level = sum(each <= (caster_level(sheet) or 0) for each in gains)
    return stored["max"].number or by_level or stored["value"].number or 0


def _pact_slots(sheet: Sheet) -> tuple[int, int]:
    """Give the level and the number of a warlock's slots."""
    stored = sheet.actor["spells.pact"]
    level = stored["level"].number or min(((caster_level(sheet) or sheet.level or 1) + 1) // 2, 5)
    return level, stored.first("override", "max", "value").number or 0
