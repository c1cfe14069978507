"""Keeping a party, or a creature of the GM's own."""

from collections.abc import Callable
from functools import partial

from pyapp.engine.commands.refusals import Refusal
from pyapp.library import parties
from pyapp.ui.desk import Answer, Desk
from pyapp.ui.requests import Change, Intents, Request
from pyapp.ui.views import banners
from pyapp.ui.views.menu import party_dialog

intents = Intents()


@intents
def saving_party(desk: Desk, request: Request) -> None:
    name = next(filter(None, map(parties.party_of, desk.session.encounter.creatures)), "The party")
    desk.dialog = lambda _: party_dialog(name)


@intents
def save_party(desk: Desk, request: Request) -> Change:
    name = " ".join(request.text("name").split())
    ours = name in map(parties.party_of, desk.session.encounter.creatures)
    if not ours and desk.library.shelf("party").get(name) is not None:
        raise Refusal(f"Another party is saved as “{name}”. Choose another name, or delete that one first.")
    return Change("save the party", lambda table: parties.save_party(desk.library, table, name))


@intents
def save_creature(desk: Desk, request: Request, who: int) -> None:
    table = desk.session.table()
    creature = table.creature(who)
    parties.save_creature(desk.library, table, creature)
    desk.answer = Answer(f"{creature.kind} is saved, under “My creatures” when you add.")


@intents
def full_rest(desk: Desk, request: Request, name: str) -> None:
    put_back = _as_it_is(desk, "party", name)
    parties.full_rest(desk.library, name)
    desk.take_back, desk.banner = put_back, banners.rested(name)


@intents
def discard(desk: Desk, request: Request, shelf: str, name: str) -> None:
    """A party or a creature."""
    put_back = _as_it_is(desk, shelf, name)
    desk.library.shelf(shelf).remove(name)
    desk.take_back, desk.banner = put_back, banners.deleted(name)


def _as_it_is(desk: Desk, shelf: str, name: str) -> Callable[[], None]:
    """What would put it back."""
    folder = desk.library.shelf(shelf)
    return partial(folder.set, name, folder.get(name) or "")
