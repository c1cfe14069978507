"""Everything that the GM keeps in the browser: encounters, parties, creatures and settings."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from json import dumps
from secrets import token_hex

from attrs import asdict, frozen

from pyapp.app.journal import Journal, Summary
from pyapp.app.session import Session
from pyapp.app.storage import Folder, MemoryStorage, Storage, StorageError
from pyapp.engine.encounter import AnyEncounter
from pyapp.engine.history import History, Step
from pyapp.engine.prose import counted, listed
from pyapp.formats import abridged, files, saves, snapshot
from pyapp.formats.records import structure
from pyapp.formats.saves import Save
from pyapp.formats.unreadable import TooLarge, Unreadable, reading

SHELVES = ("party", "creature", "setting")


class Stale(Exception):
    """Another tab has written or deleted this encounter, or it is a save that could not be read."""


@frozen(kw_only=True)
class Entry(Summary):
    id: str
    saved: float = 0
    """In seconds since 1970."""
    problem: str = ""
    """Why it cannot be read."""


@frozen
class Restored:
    added: tuple[str, ...]
    """The ids of the encounters that are new here."""
    already_here: int
    unreadable: int
    """Of those added."""
    shelved: int
    """Parties and creatures that are new here."""
    differing: tuple[str, ...]
    """Parties and creatures that are here in another form, which stays."""

    def __str__(self) -> str:
        told = {
            f"Restored {counted(len(self.added), 'encounter')}.": True,
            f"Of those, {self.unreadable} cannot be read.": self.unreadable,
            f"Already here: {counted(self.already_here, 'encounter')}.": self.already_here,
            f"Parties and creatures added: {self.shelved}.": self.shelved,
            f"Left as you have them here: {listed(self.differing, most=6)}.": self.differing,
        }
        return " ".join(sentence for sentence, applies in told.items() if applies)


@frozen
class _Backup:
    items: Mapping[str, str]


class Library:
    """Any method may raise `StorageError`."""

    def __init__(self, storage: Storage, prefix: str) -> None:
        self._root = Folder(storage, prefix)
        self._encounters = Folder(storage, f"{prefix}encounter/")
        self._open: dict[str, Journal] = {}
        self._problems: dict[str, str] = {}

    def entries(self) -> list[Entry]:
        """Newest first. Only heads are read, so damage deeper in a save shows once it has been loaded."""
        return sorted(map(self._entry, self._ids()), key=lambda entry: -entry.saved)

    def new_id(self) -> str:
        return token_hex(6)

    def load(self, id_: str) -> Session:
        """Or raise `Unreadable`."""
        journal = self._journal(id_)
        self._open.pop(id_, None)
        try:
            save = journal.read()
        except Unreadable as unreadable:
            self._problems[id_] = str(unreadable)
            raise
        self._problems.pop(id_, None)
        self._open[id_] = journal
        return _session(save)

    def save(self, id_: str, session: Session) -> None:
        """Or raise `Stale`. Where room is short, the undo steps of the oldest encounters go first, and its own last."""
        journal = self._open.get(id_) or self._journal(id_)
        if journal.changed_elsewhere():
            raise Stale("This encounter has changed in another tab.")
        self._open[id_] = journal
        self._write(id_, journal, _save(session))

    def changed_elsewhere(self, id_: str) -> bool:
        return (self._open.get(id_) or self._journal(id_)).changed_elsewhere()

    def delete(self, id_: str) -> None:
        folder = self._journal(id_).folder
        for key in ("head", *folder.keys()):
            folder.remove(key)
        self._open.pop(id_, None)
        self._problems.pop(id_, None)

    def adopt(self, found: AnyEncounter | Session, source_text: str = "") -> str:
        """The id of the encounter that a link or a file gave, which is new unless it is here already."""
        save = _save(found) if isinstance(found, Session) else Save(History((Step(found),)))
        encounter = save.history.present.encounter
        # The same content may come in another text, and the same text may give other content in a later version.
        marks = [_mark(snapshot.write(encounter)), *([_mark(source_text)] if source_text else [])]
        id_ = self._marked(marks) or self._twin(encounter, whole=isinstance(found, Session)) or self._add(save)
        self._leave_marks(id_, marks)
        return id_

    # Files

    @staticmethod
    def export(session: Session) -> str:
        """One encounter as a file. One that would pass the limit goes without its undo steps."""
        try:
            return files.write("encounter", saves.write(_save(session)))
        except TooLarge:
            return files.write("encounter", saves.write(_save(session), undo=False))

    @staticmethod
    def read_file(file: str | bytes) -> Session:
        """What `export` wrote, or raise `Unreadable`."""
        version, content = files.read(file, "encounter")
        return _session(saves.read(content, version, "file"))

    def raw(self, id_: str) -> str:
        """A backup of one save, exactly as it is stored, for a version of Segue that can read it."""
        parts = self._journal(id_).folder.contents()
        return files.write("backup", {"items": {f"encounter/{id_}/{key}": text for key, text in parts.items()}})

    def backup(self) -> str:
        folders = {name: self.shelf(name).contents() for name in ("encounter", *SHELVES)}
        items = {f"{name}/{key}": text for name, contents in folders.items() for key, text in contents.items()}
        return files.write("backup", {"items": items})

    def restore(self, file: str | bytes) -> Restored:
        """Add whatever a backup has that is not here. Nothing that is here changes."""
        _, content = files.read(file, "backup")
        with reading("file"):
            backup = Library(MemoryStorage(dict(structure(content, _Backup).items)), "")
        entries = backup.entries()
        added = [(id_, entry) for entry in entries if (id_ := self._restore_encounter(backup, entry))]
        unreadable = sum(entry.id in backup._problems for _, entry in added)
        shelved, differing = 0, []
        for name in SHELVES:
            for key, text in backup.shelf(name).contents().items():
                here = self.shelf(name).get(key)
                if here is None:
                    self.shelf(name).set(key, text)
                    shelved += name != "setting"
                elif here != text and name != "setting":
                    differing.append(key)
        ids = tuple(id_ for id_, _ in added)
        return Restored(ids, len(entries) - len(added), unreadable, shelved, tuple(differing))

    # Small things

    def shelf(self, name: str) -> Folder:
        return Folder(self._root, f"{name}/")

    def get_setting(self, name: str, default: str = "") -> str:
        value = self.shelf("setting").get(name)
        return default if value is None else value

    def set_setting(self, name: str, value: str) -> None:
        self.shelf("setting").set(name, value)

    # Within

    def _journal(self, id_: str) -> Journal:
        return Journal(Folder(self._encounters.storage, f"{self._encounters.prefix}{id_}/"))

    def _ids(self) -> list[str]:
        parts = (key.partition("/") for key in sorted(self._encounters.keys()))
        return [id_ for id_, _, part in parts if part == "head"]

    def _entry(self, id_: str) -> Entry:
        try:
            head = self._journal(id_).head()
        except Unreadable as unreadable:
            return Entry(id=id_, problem=str(unreadable))
        return Entry(**asdict(head.summary), id=id_, saved=head.saved / 1000, problem=self._problems.get(id_, ""))

    def _write(self, id_: str, journal: Journal, save: Save, saved: int | None = None) -> None:
        for _ in self._making_room(id_):
            with suppress(StorageError):
                return journal.write(save, saved)
        return journal.write_present(save, saved)

    def _making_room(self, sparing: str) -> Iterator[None]:
        """Yields at once, and again each time that another encounter has given up its undo steps."""
        yield
        for entry in reversed(self.entries()):
            with suppress(Unreadable, StorageError):
                if entry.id != sparing and self._journal(entry.id).shed():
                    yield

    def _add(self, save: Save, id_: str = "", saved: int | None = None) -> str:
        id_ = id_ or self.new_id()
        self._write(id_, self._journal(id_), save, saved)
        return id_

    def _history(self, id_: str) -> History | None:
        try:
            return self._journal(id_).read().history
        except Unreadable:
            return None

    def _marked(self, marks: list[str], *, readable: bool = True) -> str | None:
        keys = set(self._encounters.keys())
        marked = (id_ for id_ in self._ids() if any(f"{id_}/{mark}" in keys for mark in marks))
        return next((id_ for id_ in marked if not readable or self._history(id_)), None)

    def _leave_marks(self, id_: str, marks: list[str]) -> None:
        for mark in marks:
            self._encounters.set(f"{id_}/{mark}", "")

    def _twin(self, encounter: AnyEncounter, *, whole: bool) -> str | None:
        """An encounter here that is the same, in the whole or in as much as a link holds."""
        seen = snapshot.write if whole else abridged.abridge
        summary = asdict(Summary.of(encounter))
        for entry in self.entries():
            history = self._history(entry.id) if summary.items() <= asdict(entry).items() else None
            if history and seen(history.present.encounter) == seen(encounter):
                return entry.id
        return None

    def _restore_encounter(self, backup: "Library", entry: Entry) -> str | None:
        """Its id here, unless it was here already."""
        parts, here = backup._journal(entry.id).folder.contents(), self._journal(entry.id).folder.contents()
        marks = [key for key in parts if key.startswith("from/")]
        own_mark = _mark({key: text for key, text in parts.items() if key not in marks})
        if parts.items() <= here.items() or self._marked([own_mark], readable=False):
            return None
        id_ = self.new_id() if here or not entry.id.isalnum() else entry.id
        try:
            save = _save(backup.load(entry.id))
        except Unreadable:
            for key in sorted(parts, key="head".__eq__):
                self._journal(id_).folder.set(key, parts[key])
        else:
            encounter, since = save.history.present.encounter, self._history(entry.id)
            played_on = since and any(step.encounter == encounter for step in saves.timeline(since))
            if played_on or self._twin(encounter, whole=True):
                return None
            self._add(save, id_, round(entry.saved * 1000))
        self._leave_marks(id_, [*marks, own_mark])
        return id_


def _mark(source: object) -> str:
    """The key that tells that an encounter came from this."""
    return f"from/{sha256(dumps(source, sort_keys=True).encode()).hexdigest()[:20]}"


def _save(session: Session) -> Save:
    return Save(session.history, tuple(session.queue), tuple(session.undone_rolls))


def _session(save: Save) -> Session:
    session = Session(save.history)
    session.queue, session.undone_rolls = list(save.queue), list(save.undone_rolls)
    return session
