"""A spellbook holds the spells and the conditions of one source, such as an SRD."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from cattrs.preconf.json import make_converter

from pyapp.engine.state.spells import Spell

_CONVERTER = make_converter(omit_if_default=True)


def _key(name: str) -> str:
    return "".join(re.findall(r"[^\W_]", name.casefold()))


class Spellbook:
    """A spell stays plain JSON until it is asked for. Names match whatever their letter case and punctuation."""

    def __init__(self, attribution: str, spells: list[dict[str, Any]], conditions: Mapping[str, str]) -> None:
        self.attribution = attribution
        """This is shown with each of its texts."""
        self._spells = {_key(record["name"]): record for record in spells}
        self._conditions = {_key(name): text for name, text in conditions.items()}

    @classmethod
    def load(cls, data: str | bytes) -> "Spellbook":
        return cls(*json.loads(data))

    @staticmethod
    def dump(attribution: str, spells: Iterable[Spell], conditions: Mapping[str, str]) -> str:
        records = [_CONVERTER.unstructure(spell) for spell in sorted(spells, key=lambda spell: spell.name)]
        return json.dumps([attribution, records, dict(conditions)], separators=(",", ":"), ensure_ascii=False)

    @property
    def spells(self) -> list[Spell]:
        return [_CONVERTER.structure(record, Spell) for record in self._spells.values()]

    def spell(self, name: str) -> Spell | None:
        """Find a spell. The SRDs leave out the wizard in a name such as Melf's Acid Arrow."""
        record = self._spells.get(_key(name)) or self._spells.get(_key(re.sub(r"^\w+['’]s ", "", name)))
        return _CONVERTER.structure(record, Spell) if record else None

    def search(self, typed: str, limit: int) -> list[Spell]:
        """Return the spells whose names hold what was typed. Those that begin with it come first."""
        wanted = _key(typed)
        keys = [key for key in self._spells if wanted and wanted in key]
        start = typed.strip().casefold()
        keys.sort(key=lambda key: (key != wanted, not self._spells[key]["name"].casefold().startswith(start), len(key)))
        return [_CONVERTER.structure(self._spells[key], Spell) for key in keys[:limit]]

    def condition(self, name: str) -> str | None:
        """Return the text of a condition, with a line for each paragraph."""
        return self._conditions.get(_key(name))
