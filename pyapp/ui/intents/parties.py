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
    library, creature = context.library, state.table().creature(who)
    name, folder = creature.kind, library.folder("creature")
    before = folder.get(name)
    with library.transaction():
        key = library.deleted.keep_copy("creature", name)
        parties.save_creature(library, state.table(), creature)
        if key and folder.get(name) == before:
            library.deleted.erase(key)
        elif key:
            text = f"This replaced the “{name}” in your library. That one is in Recently deleted."
            state = evolve(state, banner=Banner(text, "Bring it back", Request("undelete", {"key": key})))
    return evolve(state, answer=Answer(f"{name} is saved, under “My creatures” when you add."))


def full_rest(state: PageState, context: Context, request: Request, name: str) -> PageState:
    undo = Request("take_rest_back", {"name": name, "text": context.library.folder("party").get(name)})
    parties.full_rest(context.library, name)
    return evolve(state, banner=Banner(f"“{name}” has had a full rest.", "Take it back", undo))


def take_rest_back(state: PageState, context: Context, request: Request, name: str, text: str) -> PageState:
    context.library.folder("party").set(name, text)
    return evolve(state, banner=None)
