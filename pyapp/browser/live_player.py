"""This module holds the page of a player who has opened a live link."""

import json

import js
from attrs import evolve
from markupsafe import Markup
from pyodide.ffi import create_proxy, to_js
from pyscript.js_modules import page

from pyapp.browser.live_platform import browser_platform, keep_ticking
from pyapp.browser.player_screen import PlayerScreen
from pyapp.browser.storage import tab_storage
from pyapp.browser.window import spawn
from pyapp.engine.commands import Refusal
from pyapp.engine.state import Stage
from pyapp.formats.links.invitation import Invitation, read_live
from pyapp.live.phone import ConnectionStatus, Phone, device_key
from pyapp.live.platform import LivePlatform
from pyapp.ui.views import player, seat
from pyapp.ui.views.screen import html
from pyapp.ui.views.seat import Cue

BUZZES = {Cue.NEXT: [120], Cue.UP: [250, 100, 250]}
"""Each pattern is the milliseconds for which the phone vibrates, pauses and vibrates again."""


def join(fragment: str) -> None:
    screen = PlayerScreen()
    try:
        spawn(PlayerPage(screen).start(browser_platform(), read_live(fragment)))
    except Refusal as refusal:
        screen.show(None, player.trouble(str(refusal)))


class PlayerPage:
    _phone: Phone

    def __init__(self, screen: PlayerScreen) -> None:
        self._screen = screen
        self._drawn: object = None
        self._buzzed: object = None

    async def start(self, platform: LivePlatform, invitation: Invitation) -> None:
        self._phone = Phone(platform, invitation, await device_key(platform, invitation), tab_storage(), self._draw)
        page.connect(create_proxy(self._request), create_proxy(lambda *files: None))
        self._phone.tick()
        keep_ticking(self._phone.tick)

    def _request(self, text: str) -> str:
        match json.loads(text):
            case {"intent": "claim", "given": {"character": character}}:
                self._phone.claim(character)
            case {"intent": "act", "given": {"move": move}, "preview": typing, "form": form}:
                take = self._phone.note_typing if typing else self._phone.act
                take(move, {key: "".join(values) for key, values in (form or {}).items()})
        self._draw()
        # Not "done", which would empty a form that the GM's page may yet refuse.
        return json.dumps({"patches": [], "status": "sent", "reply": ""})

    def _draw(self) -> None:
        view, phone_state = self._phone.view, self._phone.phone_state()
        page.keepAwake(view is not None and view.stage is Stage.RUNNING)
        if (view, phone_state) == self._drawn:
            return
        self._drawn = view, phone_state
        # The seat shows the character's own results, so the screen above it does not repeat them.
        rest = view and evolve(view, results=tuple(each for each in view.results if each not in phone_state.results))
        self._screen.show(rest, seat.status_badge(phone_state.status), Markup(html(seat.seat_panel(view, phone_state))))
        cue, words = seat.cue(view, phone_state)
        # A gap in the connection is no reason to buzz again.
        occasion = words, view and view.round, cue is Cue.UP and view and view.clock
        if phone_state.status is ConnectionStatus.LIVE and occasion != self._buzzed:
            self._buzzed = occasion
            if cue in BUZZES and hasattr(js.navigator, "vibrate"):
                js.navigator.vibrate(to_js(BUZZES[cue]))
