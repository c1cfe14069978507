"""The encounters in storage: finding them, telling where each came from, and making room."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from json import dumps
from secrets import token_hex

from attrs import asdict, frozen

from pyapp.engine.state.encounter import AnyEncounter
from pyapp.formats.data.unreadable import TooLarge, Unreadable
from pyapp.formats.links import abridged
from pyapp.formats.saves import Save, snapshot
from pyapp.library.journal import Head, Journal, Summary
from pyapp.library.storage import Folder, StorageError

RESERVE = 65_536
"""Characters that are held back, since giving up undo steps takes some room before it frees any."""


@frozen(kw_only=True)
class Entry(Summary):
    id: str
    saved: float = 0
    """In seconds since 1970."""
    problem: str = ""
    """Why it cannot be read."""


def new_id() -> str:
    return token_hex(6)


def mark_of(source: object) -> str:
    """The key that tells that an encounter came from this, or once was this."""
    return f"from/{sha256(dumps(source, sort_keys=True).encode()).hexdigest()[:20]}"


class Encounters:
    def __init__(self, root: Folder) -> None:
        self._root = root
        self._all = root.within("encounter")
        self._reserved = False

    def journal(self, id_: str) -> Journal:
        return Journal(self._all.within(id_))

    def entries(self) -> list[Entry]:
        """Newest first."""
        return sorted(map(self._entry, self._ids()), key=lambda entry: -entry.saved)

    def readable(self, id_: str) -> Save | None:
        try:
            return self.journal(id_).read()
        except Unreadable:
            return None

    def marked(self, marks: Iterable[str]) -> list[str]:
        keys = set(self._all.keys())
        return [id_ for mark in marks for id_ in self._ids() if f"{id_}/{mark}" in keys]

    def leave_marks(self, id_: str, marks: Iterable[str]) -> None:
        # Without them it is still found for as long as it is unchanged.
        with suppress(StorageError):
            for mark in marks:
                self._all.set(f"{id_}/{mark}", "")

    def twin(self, encounter: AnyEncounter, *, whole: bool) -> str | None:
        """One that is the same, in the whole or in as much as a link holds."""
        seen = snapshot.write if whole else abridged.abridge
        summary = asdict(Summary.of(encounter))
        for entry in self.entries():
            save = self.readable(entry.id) if summary.items() <= asdict(entry).items() else None
            if save and seen(save.history.present.encounter) == seen(encounter):
                return entry.id
        return None

    def write(self, journal: Journal, save: Save, like: Head | None = None) -> None:
        """Where room is short, the undo steps of the oldest encounters go first, and its own last."""
        try:
            for _ in self._making_room(journal):
                with suppress(StorageError):
                    journal.write(save, like)
                    return self._reserve()
            with self._reserve_in_use():
                return journal.write_present(save, like)
        except TooLarge as refusal:
            raise StorageError(str(refusal)) from None

    def _making_room(self, sparing: Journal) -> Iterator[None]:
        """Yields at once, and again each time that another encounter has given up its undo steps."""
        yield
        for entry in reversed(self.entries()):
            journal = self.journal(entry.id)
            with suppress(Unreadable, StorageError):
                if journal.folder.prefix != sparing.folder.prefix and journal.has_steps():
                    with self._reserve_in_use():
                        journal.shed()
                    yield

    @contextmanager
    def _reserve_in_use(self) -> Iterator[None]:
        self._root.remove("reserve")
        self._reserved = False
        try:
            yield
        finally:
            self._reserve()

    def _reserve(self) -> None:
        """As much as fits."""
        size = RESERVE
        while size and not self._reserved:
            with suppress(StorageError):
                self._root.set("reserve", " " * size)
                break
            size //= 2
        self._reserved = True

    def _ids(self) -> list[str]:
        parts = (key.partition("/") for key in sorted(self._all.keys()))
        return [id_ for id_, _, part in parts if part == "head"]

    def _entry(self, id_: str) -> Entry:
        try:
            head = self.journal(id_).head()
        except Unreadable as unreadable:
            return Entry(id=id_, problem=str(unreadable))
        return Entry(**asdict(head.summary), id=id_, saved=head.saved / 1000)
