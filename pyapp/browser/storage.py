"""This module holds the browser's `localStorage` and `sessionStorage`."""

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException

from pyapp.library.storage import Folder, MemoryStorage, Storage, StorageError

_BLOCKED = "This browser blocks storage."


def prefix() -> str:
    """Return what every key starts with. It holds this site's path, since sites on one origin share its storage."""
    return f"segue:{js.location.pathname.rpartition('/')[0]}/:"


def site_storage(name: str) -> Storage:
    """Return this site's part of `localStorage` or `sessionStorage`."""
    return Folder(WebStorage(name), prefix())


def tab_storage() -> Storage:
    """Return the storage that outlasts a reload of this tab, or a stand-in where it is blocked."""
    try:
        site_storage("sessionStorage").get("tab")
    except StorageError:
        return MemoryStorage()
    return site_storage("sessionStorage")


def storage_error(error: JsException) -> StorageError:
    return StorageError("This browser's storage is full." if error.name == "QuotaExceededError" else _BLOCKED)


class WebStorage(Storage):
    def __init__(self, name: str) -> None:
        try:
            self._items = getattr(js, name)
        except JsException:
            self._items = None

    def get(self, key: str) -> str | None:
        value = self._use(lambda items: items.getItem(key))
        return value if isinstance(value, str) else None

    def set(self, key: str, value: str) -> None:
        self._use(lambda items: items.setItem(key, value))

    def remove(self, key: str) -> None:
        self._use(lambda items: items.removeItem(key))

    def keys(self, prefix: str = "") -> list[str]:
        return [key for key in self._use(lambda items: js.Object.keys(items).to_py()) if key.startswith(prefix)]

    def _use(self, use: Callable[[Any], Any]) -> Any:
        if not hasattr(self._items, "getItem"):
            raise StorageError(_BLOCKED)
        try:
            return use(self._items)
        except JsException as error:
            raise storage_error(error) from None
