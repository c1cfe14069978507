"""This module finds the encounters in storage, tells where each came from, and makes room."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from json import dumps
from secrets import token_hex

from attrs import asdict, frozen

from pyapp.engine.state import Encounter
from pyapp.formats.data.unreadable import TooLarge, Unreadable
from pyapp.formats.links import abridged
from pyapp.formats.saves import Save, snapshot
from pyapp.library.journal import EncounterSummary, Head, Journal
from pyapp.library.storage import Folder, StorageError

RESERVE = 65_536
"""This many characters are held back, since giving up undo steps takes some room before it frees any."""


@frozen(kw_only=True)
class SavedEncounter(EncounterSummary):
    id: str
    saved: float = 0
    """It was saved at this time, in seconds since 1970."""
    problem: str = ""
    """This says why the encounter cannot be read, if it cannot."""


def new_id() -> str:
    return token_hex(6)


def fingerprint(source: object) -> str:
    """Return the storage key which records that an encounter came from this source, or once was it."""
    return f"from/{sha256(dumps(source, sort_keys=True).encode()).hexdigest()[:20]}"


class Encounters:
    def __init__(self, root: Folder) -> None:
        self._root = root
        self._all = root.within("encounter")
        self._reserved = False

    def journal(self, id_: str) -> Journal:
        return Journal(self._all.within(id_))

    def entries(self) -> list[SavedEncounter]:
        """List the encounters, newest first."""
        return sorted(map(self._entry, self._ids()), key=lambda entry: -entry.saved)

    def readable(self, id_: str) -> Save | None:
        try:
            return self.journal(id_).read()
        except Unreadable:
            return None

    def with_fingerprint(self, fingerprints: Iterable[str]) -> list[str]:
        keys = set(self._all.keys())
        return [id_ for key in fingerprints for id_ in self._ids() if f"{id_}/{key}" in keys]

    def add_fingerprints(self, id_: str, fingerprints: Iterable[str]) -> None:
        # Without them it is still found for as long as it is unchanged.
        with suppress(StorageError):
            for key in fingerprints:
                self._all.set(f"{id_}/{key}", "")

    def identical(self, encounter: Encounter, *, whole: bool) -> str | None:
        """Find the id of an encounter that equals this one, either whole or in as much as a link holds."""
        seen = snapshot.write if whole else abridged.abridge
        summary = asdict(EncounterSummary.of(encounter))
        for entry in self.entries():
            save = self.readable(entry.id) if summary.items() <= asdict(entry).items() else None
            if save and seen(save.history.present.encounter) == seen(encounter):
                return entry.id
        return None

    def write(self, journal: Journal, save: Save, like: Head | None = None) -> None:
        """Write a save. Where room is short, the undo steps of the oldest encounters go first, and its own last."""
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
        """Yield at once, and again each time that another encounter has given up its undo steps."""
        yield
        for entry in reversed(self.entries()):
            journal = self.journal(entry.id)
            with suppress(Unreadable, StorageError):
                if journal.folder.prefix != sparing.folder.prefix and len(journal.head().steps) > 1:
                    with self._reserve_in_use():
                        journal.drop_undo_steps()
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
        """Hold back as much of the reserve as fits."""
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

    def _entry(self, id_: str) -> SavedEncounter:
        try:
            head = self.journal(id_).head()
        except Unreadable as unreadable:
            return SavedEncounter(id=id_, problem=str(unreadable))
        return SavedEncounter(**asdict(head.summary), id=id_, saved=head.saved / 1000)
