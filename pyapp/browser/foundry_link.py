"""This module carries the link's messages to and from the window that opened or framed this page."""

from collections.abc import Callable

import js
from pyodide.ffi import create_proxy
from pyscript.js_modules import page

from pyapp.browser.window import listen
from pyapp.foundry.link import Link
from pyapp.ui.context import Context
from pyapp.ui.foundry_page import LinkedPage
from pyapp.ui.state import PageState

CALL_MS = 1000


def connect(state: Callable[[], PageState], context: Context, repaint: Callable[[], None]) -> Link:
    def press() -> None:
        # The button itself is pressed, since that applies whatever the GM has typed first.
        js.document.querySelector("#go button").click()

    linked = LinkedPage(state, context, press, repaint)
    link = Link(linked, page.tellHost, context.library.folder("foundry"), context.platform.memory)
    js.setInterval(create_proxy(link.tick), CALL_MS)
    listen(js.window, "pagehide", lambda _: link.leave())
    return link
