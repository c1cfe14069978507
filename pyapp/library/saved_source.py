"""The GM's own creatures are one of the finder's sources."""

from collections.abc import Callable, Sequence
from functools import cached_property

from attrs import evolve

from pyapp.engine.state import StatBlock
from pyapp.formats.bestiaries.finder import ANY, Filter, Source
from pyapp.formats.bestiaries.index import Index, Names, Row, columns_of, row_of
from pyapp.formats.bestiaries.profile import Profile
from pyapp.formats.data.unreadable import Unreadable
from pyapp.library import party_records
from pyapp.library.storage import Folder

SAVED = "saved"


class SavedCreatures(Source):
    """A search by name reads only the creatures that it finds. A key is a name, for `parties.adding_creature`."""

    def __init__(self, folder: Folder, names: Sequence[str], monster: Callable[[str], StatBlock | None]) -> None:
        super().__init__(SAVED, "My creatures", (None,) if names else ())
        self.listed = names
        self._folder, self._monster = folder, monster
        self._rows: dict[str, Row] = {}
        self._filtered: tuple[list[Row], Index] | None = None

    @cached_property
    def index(self) -> Index:
        return Index(columns_of((name, name, None, None, Profile()) for name in self.listed))

    def names(self, only: Filter) -> Names:
        if only._replace(games=()) == ANY:
            return super().names(only)
        self._folder.require()
        rows = list(map(self.row, range(len(self.listed))))
        if self._filtered is None or self._filtered[0] != rows:
            self._filtered = rows, Index(columns_of(rows))
        return self._filtered[1].names(only)

    def row(self, place: int) -> Row:
        name = self.listed[place]
        stored = f"{name}\n{self._folder.get(name)}"
        if stored not in self._rows:
            self._rows[stored] = row_of(self.block(place), name)
        return self._rows[stored]

    def block(self, place: int) -> StatBlock:
        """Give enough for a preview. A creature that cannot be read is listed, and adding it says why."""
        name = self.listed[place]
        try:
            members = party_records.read(self._folder.get(name) or "").members
        except Unreadable:
            members = ()
        if not members:
            return StatBlock(name=name)
        kept, origin = members[0], members[0].origin
        monster = self._monster(origin.bestiary) if origin and origin.bestiary else None
        ac = "".join(kept.fields.get("ac", ()))
        block = monster or StatBlock(name=name, text=origin.text if origin else "")
        block = evolve(block, hp=kept.max_hp, max_hp=kept.max_hp, ac=int(ac) if ac.isdecimal() else None)
        return evolve(
            block, name=name, game=None, actions=kept.actions, cr="".join(kept.fields.get("cr", ())) or block.cr
        )
