"""The outbox holds writes in `localStorage` until the database has them, so that closing the tab loses none.

A released Segue kept its whole library in `localStorage`. That is read as one more batch of writes, and so is moved
into the database at one stroke, and removed only afterwards.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from pyapp.formats.data import bounded
from pyapp.library.lineage import tag_of
from pyapp.library.storage import REVOCABLE, Changes, Storage, StorageError

_RELEASED = ("encounter/", "party/", "creature/", "setting/", "reserve")


@frozen
class Batch:
    """A batch is the writes of one command. It is made wholly or not at all, and only once."""

    writer: str
    """This names the page that wrote it. The names sort by the time at which the pages were opened."""
    serial: int
    changes: Changes
    expected: Mapping[str, str | None]
    """This has the checksum of what each head and party held before, so that another tab's write is noticed."""
    keys: tuple[str, ...] = ()
    """The outbox holds it under these keys. With none, it is only in memory."""


def checksum(text: str | None) -> str | None:
    return None if text is None else tag_of(text)


def is_guarded(key: str) -> bool:
    return key.startswith("party/") or (key.startswith("encounter/") and key.endswith("/head"))


def id_of_copy(head_checksum: str | None) -> str:
    """Return the id under which a save with that head is kept, if another tab's has taken its place."""
    return f"copy{head_checksum}"


def combined(batches: Sequence[Batch]) -> Batch:
    """Make one batch of several that one page wrote in turn."""
    changes = {key: value for batch in batches for key, value in batch.changes.items()}
    if len(batches) > 1:
        # To take a restore back must not take other work with it.
        changes.pop(REVOCABLE, None)
    expected = {key: value for batch in reversed(batches) for key, value in batch.expected.items()}
    keys = tuple(key for batch in batches for key in batch.keys)
    return evolve(batches[-1], changes=changes, expected=expected, keys=keys if batches[-1].keys else ())


@frozen
class Outbox:
    _storage: Storage

    def put(self, batch: Batch) -> Batch:
        """Keep a batch if there is room, and return it with its key."""
        key = f"outbox/{batch.writer}/{batch.serial:09}"
        with suppress(StorageError):
            self._storage.set(key, bounded.dumps([batch.changes, batch.expected]))
            return evolve(batch, keys=(key,))
        return batch

    def holds(self, batch: Batch) -> bool:
        with suppress(StorageError):
            return bool(batch.keys) and self._storage.get(batch.keys[-1]) is not None
        return False

    def remove(self, batches: Iterable[Batch]) -> None:
        with suppress(StorageError):
            for key in (key for batch in batches for key in batch.keys):
                self._storage.remove(key)

    def left_behind(self) -> list[Batch]:
        """Return what earlier pages wrote, and did not see into the database, oldest first."""
        with suppress(StorageError):
            keys = sorted(self._storage.keys())
            own = (self._batch(key) for key in keys if key.startswith("outbox/"))
            return list(filter(None, [self._released([key for key in keys if key.startswith(_RELEASED)]), *own]))
        return []

    def _batch(self, key: str) -> Batch | None:
        with suppress(ValueError):
            _, writer, serial = key.split("/")
            match json.loads(self._storage.get(key) or ""):
                case [dict(changes), dict(expected)] if all(isinstance(text, str | None) for text in changes.values()):
                    return Batch(writer, int(serial), changes, expected, (key,))
        self._storage.remove(key)
        return None

    def _released(self, keys: Sequence[str]) -> Batch | None:
        if not keys:
            return None
        # Heads are removed first, so steps without one are what an interrupted removal left.
        heads = {key.removesuffix("head") for key in keys if is_guarded(key)}
        wanted = (key for key in keys if not key.startswith("encounter/") or folder_of(key) in heads)
        changes = {key: self._storage.get(key) for key in wanted if key != "reserve"}
        expected = dict.fromkeys(filter(is_guarded, changes))
        heads_first = sorted(keys, key=lambda key: not is_guarded(key))
        return Batch(f"0-{tag_of(changes)}", 1, changes, expected, tuple(heads_first))


def folder_of(key: str) -> str:
    """Return the prefix of the encounter that a key belongs to."""
    return key[: key.find("/", len("encounter/")) + 1]
