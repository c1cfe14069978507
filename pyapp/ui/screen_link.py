"""The GM's pages and the player screens of one browser talk on one channel. Of a fight, only its player view travels.

A screen follows one page. When that has gone it takes up a page of the same tab, a page that has the same encounter
open, or a page that has just been opened. It never turns to a tab in which the GM has been preparing something else.
"""

from collections.abc import Callable
from enum import StrEnum
from secrets import token_hex

Message = list[str]
Post = Callable[[Message], None]

MOST_UNANSWERED = 5
"""A page that leaves this many pings in a row unanswered has crashed or is frozen."""


class Following(StrEnum):
    WAITING = "Waiting for the GM's window…"
    FOLLOWING = "Following the GM's window"
    GONE = "The GM's window has gone. Waiting for it…"


class Leader:
    """A leader is the GM's end. It works out no view until a screen follows it."""

    def __init__(self, post: Post, tab: str, fight: Callable[[], str], payload: Callable[[], str]) -> None:
        self._post, self._tab, self._fight, self._payload = post, tab, fight, payload
        # A duplicated tab has the id of the first, so each page has one of its own as well.
        self._page = token_hex(4)
        self._sent: Message | None = None
        post(["opened", self._page, tab])

    def hear(self, message: Message) -> None:
        match message:
            case ["seek"]:
                self._post(["here", self._page, self._tab, self._fight()])
            case ["follow", self._page]:
                self._sent = []
                self.update()
            case ["ping", self._page]:
                self._post(["pong", self._page])

    def update(self) -> None:
        if self._sent is not None and (view := ["view", self._page, self._fight(), self._payload()]) != self._sent:
            self._sent = view
            self._post(view)

    def leave(self) -> None:
        self._post(["gone", self._page])


class Follower:
    """A follower is the screen's end. It calls `changed` when its `status`, its `payload` or its `tab` has."""

    def __init__(self, post: Post, tab: str, changed: Callable[[], None]) -> None:
        self._post, self._changed = post, changed
        self.tab = self._own_tab = tab
        self.status, self.payload = Following.WAITING, ""
        self._page = self._fight = ""
        self._unanswered = 0

    def tick(self) -> None:
        """Call this about once a second. The screen asks, as a browser slows the timers of a tab out of sight."""
        if self._page and self._unanswered >= MOST_UNANSWERED:
            self._lose()
        self._unanswered += 1
        self._post(["ping", self._page] if self._page else ["seek"])

    def hear(self, message: Message) -> None:
        match message:
            case ["opened", page, tab] if not self._page or tab == self._own_tab != self.tab:
                self._follow(page, tab)
            case ["here", page, tab, fight] if not self._page and (tab == self.tab or "" != fight == self._fight):
                self._follow(page, tab)
            case ["view", self._page, fight, payload]:
                self.status, self._fight, self.payload = Following.FOLLOWING, fight, payload
                self._changed()
            case ["pong", self._page]:
                self._unanswered = 0
            case ["gone", self._page]:
                self._lose()

    def _follow(self, page: str, tab: str) -> None:
        self._page, self.tab, self._unanswered = page, tab, 0
        self._post(["follow", page])

    def _lose(self) -> None:
        self._page, self.status = "", Following.GONE
        self._changed()
