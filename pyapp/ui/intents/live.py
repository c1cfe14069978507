"""The live table's command and buttons. The rest of it is imported only when one of them is used."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from htpy import Node

from pyapp.engine.commands.kinds import Text
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import Rule
from pyapp.engine.core.table import AnyTable
from pyapp.library.storage import StorageError
from pyapp.ui.desk import Answer, Desk
from pyapp.ui.intents.sharing import address_of, hosted_address, is_local
from pyapp.ui.requests import Intents, Request
from pyapp.ui.views.share import hosted_form, link_box

if TYPE_CHECKING:
    from pyapp.formats.links.invitation import Invitation
    from pyapp.live.authority import Authority
    from pyapp.live.hosting import Hosting

intents = Intents()


def hosting(desk: Desk) -> "Hosting":
    desk.live = desk.live or desk.host.hosting()
    return desk.live


def _table(desk: Desk) -> "Authority":
    if desk.live is None or desk.live.table is None:
        raise Refusal("No table is live. Start one with Share, or with “live” and the address of a relay.")
    return desk.live.table


def _link(desk: Desk, invitation: "Invitation") -> str:
    from pyapp.formats.links.invitation import live_fragment

    return address_of(desk, live_fragment(invitation))


def live_command(desk: Desk) -> Rule:
    def live(relay: Annotated[str, Text(300), "Relay"] = "") -> str:
        """Start a live table on a relay, such as wss://host/mqtt, and give the players' link. Alone, give it again."""
        from pyapp.formats.links.invitation import read_relay

        def answer(invitation: "Invitation") -> None:
            desk.answer = Answer(_link(desk, invitation))

        if not relay or (desk.live and desk.live.table and desk.live.table.invitation.relay == relay):
            return _link(desk, _table(desk).invitation)
        address = read_relay(relay)
        hosting(desk).start(address, answer)
        return ""

    return live


@intents
def live_dialog(desk: Desk, request: Request) -> None:
    from pyapp.formats.links.invitation import PUBLIC_RELAY
    from pyapp.ui.views import live

    def view(_: AnyTable) -> Node:
        table = desk.live.table if desk.live else None
        if table is None:
            starting = desk.live is not None and desk.live.starting
            return live.start_dialog(desk.library.get_setting("relay", PUBLIC_RELAY), starting=starting)
        link = link_box(_link(desk, table.invitation), can_share=desk.host.can_share)
        hosted = is_local(desk) and hosted_form(hosted_address(desk))
        return live.table_dialog(table.company(), table.invitation.host, link, hosted)

    desk.dialog = view


@intents
def go_live(desk: Desk, request: Request) -> None:
    from pyapp.formats.links.invitation import read_relay

    relay = read_relay(request.text("relay"))
    hosting(desk).start(relay)
    # Settings go into backups, and an address may hold a password.
    with suppress(StorageError):
        if "@" not in relay:
            desk.library.set_setting("relay", relay)


@intents
def replace_live_link(desk: Desk, request: Request) -> None:
    hosting(desk).start(_table(desk).invitation.relay)
    desk.answer = Answer()


@intents
def end_live(desk: Desk, request: Request) -> None:
    hosting(desk).end()
    desk.dialog, desk.answer = None, Answer()


@intents
def player_input(desk: Desk, request: Request) -> None:
    _table(desk).listening = bool(request.text("on"))


@intents
def approve(desk: Desk, request: Request, device: str, character: str) -> None:
    _table(desk).guests.approve(device, character)


@intents
def unseat(desk: Desk, request: Request, device: str) -> None:
    _table(desk).guests.unseat(device)
