"""These intents run the link to Foundry. The rest of it is downloaded only when Foundry's module calls."""

from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.formats.saves import Save
from pyapp.ui.context import Context
from pyapp.ui.intents.outcomes import Update
from pyapp.ui.state import Banner, OpenFight, PageState, Request

if TYPE_CHECKING:
    from pyapp.foundry.link import Link


def _link(context: Context) -> "Link":
    if context.platform.foundry is None:
        raise Refusal("Foundry is not linked. Press Open Segue in its combat tracker.")
    return context.platform.foundry


def foundry_trust(state: PageState, context: Context, request: Request, origin: str, trusted: bool) -> Update:
    link = _link(context)
    return Update(state.without_dialog(), [partial(link.approve if trusted else link.turn_away, origin)])


def foundry_use(state: PageState, context: Context, request: Request, open_one: bool) -> Update:
    return Update(state.without_dialog(), [partial(_link(context).use, open_one=open_one)])


def foundry_choose(state: PageState, context: Context, request: Request, ids: list[str], theirs: bool) -> Update:
    """Settle some differences. The dialog stays open while there are others."""
    link = _link(context)
    is_last = {each.id for each in link.status.differences} <= set(ids)
    return Update(state.without_dialog() if is_last else state, [partial(link.choose, dict.fromkeys(ids, theirs))])


def foundry_fight(state: PageState, context: Context, request: Request, save: Save) -> PageState:
    return state.showing(OpenFight(save), is_stored=False)


def foundry_played(state: PageState, context: Context, request: Request, save: Save) -> PageState:
    """Take the fight as a change in Foundry has left it. Whatever the GM has open stays open."""
    return state.with_save(save)


def foundry_warning(state: PageState, context: Context, request: Request, text: str) -> PageState:
    return evolve(state, banner=Banner(text))
