"""Work out which field each column of a roster holds, by the headings that people write."""

import re

from attrs import frozen

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.validation import ABILITIES

_MAX_COLUMNS = 1000

# The first of these that a sheet has is the name, so Character wins over Player.
_NAMES = [
    "name",
    "charactername",
    "creaturename",
    "monstername",
    "npcname",
    "pcname",
    "character",
    "creature",
    "monster",
    "combatant",
    "enemy",
    "npc",
    "pc",
    "playername",
    "player",
]
_HEADERS = {
    "count": "qty|quantity|count|amount|howmany|(?:number|no)appearing",
    "number": "number|num|no",
    "side": "side|team|faction|allegiance",
    "hidden": "hidden",
    "hit_points": "hp|hps|hitpoints?|health|averagehp|avghp",
    "max_hp": "(?:max|maximum|total)(?:hp|hitpoints|health)|(?:hp|hitpoints?)(?:max|maximum|total)",
    "hp": "(?:current|curr?)(?:hp|hitpoints|health)|(?:hp|hitpoints)(?:current|now|left)",
    "temp_hp": "temp|thp|(?:temp|temporary)(?:hp|hitpoints)|hptemp",
    "ac": "ac|armou?r(?:class)?",
    "flat_footed_ac": "(?:ff|flat|flatfooted)(?:ac)?|ac(?:ff|flat|flatfooted)",
    "dodge": "dodge(?:bonus)?",
    "initiative": "(?:ini|init|initiative)(?:bonus|mod|modifier)?",
    "level": "level|lvl|lv|hd",
    "bab": "bab|baseattack(?:bonus)?|baseatk",
    "attacks": "(?:number|numberof|noof)?attacks",
    "caster_level": "cl|casterlevel",
    "concentration": "concentration(?:bonus)?",
    "constitution_save": "(?:con|constitution)save|fort|fortitude",
    "legendary_actions": "legendary(?:actions)?",
    **{short: f"(?:{short}|{name})(?:score)?" for short, name in ABILITIES.items()},
    **{f"{short}_mod": f"(?:{short}|{name})(?:mod|modifier|bonus)" for short, name in ABILITIES.items()},
}
_HEADER = re.compile("|".join(f"(?P<{field}>{pattern})" for field, pattern in _HEADERS.items()))
# `HP (average)` is just HP, but `AC (touch)` is not AC.
_ASIDE = re.compile(r"(?i)\((?!touch|roll|result|total|score)[^()]*+\)")


@frozen
class Header:
    headings: list[str]
    columns: dict[int, str]

    @classmethod
    def of(cls, headings: list[str]) -> "Header":
        columns = known_columns(headings)
        seen: dict[str, int] = {}
        for place, field in columns.items():
            if seen.setdefault(field, place) != place:
                first, second = headings[seen[field]], headings[place]
                raise Unreadable(f"The columns “{first}” and “{second}” mean the same. Rename or remove one.")
        return cls(headings, columns)

    def fields(self, cells: list[str]) -> dict[str, str]:
        return {field: cells[place] for place, field in self.columns.items() if place < len(cells)}

    @property
    def may_number_rows(self) -> bool:
        """In the first column, `#` may be how many there are or just the row's number."""
        return self.columns.get(0) == "number"

    def notes(self, cells: list[str]) -> dict[str, str]:
        """Return the cells of the columns that hold no field, by their headings."""
        pairs = enumerate(zip(self.headings, cells, strict=False))
        return {f"{heading[:100]}:": cell for place, (heading, cell) in pairs if place not in self.columns}


def is_header(cells: list[str]) -> bool:
    """A further table may follow the first. A monster named Monster, on the side Enemy, does not start one."""
    return len(known_columns(cells)) > 1 and not any(cell.lstrip("+-").isdigit() for cell in cells)


def known_columns(headings: list[str]) -> dict[int, str]:
    """Map each recognised column to its field. Return nothing unless one of the columns is the name."""
    headings = headings[:_MAX_COLUMNS]
    keys = [_key(_ASIDE.sub("", heading)) for heading in headings]
    name = next((keys.index(name) for name in _NAMES if name in keys), None)
    if name is None:
        return {}
    return {name: "name"} | {place: field for place, heading in enumerate(headings) if (field := _field(heading))}


def _field(heading: str) -> str | None:
    heading = heading.replace("#", "number")
    match = _HEADER.fullmatch(_key(heading)) or _HEADER.fullmatch(_key(_ASIDE.sub("", heading)))
    return match.lastgroup if match else None


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())
