"""This module puts both ends of `pyapp.ui.screen_link` on a channel of the browser."""

import json
from collections.abc import Callable
from typing import TypeVar

import js
from pyodide.ffi import create_proxy

from pyapp.browser.storage import prefix
from pyapp.browser.window import listen
from pyapp.ui.screen_link import Follower, Leader, Post

FRAGMENT = "screen."

End = TypeVar("End", Leader, Follower)


def _on_the_channel(make: Callable[[Post], End]) -> End:
    channel = js.BroadcastChannel.new(f"{prefix()}screens")
    end = make(lambda message: channel.postMessage(json.dumps(message)))
    listen(channel, "message", lambda event: end.hear(json.loads(event.data)))
    return end


def lead(tab: str, fight: Callable[[], str], payload: Callable[[], str]) -> Leader:
    leader = _on_the_channel(lambda post: Leader(post, tab, fight, payload))
    listen(js.window, "pagehide", lambda _: leader.leave())
    return leader


def follow(tab: str, show: Callable[[Follower], None]) -> None:
    def changed() -> None:
        # A reload of the screen must find the tab that it follows now.
        js.history.replaceState(None, "", f"#{FRAGMENT}{follower.tab}")
        show(follower)

    follower: Follower = _on_the_channel(lambda post: Follower(post, tab, changed))
    show(follower)
    follower.tick()
    js.setInterval(create_proxy(follower.tick), 1000)
