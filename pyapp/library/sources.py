"""This module gathers every source of creatures that the GM has."""

from collections.abc import Callable
from functools import partial
from typing import cast

from pyapp.engine.state.statblock import Game, StatBlock
from pyapp.formats.bestiaries.bestiary import Bestiary
from pyapp.formats.bestiaries.collection import StoredCollection
from pyapp.formats.bestiaries.finder import Finder
from pyapp.formats.editions import EDITIONS, edition_for, edition_of
from pyapp.library import Library
from pyapp.library.collections import Head, heads, pages_of
from pyapp.library.saved_source import SavedCreatures

SHIPPED: dict[str, tuple[str, Game, str]] = {
    edition.id: (edition.title, edition.game, edition.bestiary) for edition in EDITIONS
}
"""This gives the title, the game and the site's file of each bestiary that ships with the page, by its id."""


class Sources:
    """A source is kept for as long as it stays the same, with all that it has read."""

    def __init__(self, library: Library, site_file: Callable[[str], bytes]) -> None:
        self._library = library
        self.shipped = {
            id_: Bestiary(id_, title, game, partial(site_file, path)) for id_, (title, game, path) in SHIPPED.items()
        }
        self._saved: SavedCreatures | None = None
        self._collections: dict[tuple[str, Head], StoredCollection] = {}

    def monster(self, key: str) -> StatBlock | None:
        """Find a monster that ships with the page, by its key. A name finds that of SRD 5.1."""
        return self.shipped[edition_of(key).id].lookup(key)

    def attribution(self, key: str) -> str:
        """Give the credit for the text of the monster with this key."""
        return self.shipped[edition_of(key).id].attribution

    def named(self, name: str, game: str) -> StatBlock | None:
        """Find a monster by its name in a game's own SRD. SRD 5.1 stands in where that has none, as for “Goblin”."""
        own = edition_for(game)
        return (self.shipped[own.id].lookup(name) if own else None) or self.monster(name)

    def finder(self) -> Finder:
        folder = self._library.folder("creature")
        names = sorted(folder.keys())
        if self._saved is None or self._saved.listed != names:
            self._saved = SavedCreatures(folder, names, self.monster)
        return Finder([self._saved, *self.collections(), *self.shipped.values()])

    def collections(self) -> list[StoredCollection]:
        """Give the GM's collections. None of them has read any of its pages unless it has been searched."""
        named = ((name, head) for name, head in heads(self._library.root).items() if head)
        # A damaged one is read again each time, since a restore may have mended it.
        sound = {key: source for key, source in self._collections.items() if not source.problem}
        self._collections = {each: sound.get(each) or self._collection(*each) for each in named}
        return list(self._collections.values())

    def _collection(self, name: str, head: Head) -> StoredCollection:
        games = [cast("Game", game) or None for game in head.games]
        return StoredCollection(f"collection/{name}", name, games, pages_of(self._library.root, head).get)
