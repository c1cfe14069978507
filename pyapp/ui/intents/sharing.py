"""Links, the player screen, and text for other tools."""

from typing import Annotated
from urllib.parse import urlsplit

from htpy import Node

from pyapp.engine.commands.kinds import Choice
from pyapp.engine.commands.refusals import Refusal, quoted
from pyapp.engine.commands.verbs import Rule
from pyapp.engine.core.table import AnyTable
from pyapp.engine.player_view.view import player_view
from pyapp.formats.links import gm_fragment
from pyapp.formats.links.player import player_fragment
from pyapp.ui.desk import Desk
from pyapp.ui.requests import Intents, Reply, Request
from pyapp.ui.views import banners
from pyapp.ui.views.controls import hint
from pyapp.ui.views.share import SCRIPTS, link_dialog, share_dialog, text_dialog

intents = Intents()


def is_local(desk: Desk) -> bool:
    return urlsplit(desk.host.address).hostname in ("127.0.0.1", "localhost", "::1")


def hosted_address(desk: Desk) -> str:
    return desk.library.get_setting("hosted") if is_local(desk) else ""


def address_of(desk: Desk, fragment: str) -> str:
    return f"{hosted_address(desk) or desk.host.address}#{fragment}"


def _fragment(desk: Desk, kind: str) -> str:
    session = desk.session
    if kind == "gm":
        return gm_fragment(session.encounter)
    return player_fragment(player_view(session.system, session.history))


def link_command(desk: Desk) -> Rule:
    def link(kind: Annotated[str, Choice(("gm", "player")), "Link"]) -> str:
        """A link to this moment: gm holds everything, and player only what players may see."""
        return address_of(desk, _fragment(desk, kind))

    return link


@intents
def share(desk: Desk, request: Request) -> None:
    desk.dialog = share_dialog


@intents
def link(desk: Desk, request: Request, kind: str) -> None:
    def view(table: AnyTable) -> Node:
        address, hosted = address_of(desk, fragment), hosted_address(desk)
        return link_dialog(kind, address, local=is_local(desk), hosted=hosted, can_share=desk.host.can_share)

    fragment = _fragment(desk, kind)
    desk.dialog = view


@intents
def hosted(desk: Desk, request: Request) -> None:
    address = request.text("address").strip().partition("#")[0]
    if address and not (
        address.startswith(("https://", "http://")) and address.partition("//")[2] and " " not in address
    ):
        raise Refusal(f"{quoted(address)} is not a web address, such as https://you.github.io/segue/.")
    desk.library.set_setting("hosted", address)


@intents
def player_screen(desk: Desk, request: Request) -> None:
    desk.dialog = None
    if not desk.host.open_player_screen():
        raise Refusal("The browser blocked the second window. Allow pop-ups for this page, and try again.")


def _offer_text(desk: Desk, title: str, about: str, text: str, file_name: str = "") -> None:
    """Copy it, and show it too, for a browser that keeps its clipboard to itself."""

    def show(copied: bool) -> None:
        desk.dialog = lambda _: text_dialog(title, f"{'Copied. ' * copied}{about}", text, file_name)

    show(False)
    desk.host.copy(text, show)


@intents
def export(desk: Desk, request: Request, key: str) -> None:
    from pyapp.formats.exporters import EXPORTS  # Only now, so that they cost no time at the start.

    chosen = next(each for each in EXPORTS if each.key == key)
    _offer_text(
        desk, chosen.label, chosen.help, chosen.write(desk.session.system, desk.session.history), chosen.file_name
    )


@intents
def script(desk: Desk, request: Request, file: str) -> None:
    _offer_text(desk, *SCRIPTS[file], desk.files.text(f"static/vtt/{file}"), file)


@intents
def copy(desk: Desk, request: Request) -> Reply:
    def tell(copied: bool) -> None:
        if not copied:
            desk.banner = banners.message("The browser did not let Segue copy. Select the text, and copy it yourself.")

    if file_name := request.text("file"):
        desk.host.download(file_name, request.text("text"))
        return Reply(hint(f"Saved as {file_name}."))
    desk.host.copy(request.text("text"), tell)
    return Reply(hint("Copied."))


@intents
def share_sheet(desk: Desk, request: Request, text: str) -> None:
    desk.host.share(text)
