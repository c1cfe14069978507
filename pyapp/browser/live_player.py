"""The page of a player who has opened a live link."""

import json
from contextlib import suppress

import js
from markupsafe import Markup
from pyodide.ffi import create_proxy, to_js
from pyscript.js_modules import page

from pyapp.browser.audience import Audience
from pyapp.browser.live_gear import browser_gear, keep_ticking
from pyapp.browser.storage import WebStorage, prefix
from pyapp.browser.window import spawn
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.state.encounter import Stage
from pyapp.formats.links.invitation import Invitation, read_live
from pyapp.library.storage import Folder, MemoryStorage, Storage, StorageError
from pyapp.live.gear import Gear
from pyapp.live.phone import Phone, device_key
from pyapp.ui.views import player, seat
from pyapp.ui.views.screen import html
from pyapp.ui.views.seat import Cue, Link

BUZZES = {Cue.NEXT: [120], Cue.UP: [250, 100, 250]}
"""Milliseconds on, off and on."""


def join(fragment: str) -> None:
    audience = Audience()
    try:
        spawn(PlayerPage(audience).start(browser_gear(), read_live(fragment)))
    except Refusal as refusal:
        audience.show(None, player.trouble(str(refusal)))


class PlayerPage:
    _phone: Phone

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._drawn: object = None
        self._buzzed: object = None

    async def start(self, gear: Gear, invitation: Invitation) -> None:
        storage: Storage = MemoryStorage()
        with suppress(StorageError):
            storage = Folder(WebStorage("sessionStorage"), prefix())
        self._phone = Phone(gear, invitation, await device_key(gear), storage, self._draw)
        page.connect(create_proxy(self._request), create_proxy(lambda *files: None))
        self._phone.tick()
        keep_ticking(self._phone.tick)

    def _request(self, text: str) -> str:
        match json.loads(text):
            case {"intent": "claim", "given": {"character": character}}:
                self._phone.claim(character)
            case {"intent": "act", "given": {"move": move}, "preview": False, "form": form}:
                self._phone.act(move, {key: "".join(values) for key, values in (form or {}).items()})
        self._draw()
        # Not "done", which would empty a form that the GM's page may yet refuse.
        return json.dumps({"patches": [], "status": "sent", "reply": ""})

    def _draw(self) -> None:
        view, outlook = self._phone.view, self._phone.outlook()
        page.keepAwake(view is not None and view.stage is Stage.RUNNING)
        if (view, outlook) == self._drawn:
            return
        self._drawn = view, outlook
        self._audience.show(view, seat.status(outlook.link), Markup(html(seat.seat_panel(view, outlook))))
        cue, words = seat.cue(view, outlook)
        # A gap in the connection is no reason to buzz again.
        occasion = words, view and view.round, cue is Cue.UP and view and view.clock
        if outlook.link is Link.LIVE and occasion != self._buzzed:
            self._buzzed = occasion
            if cue in BUZZES and hasattr(js.navigator, "vibrate"):
                js.navigator.vibrate(to_js(BUZZES[cue]))
