"""This module holds the browser's `localStorage` and `sessionStorage`."""

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException

from pyapp.library.storage import Folder, MemoryStorage, Storage, StorageError


def prefix() -> str:
    """Return what every key starts with. It holds this site's path, since sites on one origin share its storage."""
    return f"segue:{js.location.pathname.rpartition('/')[0]}/:"


def tab_storage() -> Storage:
    """Return the storage that outlasts a reload of this tab, or a stand-in where it is blocked."""
    try:
        return Folder(WebStorage("sessionStorage"), prefix())
    except StorageError:
        return MemoryStorage()


class WebStorage:
    def __init__(self, name: str) -> None:
        self._items = _guarded(lambda: getattr(js, name))
        if not hasattr(self._items, "getItem"):
            raise StorageError("This browser blocks storage.")

    def get(self, key: str) -> str | None:
        value = _guarded(lambda: self._items.getItem(key))
        return value if isinstance(value, str) else None

    def set(self, key: str, value: str) -> None:
        _guarded(lambda: self._items.setItem(key, value))

    def remove(self, key: str) -> None:
        _guarded(lambda: self._items.removeItem(key))

    def keys(self) -> list[str]:
        return list(_guarded(lambda: js.Object.keys(self._items).to_py()))


def _guarded(use: Callable[[], Any]) -> Any:
    try:
        return use()
    except JsException as error:
        full = error.name == "QuotaExceededError"
        raise StorageError("This browser's storage is full." if full else "This browser blocks storage.") from None
