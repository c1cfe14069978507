"""The library is everything that the GM keeps in the browser: encounters, parties, creatures and settings.

Few starts need backups, links or the first screen, so their modules are imported on first use.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import starmap
from operator import attrgetter
from typing import TYPE_CHECKING

from attrs import evolve

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.saves import Lineage, Save
from pyapp.library.deleted import RecentlyDeleted
from pyapp.library.encounters import Encounters, SavedEncounter
from pyapp.library.journal import Journal
from pyapp.library.outbox import checksum, id_of_copy
from pyapp.library.storage import REVOCABLE, Folder, StagedStorage, Storage
from pyapp.session import Session

if TYPE_CHECKING:
    from pyapp.library.adopting import Adopted
    from pyapp.library.backups import Restored
    from pyapp.library.glances import Glance


class Stale(Exception):
    """Another tab has written or deleted this encounter, or it is a save that could not be read."""


class Library:
    """The library keeps the GM's things in storage. Its methods may raise `StorageError`, and reading `Loading`."""

    def __init__(self, storage: Storage, prefix: str, blocked: str = "") -> None:
        self.blocked = blocked
        """This says why what has been saved would not outlast a reload, if it would not."""
        self.strained = ""
        """This says why the database takes no writes, while `localStorage` still holds them."""
        self.persistent = True
        """The browser has promised not to clear the storage by itself."""
        self._storage = StagedStorage(storage)
        self._root = Folder(self._storage, prefix)
        self._encounters = Encounters(self._root)
        self.deleted = RecentlyDeleted(self._root)
        self._open: dict[str, Journal] = {}
        self._problems: dict[str, str] = {}

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Hold every write back until the block has ended well. Reading meanwhile shows the writes as made."""
        journals = dict(self._open)
        try:
            with self._storage.staging():
                yield
        except BaseException:
            self._open = journals
            raise

    def entries(self) -> list[SavedEncounter]:
        """List the encounters, newest first. Only heads are read, so deeper damage shows once a load has failed."""
        found, problems = self._encounters.entries(), self._problems
        return [evolve(entry, problem=problems[entry.id]) if entry.id in problems else entry for entry in found]

    def times_saved(self) -> dict[str, float]:
        return self._encounters.times_saved()

    def entry(self, id_: str) -> SavedEncounter:
        entry = self._encounters.entry(id_)
        return evolve(entry, problem=self._problems[id_]) if id_ in self._problems else entry

    def glances(self) -> "list[Glance]":
        """Glance at the encounters, newest first. A head is parsed only when it is first seen."""
        from pyapp.library.glances import glance

        return sorted(starmap(glance, self._encounters.heads().items()), key=attrgetter("saved"), reverse=True)

    def holds(self, id_: str) -> bool:
        return self._encounters.exists(id_) and not self.deleted.holds_encounter(id_)

    def load(self, id_: str) -> Session:
        """Load an encounter to play it on, or raise `Unreadable`."""
        journal = self._encounters.journal(id_)
        try:
            save = journal.read()
        except Unreadable as unreadable:
            self._problems[id_] = str(unreadable)
            raise
        self._open[id_] = journal
        self._problems.pop(id_, None)
        return Session.of(save)

    def read(self, id_: str) -> Save:
        """Read an encounter with its lineage, only to look at it, or raise `Unreadable`."""
        return self._encounters.journal(id_).read()

    def save(self, id_: str, session: Session, *, keeping_time: bool = False) -> None:
        """Save under an id that is new or was loaded here. Raise `Stale` rather than overwrite any other."""
        if self.changed_elsewhere(id_):
            raise Stale("This encounter has changed in another tab.")
        journal = self._open.setdefault(id_, self._journal(id_))
        journal.write(session.save, journal.head().saved if keeping_time else None)

    def changed_elsewhere(self, id_: str) -> bool:
        return self._journal(id_).changed_elsewhere() or self.deleted.holds_encounter(id_)

    def is_intact(self, id_: str) -> bool:
        """Tell whether storage still holds an encounter as this tab left it. If not, the next save mends it."""
        return self._journal(id_).check()

    def version_of(self, id_: str) -> int:
        """Give the version of the format in which an encounter that can be read is stored."""
        return self._journal(id_).head().version

    def was_recovered(self, id_: str) -> bool:
        """Tell whether an encounter was damaged when it was loaded, so that it may lack its last steps."""
        return self._journal(id_).recovered

    def set_aside(self, id_: str) -> str | None:
        """Return the id that this tab's last save was given, if another tab's reached the database first."""
        copy = id_of_copy(checksum(self._journal(id_).known_head))
        return copy if copy != id_ and self.holds(copy) else None

    def lineage(self, id_: str) -> Lineage:
        """Return the lineage of an encounter as this tab last loaded or saved it."""
        return self._journal(id_).lineage

    def adopt(self, save: Save, link: str = "") -> "Adopted":
        """Store what a link or a file gave, and say under which id and with what outcome."""
        from pyapp.library.adopting import Arrival, adopt

        with self.transaction():
            return adopt(self._encounters, Arrival.of(save), self._encounters.entries(), link)

    def raw(self, id_: str) -> str:
        """Back one save up exactly as it is stored, for a version of Segue that can read it."""
        from pyapp.library import backups

        return backups.write_encounter(self._root, id_)

    def backup(self, unsaved: Mapping[str, Save] | None = None) -> str:
        from pyapp.library import backups

        return backups.write(self._root, unsaved or {})

    def restore(self, file: str | bytes) -> "Restored":
        """Merge the whole of a backup or none of it, or raise `Unreadable`."""
        from pyapp.library import backups

        with self.transaction():
            self._storage.remove(REVOCABLE)
            return backups.restore(file, self._root)

    @property
    def root(self) -> Folder:
        """Return the folder that holds all the others."""
        return self._root

    def folder(self, name: str) -> Folder:
        """Return one of the library's folders, such as those in `backups.FOLDERS`."""
        return self._root.within(name)

    def get_setting(self, name: str, default: str = "") -> str:
        value = self.folder("setting").get(name)
        return default if value is None else value

    def set_setting(self, name: str, value: str) -> None:
        self.folder("setting").set(name, value)

    def _journal(self, id_: str) -> Journal:
        return self._open.get(id_) or self._encounters.journal(id_)
