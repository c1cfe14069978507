"""A storage that can fill up, as a browser's does."""

from attrs import define

from pyapp.library.storage import MemoryStorage, StorageError


@define
class LimitedStorage(MemoryStorage):
    room: int | None = None
    """It takes at most this many characters, keys included."""

    @property
    def size(self):
        return sum(len(key) + len(value) for key, value in self.items.items())

    def set(self, key, value):
        growth = len(value) - len(self.items[key]) if key in self.items else len(key) + len(value)
        if self.room is not None and growth > 0 and self.size + growth > self.room:
            raise StorageError("Storage is full.")
        super().set(key, value)
