"""These intents manage saved parties, and creatures of the GM's own."""

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.engine.rules.saved_creatures import party_of
from pyapp.library import parties
from pyapp.ui.context import Context
from pyapp.ui.state import Answer, Banner, PageState, Request


def saving_party(state: PageState, context: Context, request: Request) -> PageState:
    name = next(filter(None, map(party_of, state.encounter.creatures)), "The party")
    return state.with_dialog("party", suggested=name)


def save_party(state: PageState, context: Context, request: Request) -> PageState:
    name = " ".join(request.text("name").split())
    ours = name in map(party_of, state.encounter.creatures)
    if not ours and context.library.folder("party").get(name) is not None:
        raise Refusal(f"Another party is saved as “{name}”. Choose another name, or delete that one first.")
    session = context.session(state)
    parties.save_party(context.library, session, name)
    return state.with_save(session.save)


def save_creature(state: PageState, context: Context, request: Request, who: int) -> PageState:
    creature = state.table().creature(who)
    parties.save_creature(context.library, state.table(), creature)
    return evolve(state, answer=Answer(f"{creature.kind} is saved, under “My creatures” when you add."))


def full_rest(state: PageState, context: Context, request: Request, name: str) -> PageState:
    banner = Banner(f"“{name}” has had a full rest.", "Take it back", _putting_back(context, "party", name))
    parties.full_rest(context.library, name)
    return evolve(state, banner=banner)


def discard(state: PageState, context: Context, request: Request, folder: str, name: str) -> PageState:
    """Delete a saved party or creature."""
    banner = Banner(f"Deleted “{name}”.", "Bring it back", _putting_back(context, folder, name))
    context.library.folder(folder).remove(name)
    return evolve(state, banner=banner)


def _putting_back(context: Context, folder: str, name: str) -> Request:
    return Request("put_back", {"folder": folder, "name": name, "text": context.library.folder(folder).get(name) or ""})


def put_back(state: PageState, context: Context, request: Request, folder: str, name: str, text: str) -> PageState:
    context.library.folder(folder).set(name, text)
    return evolve(state, banner=None)
