"""A mirror lets intents use IndexedDB without waiting for it.

Small things are all in memory: heads, parties, settings and the names of creatures. The steps of an encounter, the
text of a creature and the pages of a collection are read on first use, through `Loading`. A write goes to the outbox at
once, and to the database when `sync` is next called.
"""

import json
import time
from asyncio import Lock
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, groupby
from secrets import token_hex
from typing import Protocol

from attrs import frozen

from pyapp.library.conflicts import settled
from pyapp.library.outbox import Batch, Outbox, checksum, combined, folder_of, id_of_copy, is_guarded
from pyapp.library.storage import REVOCABLE, Changes, Storage, StorageError, keys_after
from pyapp.loading import Loading

REVISION = "revision"
"""Every commit writes this key anew, and fails if another tab has written it since it was read."""
APPLIED = "applied"
"""This key has the serial number of the last batch of each recent writer, so that no batch is applied twice."""
WRITERS_KEPT = 50


@frozen
class Reading:
    items: Mapping[str, str]
    """These are all the small keys, and the large ones under `prefixes`."""
    prefixes: Sequence[str]
    creatures: Sequence[str]
    """These are the keys of all the creatures."""


class Database(Protocol):
    """Each of these methods is one transaction, and may raise `StorageError`."""

    async def read(self, prefixes: Sequence[str]) -> Reading: ...

    async def commit(self, revision: str | None, small: Changes, large: Changes) -> bool:
        """Make the changes, and return True, if the database still has that revision."""


def loaded_with(key: str) -> str | None:
    """Return the prefix that has to be read for a key, or None for a small key."""
    if key.startswith("encounter/"):
        return None if key.endswith("/head") or "/from/" in key else folder_of(key)
    is_page = key.startswith("pages/") and not key.endswith("/head")
    return key if is_page or key.startswith("creature/") else None


def _collection_of(key: str) -> str:
    """Return the prefix of all the pages of the collection that a key belongs to."""
    return key[: key.rfind("/") + 1]


def _top(key: str) -> str:
    return key.partition("/")[0]


