"""A bestiary is a file of monsters that ships with the page.

Each line is JSON. The first has the attribution and the index, and each further one a monster, in the index's order.
"""

import json
import re
from collections.abc import Callable, Iterable
from functools import cached_property

from cattrs.preconf.json import make_converter

from pyapp.engine.state.statblock import Game, StatBlock
from pyapp.formats.bestiaries.finder import Source
from pyapp.formats.bestiaries.index import Index, columns_of, row_of
from pyapp.formats.bestiaries.names import name_key

_CONVERTER = make_converter(omit_if_default=True)


def to_line(value: object) -> str:
    return _CONVERTER.dumps(value, separators=(",", ":"), ensure_ascii=False)


def block_from(line: str) -> StatBlock:
    return _CONVERTER.loads(line, StatBlock)


class Bestiary(Source):
    """A monster stays text until it is asked for, so that the first search does not wait for all of them."""

    def __init__(self, id_: str, title: str, game: Game | None, read: Callable[[], str | bytes]) -> None:
        super().__init__(id_, title, (game,))
        self._read = read
        self._built: dict[int, StatBlock] = {}

    @classmethod
    def load(cls, data: str | bytes) -> "Bestiary":
        return cls("bestiary", "Bestiary", None, lambda: data)

    @staticmethod
    def dump(attribution: str, monsters: Iterable[StatBlock]) -> bytes:
        blocks = sorted(monsters, key=lambda monster: monster.name)
        index = columns_of(row_of(block, block.bestiary_key or block.name) for block in blocks)
        return "\n".join([json.dumps([attribution, index], separators=(",", ":")), *map(to_line, blocks)]).encode()

    @cached_property
    def index(self) -> Index:
        return Index(json.loads(self._lines[0])[1])

    @cached_property
    def attribution(self) -> str:
        return str(json.loads(self._lines[0])[0])

    @property
    def monsters(self) -> tuple[StatBlock, ...]:
        return tuple(map(self.block, range(len(self.index.keys))))

    def block(self, place: int) -> StatBlock:
        if place not in self._built:
            self._built[place] = block_from(self._lines[place + 1])
        return self._built[place]

    def lookup(self, key_or_name: str) -> StatBlock | None:
        """Find a monster, whatever the letter case, punctuation and word order: “Rat, Giant” is the Giant Rat."""
        place = self.place(key_or_name)
        place = self._places.get(name_key(key_or_name)) if place is None else place
        return None if place is None else self.block(place)

    @cached_property
    def _lines(self) -> list[str]:
        data = self._read()
        return (data if isinstance(data, str) else data.decode()).split("\n")

    @cached_property
    def _places(self) -> dict[str, int]:
        rows = enumerate(map(self.row, range(len(self.index.keys))))
        return {name_key(label): place for place, (key, name, *_) in rows for label in (name, _bare(name), key)}


def _bare(name: str) -> str:
    """A shapechanger has an entry for each form, and its bare name means the one that it walks about in."""
    return re.sub(r", (?:Human|Vampire) Form$", "", name)
