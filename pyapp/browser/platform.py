"""This module gives the page the browser's clipboard, downloads and windows."""

import asyncio
from contextlib import suppress
from secrets import token_hex
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from pyapp.browser import second_window
from pyapp.browser.storage import tab_storage
from pyapp.browser.window import NARROW, options, spawn
from pyapp.engine.commands import Refusal
from pyapp.engine.state import at_random
from pyapp.library.storage import StorageError
from pyapp.ui.context import Platform
from pyapp.ui.state import Request

SAVING_SECONDS = 300
"""The browser has this long to save a download. Its memory is then freed, since a backup may be very large."""


class BrowserPlatform(Platform):
    """This is the part of a `Platform` that needs only the browser. `GmPage` adds the rest."""

    def __init__(self) -> None:
        self.address = f"{js.location.origin}{js.location.pathname}"
        self.can_share = hasattr(js.navigator, "share")
        self.chance = at_random
        self.memory = tab_storage()
        self.tab = self.memory.get("tab") or token_hex(4)
        with suppress(StorageError):
            self.memory.set("tab", self.tab)

    @property
    def narrow(self) -> bool:
        return bool(NARROW.matches)

    def copy(self, text: str, intent: str) -> None:
        async def report() -> None:
            self.send(Request(intent, {"copied": writing is not None and await _succeeds(writing)}))

        # Writing begins at once, because a browser allows it only during the click.
        writing = js.navigator.clipboard.writeText(text) if hasattr(js.navigator, "clipboard") else None
        spawn(report())

    def share(self, link: str) -> None:
        spawn(_succeeds(js.navigator.share(options(url=link))))

    def download(self, file_name: str, text: str) -> None:
        link = js.document.createElement("a")
        link.href = js.URL.createObjectURL(js.Blob.new(to_js([text.encode()])))
        link.download = file_name
        link.click()
        asyncio.get_event_loop().call_later(SAVING_SECONDS, js.URL.revokeObjectURL, link.href)

    def open_player_screen(self) -> None:
        address = f"{self.address}#{second_window.FRAGMENT}{self.tab}"
        if not js.window.open(address, f"segue-players-{self.tab}", "popup,width=1280,height=720"):
            raise Refusal("The browser blocked the second window. Allow pop-ups for this page, and try again.")


async def _succeeds(promise: Any) -> bool:
    with suppress(JsException):
        await promise
        return True
    return False
