"""These intents manage saved parties, and creatures of the GM's own."""

from collections.abc import Sequence

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.engine.rules.saved_creatures import party_of
from pyapp.library import carrying_over, parties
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
    parties.save_party(context.library, session, name, state.fight.id)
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
    undo = Request("put_party_back", {"name": name, "text": context.library.folder("party").get(name)})
    parties.full_rest(context.library, name)
    return evolve(state, banner=Banner(f"“{name}” has had a full rest.", "Take it back", undo))


def put_party_back(state: PageState, context: Context, request: Request, name: str, text: str) -> PageState:
    context.library.folder("party").set(name, text)
    return evolve(state, banner=None)


def take_out(state: PageState, context: Context, request: Request, name: str, member: str) -> PageState:
    undo = Request("put_party_back", {"name": name, "text": context.library.folder("party").get(name)})
    gone = parties.take_out(context.library, name, member)
    return evolve(state, banner=Banner(f"{gone.name} is no longer in “{name}”.", "Take it back", undo))


def overrule_party(
    state: PageState, context: Context, request: Request, values: Sequence[tuple[int, Sequence[str]]]
) -> PageState:
    """Give parties the open fight's values. Each pair is a creature's id, and the keys of its values."""
    table = state.table()
    for who, keys in values:
        if (creature := table.find(who)) and party_of(creature):
            carrying_over.overrule(context.library, state.fight.id, table, creature, keys)
    return evolve(state, banner=None, answer=Answer("The party has this fight's numbers."))
