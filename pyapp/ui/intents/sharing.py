"""These intents make links, the player screen, and text for other tools."""

import re
from contextlib import suppress
from functools import partial

from attrs import evolve

from pyapp.engine.commands import Refusal, quoted
from pyapp.engine.player_view.view import player_view
from pyapp.formats.links import gm_fragment
from pyapp.formats.links.player import player_fragment
from pyapp.library.storage import StorageError
from pyapp.ui.context import Context
from pyapp.ui.intents.library import lineage_of
from pyapp.ui.intents.outcomes import Update
from pyapp.ui.state import Answer, Banner, PageState, Request
from pyapp.ui.views.controls import hint
from pyapp.ui.views.share import SCRIPTS

_ORDERS = ("foundry", "roll20-card", "roll20-tracker", "roll20-script", "discord")


def fragment_of(state: PageState, context: Context, kind: str) -> str:
    if kind == "gm":
        return gm_fragment(state.encounter, lineage_of(state, context), context.monster)
    return player_fragment(player_view(state.rules, state.fight.save.history))


def link(state: PageState, context: Context, request: Request, kind: str) -> PageState:
    return state.with_dialog("link", kind=kind, fragment=fragment_of(state, context, kind))


def hosted(state: PageState, context: Context, request: Request) -> PageState:
    address = request.text("address").strip().partition("#")[0]
    if address and not re.fullmatch(r"https?://[^ ]+", address):
        raise Refusal(f"{quoted(address)} is not a web address, such as https://you.github.io/segue/.")
    context.library.set_setting("hosted", address)
    return state


def player_screen(state: PageState, context: Context, request: Request) -> Update:
    return Update(state.without_dialog(), [context.platform.open_player_screen])


def _offer_text(state: PageState, context: Context, title: str, about: str, text: str, file_name: str) -> Update:
    """Copy a text, and show it too, for a browser that keeps its clipboard to itself."""
    state = state.with_dialog("text", title=title, about=about, text=text, file_name=file_name)
    return Update(state, [partial(context.platform.copy, text, "offered_text_copied")])


def offered_text_copied(state: PageState, context: Context, request: Request, copied: bool) -> PageState:
    if state.dialog and state.dialog.name == "text":
        return state.with_dialog("text", **{**state.dialog.given, "copied": copied})
    return state


def export(state: PageState, context: Context, request: Request, key: str) -> Update:
    from pyapp.formats.exporters import EXPORTS  # Only now, so that they cost no time at the start.

    chosen = next(each for each in EXPORTS if each.key == key)
    text = chosen.write(state.rules, state.fight.save.history)
    if key in _ORDERS:
        with suppress(StorageError):
            context.library.set_setting("order", key)
    return _offer_text(state, context, chosen.label, chosen.help, text, chosen.file_name)


def copy_order(state: PageState, context: Context, request: Request) -> Update:
    """Copy the order in the form that was last chosen in Share or, if none was, in the one that suits its tokens."""
    from pyapp.formats.exporters import EXPORTS

    tokens = [who.origin.token for who in state.encounter.creatures if who.origin and who.origin.token]
    # Roll20's ids start with a hyphen, and Foundry's never do.
    suits = "roll20-card" if not tokens else "roll20-script" if tokens[0].startswith("-") else "foundry"
    last = context.library.get_setting("order")
    chosen = next(each for each in EXPORTS if each.key == (last if last in _ORDERS else suits))
    copying = partial(context.platform.copy, chosen.write(state.rules, state.fight.save.history), "order_copied")
    return Update(evolve(state, answer=Answer(f"Copied: {chosen.label}.")), [copying])


def order_copied(state: PageState, context: Context, request: Request, copied: bool) -> PageState:
    return state if copied else state.refusing(Refusal("The browser did not let Segue copy. Use Share."))


def script(state: PageState, context: Context, request: Request, file: str) -> Update:
    return _offer_text(state, context, *SCRIPTS[file], context.platform.site_file(f"static/vtt/{file}").decode(), file)


def copy(state: PageState, context: Context, request: Request) -> Update:
    text, platform = request.text("text"), context.platform
    if file_name := request.text("file"):
        return Update(state, [partial(platform.download, file_name, text)], hint(f"Saved as {file_name}."))
    return Update(state, [partial(platform.copy, text, "text_copied")], hint("Copied."))


def text_copied(state: PageState, context: Context, request: Request, copied: bool) -> PageState:
    banner = Banner("The browser did not let Segue copy. Select the text, and copy it yourself.")
    return state if copied else evolve(state, banner=banner)


def share_sheet(state: PageState, context: Context, request: Request, text: str) -> Update:
    return Update(state, [partial(context.platform.share, text)])
