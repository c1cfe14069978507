"""The library keeps things as text by key, as in a browser's `localStorage`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from attrs import Factory, define, frozen


class StorageError(Exception):
    """Storage is full or blocked."""


class Storage(Protocol):
    """A storage holds text by key. Any method may raise `StorageError`, and a `set` happens wholly or not at all."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, value: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self) -> Iterable[str]: ...


@define
class MemoryStorage:
    """This stands in where storage is blocked."""

    items: dict[str, str] = Factory(dict)

    def get(self, key: str) -> str | None:
        return self.items.get(key)

    def set(self, key: str, value: str) -> None:
        self.items[key] = value

    def remove(self, key: str) -> None:
        self.items.pop(key, None)

    def keys(self) -> list[str]:
        return list(self.items)


@define
class StagedStorage:
    """This storage can hold writes back, and then make all of them or none."""

    _storage: Storage
    _staged: dict[str, str | None] | None = None
    """A key that is staged as None is to be removed."""

    @contextmanager
    def staging(self) -> Iterator[None]:
        staged = self._staged = {}
        try:
            yield
        finally:
            self._staged = None
        undo: list[tuple[str, str | None]] = []
        try:
            for key, value in staged.items():
                before = self.get(key)
                self.set(key, value)
                undo.append((key, before))
        except StorageError:
            for key, before in reversed(undo):
                self.set(key, before)
            raise

    def get(self, key: str) -> str | None:
        return self._staged[key] if self._staged and key in self._staged else self._storage.get(key)

    def set(self, key: str, value: str | None) -> None:
        if self._staged is not None:
            self._staged[key] = value
        elif value is None:
            self._storage.remove(key)
        else:
            self._storage.set(key, value)

    def remove(self, key: str) -> None:
        self.set(key, None)

    def keys(self) -> list[str]:
        values = dict.fromkeys(self._storage.keys(), "") | (self._staged or {})
        return [key for key, value in values.items() if value is not None]


@frozen
class Folder:
    """A folder shows those keys of a storage that begin with a prefix, without the prefix."""

    storage: Storage
    prefix: str

    def get(self, key: str) -> str | None:
        return self.storage.get(self.prefix + key)

    def set(self, key: str, value: str) -> None:
        self.storage.set(self.prefix + key, value)

    def remove(self, key: str) -> None:
        self.storage.remove(self.prefix + key)

    def keys(self) -> list[str]:
        everything = self.storage.keys()
        return [key.removeprefix(self.prefix) for key in everything if key.startswith(self.prefix)]

    def within(self, name: str) -> "Folder":
        return Folder(self.storage, f"{self.prefix}{name}/")

    def contents(self) -> dict[str, str]:
        return {key: value for key in sorted(self.keys()) if (value := self.get(key)) is not None}
