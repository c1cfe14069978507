"""Load and search the monsters that ship with the page."""

import json
import re
from collections.abc import Iterable
from typing import Any

from cattrs.preconf.json import make_converter

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.importers.names import name_key, name_words

_CONVERTER = make_converter(omit_if_default=True)


class Bestiary:
    """A monster stays plain JSON until it is asked for, so that the first search does not wait for all of them."""

    def __init__(self, attribution: str, records: list[dict[str, Any]]) -> None:
        self.attribution = attribution
        """The licence requires this to be shown with the monsters."""
        self._records = records
        self._built: dict[int, StatBlock] = {}
        self._words = [name_words(record["name"]) for record in records]
        self._index = {name_key(label): place for place, record in enumerate(records) for label in _labels(record)}

    @classmethod
    def load(cls, data: str | bytes) -> "Bestiary":
        return cls(*json.loads(data))

    @staticmethod
    def dump(attribution: str, monsters: Iterable[StatBlock]) -> bytes:
        data = (attribution, sorted(monsters, key=lambda monster: monster.name))
        return _CONVERTER.dumps(data, tuple[str, list[StatBlock]], separators=(",", ":"), ensure_ascii=False).encode()

    @property
    def monsters(self) -> tuple[StatBlock, ...]:
        return tuple(map(self._monster, range(len(self._records))))

    def lookup(self, key_or_name: str) -> StatBlock | None:
        """Find a monster, whatever the letter case, punctuation and word order: “Rat, Giant” is the Giant Rat."""
        place = self._index.get(name_key(key_or_name))
        return None if place is None else self._monster(place)

    def search(self, typed: str, limit: int = 10) -> list[StatBlock]:
        """Return the monsters whose names hold every word typed so far, the likeliest first."""
        wanted = name_words(typed)
        places = self._matches(wanted) or self._matches([_singular(word) for word in wanted]) if wanted else []
        return [self._monster(place) for place in places[:limit]]

    def _monster(self, place: int) -> StatBlock:
        if place not in self._built:
            self._built[place] = _CONVERTER.structure(self._records[place], StatBlock)
        return self._built[place]

    def _matches(self, wanted: list[str]) -> list[int]:
        def rank(words: list[str]) -> tuple[bool, bool, int]:
            begins_words = all(any(word.startswith(part) for word in words) for part in wanted)
            return not " ".join(words).startswith(" ".join(wanted)), not begins_words, len("".join(words))

        found = [place for place, words in enumerate(self._words) if all(part in "".join(words) for part in wanted)]
        return sorted(found, key=lambda place: rank(self._words[place]))


def _labels(record: dict[str, Any]) -> list[str]:
    """A shapechanger has an entry for each form, and its bare name means the one that it walks about in."""
    bare_name = re.sub(r", (?:Human|Vampire) Form$", "", record["name"])
    return [record["name"], bare_name, record.get("bestiary_key", bare_name)]


def _singular(word: str) -> str:
    """Cut a plural, such as wolves, harpies or goblins, down to a stem that its singular shares."""
    return re.sub(r"(?<=..)(?:ves|ies|es|s)$", "", word)