class Mirror(Storage):
    def __init__(self, database: Database, outbox: Storage) -> None:
        self.problem = ""
        """This says why the last `sync` failed, if it did."""
        self.was_cleared = False
        """The database has been emptied under this tab. Whoever tells the GM sets this back."""
        self.has_loaded = False
        """A wait for `Loading` has ended. Whoever sends the request again sets this back."""
        self.turned_away = False
        """A collection or a restore has been taken back for lack of room. Whoever tells the GM sets this back."""
        self._database, self._outbox = database, Outbox(outbox)
        self._stored: dict[str, str] = {}
        self._folders: defaultdict[str, dict[str, None]] = defaultdict(dict)
        """These are the keys of `_stored` and of the unread creatures, by the folder at the top."""
        self._unread_encounters: set[str] = set()
        self._unread_creatures: set[str] = set()
        self._unread_pages: set[str] = set()
        self._wanted: set[str] = set()
        self._read_failed = False
        self._writer, self._serial = f"{time.time_ns() // 1_000_000}-{token_hex(4)}", 0
        self._batches = self._outbox.left_behind()
        self._changes: dict[str, str | None] = {}
        """These are the changes of all the batches, which the database does not have yet."""
        self._set_batches(self._batches)
        self._lock = Lock()

    @property
    def is_waiting(self) -> bool:
        """Tell whether something has raised `Loading`, and waits for `sync`."""
        return bool(self._wanted)

    @property
    def has_writes(self) -> bool:
        return bool(self._batches)

    @property
    def at_risk(self) -> bool:
        """Tell whether closing the tab now would lose a write."""
        return bool(self._batches) and not self._outbox.holds(self._batches[-1])

    def get(self, key: str) -> str | None:
        if key in self._changes:
            return self._changes[key]
        prefix = None if key in self._stored else loaded_with(key)
        if prefix and (
            prefix in self._unread_encounters or prefix in self._unread_creatures or prefix in self._unread_pages
        ):
            self._wait_for(prefix)
        return self._stored.get(key)

    def keys(self, prefix: str = "") -> Iterable[str]:
        folders = [self._folders[_top(prefix)]] if "/" in prefix else self._folders.values()
        keys = (key for key in chain(*folders) if key.startswith(prefix))
        return keys_after(self._changes, keys, prefix) if self._changes else keys

    def require(self, prefix: str) -> None:
        creatures = self._unread_creatures if _top(prefix) in ("creature", "") else ()
        if any(key.startswith(prefix) for key in chain(self._unread_encounters, creatures, self._unread_pages)):
            self._wait_for(prefix)

    def set(self, key: str, value: str) -> None:
        self.apply({key: value})

    def remove(self, key: str) -> None:
        self.apply({key: None})

    def apply(self, changes: Changes) -> None:
        expected = {key: checksum(self.get(key)) for key in changes if is_guarded(key)}
        batch = Batch(self._writer, self._serial + 1, dict(changes), expected)
        # A batch builds on the one before, so the outbox must not have it without that one.
        if not self._batches or self._batches[-1].keys:
            batch = self._outbox.put(batch)
        # Where there is no database at all, the library lives in memory. A full one is not given more to hold.
        if self.problem and not self._read_failed and not batch.keys and any(changes.values()):
            raise StorageError(self.problem)
        self._serial += 1
        self._batches.append(batch)
        self._changes.update(changes)

    async def sync(self, reread: Sequence[str] | None = None) -> bool:
        """Read what is waited for, and write what is pending. Tell whether something else has changed the database.

        Given `reread`, the small keys and the large ones under those prefixes are read again in any case.
        """
        changed = False
        async with self._lock:
            try:
                if reread is not None or self._wanted or self._read_failed:
                    changed = await self._read(reread or ())
                while self._batches and not await self._commit_what_fits():
                    changed = await self._read(reread or ()) or changed
                self.problem = ""
            except StorageError as error:
                self.problem = str(error)
        return changed or self.turned_away

    def _wait_for(self, prefix: str) -> None:
        if self._read_failed:
            raise StorageError(self.problem)
        self._wanted.add(prefix)
        raise Loading

    async def _read(self, prefixes: Sequence[str]) -> bool:
        wanted = frozenset(self._wanted)
        written = {folder_of(key) for key in self._changes if key.startswith("encounter/")}
        heads = (head for batch in self._batches if batch.writer != self._writer for head in batch.expected.values())
        written |= {f"encounter/{id_of_copy(head)}/" for head in heads}
        try:
            reading = await self._database.read(sorted({*prefixes, *wanted, *written}))
        except StorageError:
            self._read_failed = True
            raise
        finally:
            self._wanted -= wanted
            self.has_loaded |= bool(wanted)
        self._read_failed = False
        before, fresh = self._stored, tuple(reading.prefixes)
        self._take(reading)
        self.was_cleared |= REVISION in before and REVISION not in self._stored
        self._rebase(before)
        compared = (key for key in before if key.startswith(fresh) or not loaded_with(key))
        return any(before.get(key) != self._stored.get(key) for key in (REVISION, *compared))

    def _take(self, reading: Reading) -> None:
        """Take what was read, and keep the large texts in memory that cannot have changed."""
        before, items, fresh = self._stored, reading.items, tuple(reading.prefixes)
        folders = {folder_of(key) for key in items if key.startswith("encounter/") and key.endswith("/head")}
        unchanged = {
            each for each in folders - self._unread_encounters if before.get(f"{each}head") == items[f"{each}head"]
        }
        # A page never changes, and the head of its folder lists it.
        lists = (key for key in items if key.startswith("pages/") and key.endswith("/head"))
        pages = {_collection_of(key) + page for key in lists for page in items[key].split()}
        same_revision = before.get(REVISION) == items.get(REVISION)
        kept = {
            key: text
            for key, text in before.items()
            if (prefix := loaded_with(key))
            and (same_revision or prefix in unchanged or key in pages)
            and not key.startswith(fresh)
        }
        self._stored = kept | dict(items)
        self._unread_encounters = {each for each in folders - unchanged if not each.startswith(fresh)}
        self._unread_creatures = {*reading.creatures} - self._stored.keys()
        self._unread_pages = {key for key in pages - self._stored.keys() if not key.startswith(fresh)}
        self._folders = defaultdict(dict, creature=dict.fromkeys(reading.creatures))
        for key in self._stored:
            self._folders[_top(key)][key] = None

    def _rebase(self, before: Mapping[str, str]) -> None:
        """Drop the batches that the database has already, and settle the others' conflicts with it."""
        applied = self._applied()
        done = [batch for batch in self._batches if batch.serial <= applied.get(batch.writer, 0)]
        self._outbox.remove(done)
        known = dict[str, str | None](before)
        for batch in done:
            if batch.writer == self._writer:
                known.update(batch.changes)
        left = (batch for batch in self._batches if batch.serial > applied.get(batch.writer, 0))
        batches, current = [], dict[str, str | None](self._stored)
        for _, own in groupby(left, key=lambda batch: batch.writer):
            batches.append(settled(combined(list(own)), known, current))
            current.update(batches[-1].changes)
        self._set_batches(batches)

    async def _commit_what_fits(self) -> bool:
        """Give up a collection or a restore that the database refuses, which would hold every later write up."""
        try:
            return await self._commit()
        except StorageError:
            refused = [batch for batch in self._batches if _is_import(batch.changes) or self._is_revocable(batch)]
            if not refused:
                raise
        self._outbox.remove(refused)
        self._set_batches([batch for batch in self._batches if batch not in refused])
        self.turned_away = True
        return not self._batches or await self._commit()

    def _is_revocable(self, batch: Batch) -> bool:
        """Tell whether a batch is a restore that the outbox had no room for either, and that no fight has built on."""
        if REVOCABLE not in batch.changes or batch.keys:
            return False
        later = self._batches[self._batches.index(batch) + 1 :]
        return all(batch.expected.keys().isdisjoint(each.expected) for each in later)

    async def _commit(self) -> bool:
        batches, changes = list(self._batches), dict(self._changes)
        applied = self._applied() | {batch.writer: batch.serial for batch in batches}
        writers = dict.fromkeys([*(batch.writer for batch in batches), *applied])
        notes = json.dumps({writer: applied[writer] for writer in list(writers)[:WRITERS_KEPT]})
        try:
            if not await self._write(changes | {REVISION: token_hex(8), APPLIED: notes}):
                return False
        except StorageError:
            # A full database still takes removals, and they make room for the next try.
            if erased := _erased(changes):
                await self._write(erased)
            raise
        self._outbox.remove(batches)
        self._set_batches(self._batches[len(batches) :])
        return True

    async def _write(self, changes: Changes) -> bool:
        large = {key: text for key, text in changes.items() if loaded_with(key)}
        small = {key: text for key, text in changes.items() if key not in large}
        if not await self._database.commit(self._stored.get(REVISION), small, large):
            return False
        self._unread_creatures.difference_update(large)
        self._unread_pages.difference_update(large)
        for key, text in changes.items():
            if text is None:
                self._stored.pop(key, None)
                self._folders[_top(key)].pop(key, None)
            else:
                self._stored[key], self._folders[_top(key)][key] = text, None
        return True

    def _set_batches(self, batches: list[Batch]) -> None:
        self._batches = batches
        self._changes = {key: text for batch in batches for key, text in batch.changes.items()}

    def _applied(self) -> dict[str, int]:
        with suppress(ValueError, TypeError, AttributeError):
            return {writer: int(serial) for writer, serial in json.loads(self._stored.get(APPLIED, "{}")).items()}
        return {}


def _is_import(changes: Changes) -> bool:
    has_pages = any(text and key.startswith("pages/") for key, text in changes.items())
    return has_pages and not any(map(is_guarded, changes))


def _erased(changes: Changes) -> Changes:
    """Pick the removals that need no other change: those of whole encounters, and of what was recently deleted."""
    removed = {key for key, text in changes.items() if text is None}
    encounters = (key for key in removed if key.startswith("encounter/") and f"{folder_of(key)}head" in removed)
    return dict.fromkeys([*encounters, *(key for key in removed if key.startswith(("creature/", "pages/")))])
