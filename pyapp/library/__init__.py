"""The library is everything that the GM keeps in the browser: encounters, parties, creatures and settings."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from pyapp.engine.state import Encounter, History, Step
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.saves import Save, snapshot
from pyapp.library import backups
from pyapp.library.backups import Restored
from pyapp.library.deleted import RecentlyDeleted
from pyapp.library.encounters import Encounters, SavedEncounter, fingerprint, new_id
from pyapp.library.journal import Journal
from pyapp.library.storage import Folder, StagedStorage, Storage
from pyapp.session import Session


class Stale(Exception):
    """Another tab has written or deleted this encounter, or it is a save that could not be read."""


class Library:
    """The library keeps the GM's things in storage. Any method that uses storage may raise `StorageError`."""

    def __init__(self, storage: Storage, prefix: str, blocked: str = "") -> None:
        self.blocked = blocked
        """This says why the storage given is only a stand-in that a reload will empty."""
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
            self._open, self._encounters = journals, Encounters(self._root)
            raise

    def entries(self) -> list[SavedEncounter]:
        """List the encounters, newest first. Only heads are read, so deeper damage shows once a load has failed."""
        found = self._encounters.entries()
        return [evolve(entry, problem=self._problems.get(entry.id, entry.problem)) for entry in found]

    def load(self, id_: str) -> Session:
        """Load an encounter, or raise `Unreadable`."""
        self._forget(id_)
        journal = self._encounters.journal(id_)
        try:
            save = journal.read()
        except Unreadable as unreadable:
            self._problems[id_] = str(unreadable)
            raise
        self._open[id_] = journal
        return Session.of(save)

    def save(self, id_: str, session: Session) -> None:
        """Save under an id that is new or was loaded here. Raise `Stale` rather than overwrite any other."""
        journal = self._journal(id_)
        if journal.changed_elsewhere():
            raise Stale("This encounter has changed in another tab.")
        self._open[id_] = journal
        self._encounters.write(journal, session.save)

    def changed_elsewhere(self, id_: str) -> bool:
        return self._journal(id_).changed_elsewhere()

    def delete(self, id_: str) -> None:
        folder = self._journal(id_).folder
        for key in ("head", *folder.keys()):
            folder.remove(key)
        self._forget(id_)

    def adopt(self, found: Encounter | Session, source_text: str = "") -> str:
        """Store what a link or a file gave, unless it is here already, and return the id to load it by."""
        save = found.save if isinstance(found, Session) else Save(History((Step(found),)))
        encounter, encounters = save.history.present.encounter, self._encounters
        # The same content may come in another text, and the same text may give other content in a later version.
        fingerprints = [fingerprint(source) for source in (snapshot.write(encounter), source_text) if source]
        id_ = next(filter(encounters.readable, encounters.with_fingerprint(fingerprints)), None)
        id_ = id_ or encounters.identical(encounter, whole=isinstance(found, Session))
        if id_ is None:
            id_ = new_id()
            encounters.write(encounters.journal(id_), save)
        encounters.add_fingerprints(id_, fingerprints)
        return id_

    def raw(self, id_: str) -> str:
        """Back one save up exactly as it is stored, for a version of Segue that can read it."""
        return backups.write_folders(self._root, f"encounter/{id_}")

    def backup(self) -> str:
        return backups.write(self._root, self._encounters)

    def restore(self, file: str | bytes) -> Restored:
        """Add whatever a backup has that is not here, or raise `Unreadable`."""
        return backups.restore(file, self._root, self._encounters)

    def folder(self, name: str) -> Folder:
        """Return one of the folders named in `backups.FOLDERS`."""
        return self._root.within(name)

    def get_setting(self, name: str, default: str = "") -> str:
        value = self.folder("setting").get(name)
        return default if value is None else value

    def set_setting(self, name: str, value: str) -> None:
        self.folder("setting").set(name, value)

    def _journal(self, id_: str) -> Journal:
        return self._open.get(id_) or self._encounters.journal(id_)

    def _forget(self, id_: str) -> None:
        self._open.pop(id_, None)
        self._problems.pop(id_, None)
