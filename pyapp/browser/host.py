"""The browser as the desk's `Host`."""

from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from typing import TYPE_CHECKING

import js
from pyodide.ffi import JsException, to_js

from pyapp.browser import second_window
from pyapp.browser.storage import WebStorage, prefix
from pyapp.browser.window import NARROW, options, spawn
from pyapp.library.storage import Folder, MemoryStorage, Storage, StorageError
from pyapp.live import RECORD

if TYPE_CHECKING:
    from pyapp.live.hosting import Hosting


class BrowserHost:
    """`changed` is called when something that the desk waited for has come, with whether it was a download."""

    def __init__(self, changed: Callable[[bool], None], hosting: Callable[[Storage], "Hosting"]) -> None:
        self._changed, self._hosting = changed, hosting
        storage: Storage = MemoryStorage()
        with suppress(StorageError):
            storage = WebStorage("sessionStorage")
        self._memory = Folder(storage, prefix())
        self.tab = self._memory.get("tab") or token_hex(4)
        self._note("tab", self.tab)

    @property
    def address(self) -> str:
        return f"{js.location.origin}{js.location.pathname}"

    @property
    def narrow(self) -> bool:
        return bool(NARROW.matches)

    @property
    def can_share(self) -> bool:
        return hasattr(js.navigator, "share")

    @property
    def remembered(self) -> str | None:
        return self._memory.get("open")

    @property
    def was_live(self) -> bool:
        return self._memory.get(RECORD) is not None

    def hosting(self) -> "Hosting":
        return self._hosting(self._memory)

    def remember(self, encounter_id: str) -> None:
        self._note("open", encounter_id)

    def _note(self, key: str, value: str) -> None:
        with suppress(StorageError):
            self._memory.set(key, value)

    def copy(self, text: str, done: Callable[[bool], None]) -> None:
        async def wait() -> None:
            try:
                await writing
            except JsException:
                done(False)
            else:
                done(True)
            self._changed(False)

        if not hasattr(js.navigator, "clipboard"):
            done(False)
            return
        # Begun at once, because a browser allows it only during the click.
        writing = js.navigator.clipboard.writeText(text)
        spawn(wait())

    def share(self, link: str) -> None:
        async def wait() -> None:
            with suppress(JsException):  # The sheet was closed.
                await sharing

        sharing = js.navigator.share(options(url=link))
        spawn(wait())

    def download(self, file_name: str, text: str) -> None:
        link = js.document.createElement("a")
        link.href = js.URL.createObjectURL(js.Blob.new(to_js([text.encode()])))
        link.download = file_name
        link.click()

    def fetch(self, path: str, done: Callable[[str | None], None]) -> None:
        async def download() -> None:
            text = None
            with suppress(JsException):
                response = await js.fetch(path)
                text = await response.text() if response.ok else None
            done(text)
            self._changed(True)

        spawn(download())

    def open_player_screen(self) -> bool:
        address = f"{self.address}#{second_window.FRAGMENT}{self.tab}"
        return bool(js.window.open(address, f"segue-players-{self.tab}", "popup,width=1280,height=720"))
