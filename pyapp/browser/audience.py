"""The players' page: a second window that follows the GM's, or the still picture of a player link."""

import js
from htpy import Node

from pyapp.browser import second_window
from pyapp.browser.window import NARROW, Painter, listen, set_ready
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.player_view.view import PlayerView
from pyapp.formats.links.player import read_payload, read_player
from pyapp.ui.views import player


class Audience:
    def __init__(self) -> None:
        self._painter = Painter(player.frame())
        self._view: PlayerView | None = None
        self._status: Node = None
        self._seat: Node = None
        js.document.title = "Segue: the players' view"
        listen(NARROW, "change", lambda _: self.show(self._view, self._status, self._seat))
        listen(js.window, "hashchange", lambda _: js.location.reload())

    def show(self, view: PlayerView | None, status: Node, seat: Node = None) -> None:
        self._view, self._status, self._seat = view, status, seat
        self._painter.paint(player.player_screen(view, status, seat, narrow=NARROW.matches))
        set_ready()


def show_picture(fragment: str) -> None:
    audience = Audience()
    try:
        audience.show(read_player(fragment), "A still picture: it does not follow the fight.")
    except Refusal as refusal:
        audience.show(None, player.trouble(str(refusal)))


def follow_window(tab: str) -> None:
    def show(payload: str) -> None:
        try:
            audience.show(read_payload(payload), "Following the GM's window")
        except Refusal as refusal:
            audience.show(None, player.trouble(str(refusal)))

    audience = Audience()
    audience.show(None, "Waiting for the GM's window…")
    second_window.receive(tab, show)
