"""These intents run the live table. The rest of it is imported only when one of them is used."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated

from attrs import evolve

from pyapp.engine.commands import Refusal, Text
from pyapp.formats.saves import Save
from pyapp.library.storage import StorageError
from pyapp.ui.context import Context
from pyapp.ui.intents.outcomes import Update
from pyapp.ui.state import Answer, PageState, Request

if TYPE_CHECKING:
    from pyapp.live.room import Room


def _room(context: Context) -> "Room":
    if context.platform.live is None or context.platform.live.room is None:
        raise Refusal("No table is live. Start one with Share, or with “live” and the address of a relay.")
    return context.platform.live.room


def _start(state: PageState, context: Context, typed: str, then: Request) -> Update:
    from pyapp.formats.links.invitation import read_relay

    relay, platform = read_relay(typed), context.platform
    return Update(state, [partial(platform.hosting().start, relay, partial(platform.send, then))])


def live_command(state: PageState, context: Context, relay: Annotated[str, Text(300), "Relay"] = "") -> Update:
    """Start a live table on a relay, such as wss://host/mqtt, and give the players' link. Alone, give it again."""
    live, answer = context.platform.live, Request("live_link")
    if not relay or (live and live.room and live.room.invitation.relay == relay):
        return Update(live_link(state, context, answer))
    return _start(state, context, relay, answer)


def live_link(state: PageState, context: Context, request: Request) -> PageState:
    from pyapp.formats.links.invitation import live_fragment

    return evolve(state, answer=Answer(context.link_to(live_fragment(_room(context).invitation))))


def go_live(state: PageState, context: Context, request: Request) -> Update:
    relay = request.text("relay").strip()
    update = _start(state, context, relay, Request("redraw"))
    # Settings go into backups, and an address may hold a password.
    with suppress(StorageError):
        if "@" not in relay:
            context.library.set_setting("relay", relay)
    return update


def replace_live_link(state: PageState, context: Context, request: Request) -> Update:
    return _start(evolve(state, answer=Answer()), context, _room(context).invitation.relay, Request("redraw"))


def end_live(state: PageState, context: Context, request: Request) -> Update:
    return Update(evolve(state.without_dialog(), answer=Answer()), [context.platform.hosting().end])


def player_input(state: PageState, context: Context, request: Request) -> Update:
    return Update(state, [partial(_room(context).listen, bool(request.text("on")))])


def approve(state: PageState, context: Context, request: Request, device: str, character: str) -> Update:
    return Update(state, [partial(_room(context).clients.approve, device, character)])


def unseat(state: PageState, context: Context, request: Request, device: str) -> Update:
    return Update(state, [partial(_room(context).clients.unseat, device)])


def player_moved(state: PageState, context: Context, request: Request, save: Save) -> PageState:
    """Take the fight as a player's command has left it. Whatever the GM has open stays open."""
    return state.with_save(save)
