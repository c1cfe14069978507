"""The browser's `localStorage` and `sessionStorage`."""

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException

from pyapp.library.storage import StorageError


def prefix() -> str:
    """Sites on one origin share its storage, so every key starts with the path of this one."""
    return f"segue:{js.location.pathname.rpartition('/')[0]}/:"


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
