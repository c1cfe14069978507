"""The library keeps things as text by key."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from typing import Protocol

from attrs import Factory, define, frozen

Changes = Mapping[str, str | None]
"""This gives the new text of each key, or None for a key that is to be removed."""

REVOCABLE = "revocable"
"""Nothing is stored under this key. Changes that remove it may be taken back whole, if they prove too large to keep."""


class StorageError(Exception):
    """Storage is full or blocked."""


class Storage(Protocol):
    """A storage holds text by key. Any method may raise `StorageError`, and reading may raise `Loading`."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, value: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self, prefix: str = "") -> Iterable[str]:
        """List the keys that begin with a prefix. The steps of an encounter are listed only after `require`."""

    def require(self, prefix: str) -> None:
        """Raise `Loading` until every key that begins with a prefix can be listed and read."""
        return

    def apply(self, changes: Changes) -> None:
        """Make all of the changes, or none."""
        made: dict[str, str | None] = {}
        try:
            # What is removed makes room for the rest.
            for key, value in sorted(changes.items(), key=lambda change: change[1] is not None):
                before = self.get(key)
                _put(self, key, value)
                made[key] = before
        except StorageError:
            for key, before in reversed(made.items()):
                _put(self, key, before)
            raise


def _put(storage: Storage, key: str, value: str | None) -> None:
    if value is None:
        storage.remove(key)
    else:
        storage.set(key, value)


def keys_after(changes: Changes, keys: Iterable[str], prefix: str) -> Iterator[str]:
    """List the keys that there will be under a prefix, once the changes are made."""
    changed = (key for key, value in changes.items() if value is not None and key.startswith(prefix))
    return chain((key for key in keys if key not in changes), changed)


@define
class MemoryStorage(Storage):
    """This stands in where storage is blocked."""

    items: dict[str, str] = Factory(dict)

    def get(self, key: str) -> str | None:
        return self.items.get(key)

    def set(self, key: str, value: str) -> None:
        self.items[key] = value

    def remove(self, key: str) -> None:
        self.items.pop(key, None)

    def keys(self, prefix: str = "") -> list[str]:
        return [key for key in self.items if key.startswith(prefix)]


@define
class StagedStorage(Storage):
    """This storage can hold writes back, and then make all of them or none."""

    _storage: Storage
    _staged: dict[str, str | None] | None = None

    @contextmanager
    def staging(self) -> Iterator[None]:
        outer = self._staged
        staged = self._staged = dict(outer or {})
        try:
            yield
        finally:
            self._staged = outer
        if staged:
            self.apply(staged)

    def get(self, key: str) -> str | None:
        return self._staged[key] if self._staged and key in self._staged else self._storage.get(key)

    def set(self, key: str, value: str) -> None:
        self.apply({key: value})

    def remove(self, key: str) -> None:
        self.apply({key: None})

    def apply(self, changes: Changes) -> None:
        if self._staged is None:
            self._storage.apply(changes)
        else:
            self._staged.update(changes)

    def keys(self, prefix: str = "") -> Iterable[str]:
        keys = self._storage.keys(prefix)
        return keys_after(self._staged, keys, prefix) if self._staged else keys

    def require(self, prefix: str) -> None:
        self._storage.require(prefix)


@frozen
class Folder(Storage):
    """A folder shows those keys of a storage that begin with a prefix, without the prefix."""

    storage: Storage
    prefix: str

    def get(self, key: str) -> str | None:
        return self.storage.get(self.prefix + key)

    def set(self, key: str, value: str) -> None:
        self.storage.set(self.prefix + key, value)

    def remove(self, key: str) -> None:
        self.storage.remove(self.prefix + key)

    def apply(self, changes: Changes) -> None:
        self.storage.apply({self.prefix + key: value for key, value in changes.items()})

    def keys(self, prefix: str = "") -> list[str]:
        return [key.removeprefix(self.prefix) for key in self.storage.keys(self.prefix + prefix)]

    def first_keys(self, most: int) -> list[str]:
        """List some of the keys, and never go through thousands to do so."""
        return [key.removeprefix(self.prefix) for key in islice(self.storage.keys(self.prefix), most)]

    def require(self, prefix: str = "") -> None:
        self.storage.require(self.prefix + prefix)

    def within(self, name: str) -> "Folder":
        return Folder(self.storage, f"{self.prefix}{name}/")

    def contents(self) -> dict[str, str]:
        self.require()
        return {key: value for key in sorted(self.keys()) if (value := self.get(key)) is not None}
