"""Everything that the GM keeps in the browser: encounters, parties, creatures and settings."""

from attrs import evolve

from pyapp.engine.state.encounter import AnyEncounter
from pyapp.engine.state.history import History, Step
from pyapp.formats import saves
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.saves import Save, snapshot
from pyapp.library import backups
from pyapp.library.backups import Restored
from pyapp.library.encounters import Encounters, Entry, mark_of, new_id
from pyapp.library.journal import Journal
from pyapp.library.storage import Folder, Storage
from pyapp.session import Session


class Stale(Exception):
    """Another tab has written or deleted this encounter, or it is a save that could not be read."""


class Library:
    """Any method that uses storage may raise `StorageError`."""

    def __init__(self, storage: Storage, prefix: str) -> None:
        self._root = Folder(storage, prefix)
        self._encounters = Encounters(self._root)
        self._open: dict[str, Journal] = {}
        self._problems: dict[str, str] = {}

    def entries(self) -> list[Entry]:
        """Newest first. Only heads are read, so damage deeper in a save shows once a load has failed."""
        found = self._encounters.entries()
        return [evolve(entry, problem=self._problems.get(entry.id, entry.problem)) for entry in found]

    def new_id(self) -> str:
        return new_id()

    def load(self, id_: str) -> Session:
        """Or raise `Unreadable`."""
        self._forget(id_)
        journal = self._encounters.journal(id_)
        try:
            save = journal.read()
        except Unreadable as unreadable:
            self._problems[id_] = str(unreadable)
            raise
        self._open[id_] = journal
        return _session(save)

    def save(self, id_: str, session: Session) -> None:
        """Under an id that is new, or that this library has loaded. Raises `Stale` rather than overwrite any other."""
        journal = self._journal(id_)
        if journal.changed_elsewhere():
            raise Stale("This encounter has changed in another tab.")
        self._open[id_] = journal
        self._encounters.write(journal, _save(session))

    def changed_elsewhere(self, id_: str) -> bool:
        return self._journal(id_).changed_elsewhere()

    def delete(self, id_: str) -> None:
        folder = self._journal(id_).folder
        for key in ("head", *folder.keys()):
            folder.remove(key)
        self._forget(id_)

    def adopt(self, found: AnyEncounter | Session, source_text: str = "") -> str:
        """The id to load for what a link or a file gave. It is a new one, unless that is here already."""
        save = _save(found) if isinstance(found, Session) else Save(History((Step(found),)))
        encounter, encounters = save.history.present.encounter, self._encounters
        # The same content may come in another text, and the same text may give other content in a later version.
        marks = [mark_of(source) for source in (snapshot.write(encounter), source_text) if source]
        id_ = next(filter(encounters.readable, encounters.marked(marks)), None)
        id_ = id_ or encounters.twin(encounter, whole=isinstance(found, Session))
        if id_ is None:
            id_ = new_id()
            encounters.write(encounters.journal(id_), save)
        encounters.leave_marks(id_, marks)
        return id_

    @staticmethod
    def export(session: Session) -> str:
        return saves.write_file(_save(session))

    @staticmethod
    def read_file(file: str | bytes) -> Session:
        """What `export` wrote, or raise `Unreadable`."""
        return _session(saves.read_file(file))

    def raw(self, id_: str) -> str:
        """A backup of one save, exactly as it is stored, for a version of Segue that can read it."""
        return backups.write_folders(self._root, f"encounter/{id_}")

    def backup(self) -> str:
        return backups.write(self._root, self._encounters)

    def restore(self, file: str | bytes) -> Restored:
        """Add whatever a backup has that is not here, or raise `Unreadable`."""
        return backups.restore(file, self._root, self._encounters)

    def shelf(self, name: str) -> Folder:
        """One of `backups.SHELVES`."""
        return self._root.within(name)

    def get_setting(self, name: str, default: str = "") -> str:
        value = self.shelf("setting").get(name)
        return default if value is None else value

    def set_setting(self, name: str, value: str) -> None:
        self.shelf("setting").set(name, value)

    def _journal(self, id_: str) -> Journal:
        return self._open.get(id_) or self._encounters.journal(id_)

    def _forget(self, id_: str) -> None:
        self._open.pop(id_, None)
        self._problems.pop(id_, None)


def _save(session: Session) -> Save:
    return Save(session.history, tuple(session.queue), tuple(session.undone_rolls))


def _session(save: Save) -> Session:
    session = Session(save.history)
    session.queue, session.undone_rolls = list(save.queue), list(save.undone_rolls)
    return session
