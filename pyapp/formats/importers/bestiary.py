"""Load and search the monsters that ship with the page."""

import re
from collections.abc import Iterable

from cattrs.preconf.json import make_converter

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.importers.names import name_key, name_words

_CONVERTER = make_converter(omit_if_default=True)


class Bestiary:
    def __init__(self, attribution: str, monsters: Iterable[StatBlock]) -> None:
        self.attribution = attribution
        """The licence requires this to be shown with the monsters."""
        self.monsters = tuple(sorted(monsters, key=lambda monster: monster.name))
        self._words = [(name_words(monster.name), monster) for monster in self.monsters]
        self._index = {name_key(label): monster for monster in self.monsters for label in _labels(monster)}

    @classmethod
    def load(cls, data: str | bytes) -> "Bestiary":
        return cls(*_CONVERTER.loads(data, tuple[str, list[StatBlock]]))

    def dump(self) -> bytes:
        data = (self.attribution, list(self.monsters))
        return _CONVERTER.dumps(data, tuple[str, list[StatBlock]], separators=(",", ":"), ensure_ascii=False).encode()

    def lookup(self, key_or_name: str) -> StatBlock | None:
        """Find a monster, whatever the letter case, punctuation and word order: “Rat, Giant” is the Giant Rat."""
        return self._index.get(name_key(key_or_name))

    def search(self, typed: str, limit: int = 10) -> list[StatBlock]:
        """Return the monsters whose names hold every word typed so far, the likeliest first."""
        wanted = name_words(typed)
        return (self._matches(wanted) or self._matches([_singular(word) for word in wanted]))[:limit] if wanted else []

    def _matches(self, wanted: list[str]) -> list[StatBlock]:
        def rank(words: list[str]) -> tuple[bool, bool, int]:
            begins_words = all(any(word.startswith(part) for word in words) for part in wanted)
            return not " ".join(words).startswith(" ".join(wanted)), not begins_words, len("".join(words))

        found = [(words, monster) for words, monster in self._words if all(part in "".join(words) for part in wanted)]
        return [monster for _, monster in sorted(found, key=lambda pair: rank(pair[0]))]


def _labels(monster: StatBlock) -> list[str]:
    """A shapechanger has an entry for each form, and its bare name means the one that it walks about in."""
    bare_name = re.sub(r", (?:Human|Vampire) Form$", "", monster.name)
    return [monster.name, bare_name, monster.bestiary_key or monster.name]


def _singular(word: str) -> str:
    """Cut a plural, such as wolves, harpies or goblins, down to a stem that its singular shares."""
    return re.sub(r"(?<=..)(?:ves|ies|es|s)$", "", word)
