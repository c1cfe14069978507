"""A collection is stored as pages of text, so that a search reads its index, and a preview one page more.

The pages are `index`, `spells`, and `0000` onward with a line for each creature. Each is deflated, in base 64.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Callable, Collection
from functools import cached_property, lru_cache

from pyapp.engine.state.spells import Spell
from pyapp.engine.state.statblock import Game, StatBlock
from pyapp.formats.bestiaries.bestiary import block_from, to_line
from pyapp.formats.bestiaries.finder import Source
from pyapp.formats.bestiaries.index import Index, Row, columns_of, row_of
from pyapp.formats.data.bounded import MEGABYTE
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.spellbook import Spellbook

MOST_CREATURES = 50_000
CREATURES_ON_A_PAGE = 50

_LARGEST_PAGE = 50 * MEGABYTE


class Packer:
    """The packer takes creatures one at a time, and holds only the last page unpacked."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.spells: dict[str, Spell] = {}
        self.conditions: dict[str, str] = {}
        self._pages: dict[str, str] = {}
        self._lines: list[str] = []
        self._namesakes = Counter[str]()

    @property
    def games(self) -> list[Game | None]:
        """List the games, the commonest first. Only Pathfinder 2's spells and conditions are read."""
        games = Counter(profile.game for *_, profile in self.rows)
        games.update(["pf2"] if self.spells or self.conditions else [])
        return [game for game, _ in games.most_common()]

    def add(self, block: StatBlock) -> None:
        if len(self._lines) == CREATURES_ON_A_PAGE:
            self._pages |= self._last_page()
            self._lines = []
        self._namesakes[block.name] += 1
        number = self._namesakes[block.name]
        # No name holds a tab, so this key is no other creature's.
        self.rows.append(row_of(block, block.name if number == 1 else f"{block.name}\t{number}"))
        self._lines.append(to_line(block))

    def pages(self) -> dict[str, str]:
        index = json.dumps(columns_of(self.rows), separators=(",", ":"))
        spells = Spellbook.dump("", self.spells.values(), self.conditions)
        return {"index": _packed(index), "spells": _packed(spells), **self._pages, **self._last_page()}

    def _last_page(self) -> dict[str, str]:
        return {f"{len(self._pages):04}": _packed("\n".join(self._lines))}


class StoredCollection(Source):
    """`page` gives the stored text of a page by its name, or None if storage has lost it."""

    def __init__(self, id_: str, title: str, games: Collection[Game | None], page: Callable[[str], str | None]) -> None:
        super().__init__(id_, title, games)
        self.problem = ""
        """This says that a part which has been read is damaged. It then counts as empty, so that searches go on."""
        self._page = page
        self._lines = lru_cache(4)(lambda number: self._text(f"{number:04}").split("\n"))

    @cached_property
    def index(self) -> Index:
        try:
            return Index(json.loads(self._text("index")))
        except Unreadable:
            return Index(columns_of(()))

    @cached_property
    def spellbook(self) -> Spellbook:
        try:
            book = Spellbook.load(self._text("spells"))
        except Unreadable:
            book = Spellbook("", [], {})
        book.attribution = self.attribution
        return book

    @property
    def attribution(self) -> str:
        return f"From your collection “{self.title}”."

    def block(self, place: int) -> StatBlock:
        number, line = divmod(place, CREATURES_ON_A_PAGE)
        return block_from(self._lines(number)[line])

    def _text(self, name: str) -> str:
        inflater = zlib.decompressobj()
        try:
            text = inflater.decompress(b64decode(self._page(name) or ""), _LARGEST_PAGE).decode()
        except (ValueError, zlib.error):
            text = None
        if text is None or not inflater.eof:
            self.problem = f"The collection “{self.title}” is damaged. Import it again, or restore a backup."
            raise Unreadable(self.problem)
        return text


def _packed(text: str) -> str:
    return b64encode(zlib.compress(text.encode(errors="replace"))).decode()
