"""This module connects the GM's tab with its player screen. Only the player view ever travels between them."""

from collections.abc import Callable
from typing import Any

import js

from pyapp.browser.storage import prefix
from pyapp.browser.window import listen

FRAGMENT = "screen."

_HELLO, _WHO_IS_THERE = "hello", "who is there"


def _channel(tab: str) -> Any:
    return js.BroadcastChannel.new(f"{prefix()}screen/{tab}")


class Sender:
    """A sender is the GM's end of the channel. It does no work until a screen has said that it is there."""

    def __init__(self, tab: str, payload: Callable[[], str]) -> None:
        self._channel, self._payload = _channel(tab), payload
        self._sent: str | None = None
        listen(self._channel, "message", self._hear)
        self._channel.postMessage(_WHO_IS_THERE)

    def _hear(self, event: Any) -> None:
        if event.data == _HELLO:
            self._sent = ""
            self.update()

    def update(self) -> None:
        if self._sent is not None and (payload := self._payload()) != self._sent:
            self._sent = payload
            self._channel.postMessage(payload)


def receive(tab: str, show: Callable[[str], None]) -> None:
    def hear(event: Any) -> None:
        if event.data == _WHO_IS_THERE:
            channel.postMessage(_HELLO)
        elif event.data != _HELLO:
            show(event.data)

    channel = _channel(tab)
    listen(channel, "message", hear)
    channel.postMessage(_HELLO)
