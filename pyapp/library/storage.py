"""Where the library keeps things: text by key, as in a browser's `localStorage`."""

from collections.abc import Iterable
from typing import Protocol

from attrs import Factory, define, frozen


class StorageError(Exception):
    """Storage is full or blocked."""


class Storage(Protocol):
    """Any method may raise `StorageError`. A `set` happens wholly or not at all."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, value: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self) -> Iterable[str]: ...


@define
class MemoryStorage:
    """For a page whose storage is blocked. `room` is the most characters that it takes, keys included."""

    items: dict[str, str] = Factory(dict)
    room: int | None = None

    @property
    def size(self) -> int:
        return sum(len(key) + len(value) for key, value in self.items.items())

    def get(self, key: str) -> str | None:
        return self.items.get(key)

    def set(self, key: str, value: str) -> None:
        growth = len(value) - len(self.items[key]) if key in self.items else len(key) + len(value)
        if self.room is not None and growth > 0 and self.size + growth > self.room:
            raise StorageError("Storage is full.")
        self.items[key] = value

    def remove(self, key: str) -> None:
        self.items.pop(key, None)

    def keys(self) -> list[str]:
        return list(self.items)


@frozen
class Folder:
    """The keys of a storage that begin with a prefix, without it."""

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
