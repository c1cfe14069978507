"""The GM's page: the desk, wired to the browser."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import js
from pyodide.ffi import JsException, create_proxy
from pyscript.js_modules import page

from pyapp.browser import second_window
from pyapp.browser.host import BrowserHost
from pyapp.browser.storage import WebStorage, prefix
from pyapp.browser.window import NARROW, Painter, fragment, listen, set_ready, spawn
from pyapp.engine.player_view.view import player_view
from pyapp.engine.state.encounter import Stage
from pyapp.formats.links.player import payload
from pyapp.formats.saves.files import LARGEST
from pyapp.library import Library
from pyapp.library.storage import MemoryStorage, Storage, StorageError
from pyapp.ui.desk import Desk
from pyapp.ui.dispatch import Status, respond
from pyapp.ui.intents.live import hosting, live_command
from pyapp.ui.intents.sharing import link_command
from pyapp.ui.requests import Request, Upload
from pyapp.ui.scene import rehearsal, scene
from pyapp.ui.views.frame import frame

if TYPE_CHECKING:
    from pyapp.live.hosting import Hosting

COMPANY_SETTLES = 0.1
"""Seconds. However many devices come and go at a live table, they cost one paint in this time."""
OTHER_TAB_SETTLES = 0.15
"""Seconds. One save in another tab is several writes."""


class GmPage:
    def __init__(self, is_for_players: Callable[[str], bool]) -> None:
        self._is_for_players = is_for_players
        self._painter = Painter(frame())
        self._host = BrowserHost(self._arrived, self._hosting)
        self._waiting: Request | None = None
        self._due: set[Callable[[], None]] = set()
        self._persisting = False
        self.desk = self._open_desk()
        self.desk.teach(link=link_command(self.desk), live=live_command(self.desk))
        self.watchers: list[Callable[[], None]] = [self._keep_awake, self._ask_to_persist]
        """Called after each change has been painted, so that they never hold it up."""
        self.watchers.append(second_window.Sender(self._host.tab, self.player_payload).update)

    def _open_desk(self) -> Desk:
        try:
            return Desk(self._host, Library(WebStorage("localStorage"), prefix()))
        except StorageError as error:
            desk = Desk(self._host, Library(MemoryStorage(), ""))
            desk.autosave.blocked = str(error)
            return desk

    def start(self) -> None:
        page.connect(create_proxy(self._request), create_proxy(self._files))
        self.tell(Request("resume", {"id": self._host.remembered}))
        self._follow_link()
        listen(js.window, "hashchange", lambda _: self._follow_link())
        listen(js.window, "storage", lambda _: self._soon(self._catch_up, partial(asyncio.sleep, OTHER_TAB_SETTLES)))
        listen(NARROW, "change", lambda _: self.tell(Request("rest")))
        listen(js.document, "visibilitychange", lambda _: self._keep_awake())
        if self._host.was_live:
            spawn(hosting(self.desk).resume())
        set_ready()

    def tell(self, request: Request) -> None:
        """For a request that no click made."""
        response = respond(self.desk, request)
        if response.status is Status.LOADING:
            self._waiting = request
        self._painter.paint(response.screen)
        self._soon(self._after_painting, page.painted)

    def player_payload(self) -> str:
        return payload(player_view(self.desk.session.system, self.desk.session.history))

    def _hosting(self, memory: Storage) -> "Hosting":
        from pyapp.browser.live_gear import browser_gear, keep_ticking
        from pyapp.live.hosting import Hosting

        def repaint() -> None:
            # No request, which would end the preview of a form that the GM is filling in.
            self._painter.paint(scene(self.desk))
            self._soon(self._after_painting, page.painted)

        live = Hosting(
            self.desk,
            browser_gear(),
            memory,
            redraw=lambda: self.tell(Request("rest")),
            redraw_soon=lambda: self._soon(repaint, partial(asyncio.sleep, COMPANY_SETTLES)),
        )
        self.watchers.append(live.refresh)
        keep_ticking(live.tick)
        return live

    def _request(self, text: str) -> str:
        asked = json.loads(text)
        form = asked.get("form")
        form = form if form is None else {key: tuple(values) for key, values in form.items()}
        response = respond(
            self.desk, Request(asked["intent"], asked.get("given", {}), form, asked.get("preview", False))
        )
        self._soon(self._after_painting, page.painted)
        patches = self._painter.changes(response.screen)
        return json.dumps({"patches": patches, "status": response.status, "reply": response.reply})

    def _files(self, intent: str, files: Any) -> None:
        async def read(file: Any) -> Upload:
            too_large = file.size > LARGEST["backup"]
            return Upload(file.name, None if too_large else (await file.arrayBuffer()).to_bytes())

        async def upload(picked: list[Any]) -> None:
            self.tell(Request(intent, {"uploads": [await read(file) for file in picked]}))

        spawn(upload(list(files)))

    def _arrived(self, download: bool) -> None:
        waiting, self._waiting = self._waiting if download else None, None
        self.tell(waiting or Request("rest"))
        if download:
            page.retry()

    def _follow_link(self) -> None:
        found = fragment()
        if self._is_for_players(found):
            js.location.reload()
        elif found:
            # The address bar never holds the secrets of the fight on screen.
            js.history.replaceState(None, "", self._host.address)
            self.tell(Request("follow_link", {"fragment": found}))

    def _catch_up(self) -> None:
        self.tell(Request("other_tab"))

    def _soon(self, work: Callable[[], None], when: Callable[[], Awaitable[object]]) -> None:
        """Once, however often it is asked for meanwhile."""

        async def wait() -> None:
            await when()
            self._due.discard(work)
            work()

        if work not in self._due:
            self._due.add(work)
            spawn(wait())

    def _after_painting(self) -> None:
        for watcher in self.watchers:
            watcher()
        self._soon(self._rehearse, page.idle)

    def _rehearse(self) -> None:
        if not self.desk.at_home:
            self._painter.rehearse(rehearsal(self.desk))

    def _keep_awake(self) -> None:
        fighting = not self.desk.at_home and self.desk.session.encounter.stage is Stage.RUNNING
        page.keepAwake(fighting)

    def _ask_to_persist(self) -> None:
        """Not before there is something to keep, since some browsers ask the user."""
        if self.desk.session.encounter.creatures and not self._persisting:
            self._persisting = True
            with suppress(AttributeError, JsException):
                js.navigator.storage.persist()
