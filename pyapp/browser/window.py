"""This module holds small things that both the GM's page and the players' need of the window."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from typing import Any

import js
from htpy import Node
from pyodide.ffi import create_proxy, to_js
from pyscript.js_modules import page

from pyapp.ui.views.display import Display, Patch
from pyapp.ui.views.screen import Screen, html

NARROW = js.matchMedia("(width < 900px)")

_tasks: set[asyncio.Task[object]] = set()


def listen(target: Any, event: str, listener: Callable[[Any], object]) -> None:
    """Listen to an event for as long as the page lives."""
    target.addEventListener(event, create_proxy(listener))


def spawn(work: Coroutine[Any, Any, object]) -> None:
    task = asyncio.create_task(work)
    # The loop holds its tasks only weakly.
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


def options(**values: Any) -> Any:
    return to_js(values, dict_converter=js.Object.fromEntries)


def fragment() -> str:
    return str(js.location.hash).removeprefix("#")


def say_while_starting(text: str) -> None:
    js.document.getElementById("boot-step").textContent = text


def set_ready() -> None:
    js.document.documentElement.setAttribute("data-ready", "")


class Painter:
    def __init__(self, frame: Node) -> None:
        page.mount(str(html(frame)))
        self._display = Display()
        self._catching_up = False

    def changes(self, screen: Screen) -> list[Patch]:
        found = self._display.patches(screen, page.scrolled)
        if self._display.behind and not self._catching_up:
            self._catching_up = True
            spawn(self._catch_up())
        return found

    def paint(self, screen: Screen) -> None:
        page.show(json.dumps({"patches": self.changes(screen)}))

    async def _catch_up(self) -> None:
        try:
            while self._display.behind:
                await page.painted()
                page.show(json.dumps({"patches": self._display.catch_up()}))
        finally:
            self._catching_up = False
