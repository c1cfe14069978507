"""This module holds the players' page: a second window that follows the GM's, or the still picture of a player link."""

from collections.abc import Callable

import js
from htpy import Node

from pyapp.browser import second_window
from pyapp.browser.window import NARROW, Painter, listen, set_ready
from pyapp.engine.commands import Refusal
from pyapp.engine.player_view.view import PlayerView
from pyapp.formats.links.player import read_payload, read_player
from pyapp.ui.screen_link import Follower, Following
from pyapp.ui.views import player


class PlayerScreen:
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

    def show_read(self, read: Callable[[str], PlayerView], status: Node, text: str) -> None:
        """Show the view that `read` finds in a text, or why it cannot be read."""
        try:
            self.show(read(text), status)
        except Refusal as refusal:
            self.show(None, player.trouble(str(refusal)))


def show_picture(fragment: str) -> None:
    PlayerScreen().show_read(read_player, "A still picture: it does not follow the fight.", fragment)


def follow_window(tab: str) -> None:
    def show(follower: Follower) -> None:
        status = player.beacon(follower.status, on=follower.status is Following.FOLLOWING)
        if follower.payload:
            screen.show_read(read_payload, status, follower.payload)
        else:
            screen.show(None, status)

    screen = PlayerScreen()
    second_window.follow(tab, show)
