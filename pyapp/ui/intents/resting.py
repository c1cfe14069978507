"""These intents rest the party in the open encounter or, given its name, a saved party."""

from attrs import evolve

from pyapp.catalogue import GAMES
from pyapp.engine.commands import Command, command
from pyapp.engine.core import Table
from pyapp.engine.rules.resting import resting as members_of
from pyapp.engine.state.encounter import Rest
from pyapp.engine.text import listed
from pyapp.library import parties
from pyapp.library.resting import party_table, rest_party
from pyapp.ui.context import Context
from pyapp.ui.intents.commands import change_for
from pyapp.ui.intents.outcomes import Change
from pyapp.ui.state import Banner, PageState, Request
from pyapp.ui.views.resting import condition_box, points_box, proposed


def resting(state: PageState, context: Context, request: Request, length: str, party: str = "") -> PageState:
    """Open the form. A saved party rests by the game of its last fight, unless another is chosen there."""
    if not party:
        return state.with_dialog("rest", length=length)
    game = request.text("game") or parties.stored(context.library, party).game
    game = game if game in GAMES else "plain"
    # A party that has gone is refused here, since a dialog cannot refuse.
    party_table(context.library, party, game)
    return state.with_dialog("rest", length=length, party=party, game=game)


def rest(
    state: PageState, context: Context, request: Request, length: str, party: str = "", game: str = ""
) -> PageState | Change:
    if not party:
        return change_for(state, _as_typed(state.table(), Rest(length), request), asks=False)
    library = context.library
    undo = Request("put_party_back", {"name": party, "text": library.folder("party").get(party)})
    typed = _as_typed(party_table(library, party, game), Rest(length), request)
    table = rest_party(library, party, game, typed, context.session(state).dice())
    health = listed((f"{each} {each.current_hp}/{each.max_hp}" for each in table.everyone if each.max_hp), most=8)
    text = f"“{party}” has had a {length} rest{': ' if health else ''}{health}."
    return evolve(state, banner=Banner(text, "Take it back", undo))


def _as_typed(table: Table, length: Rest, request: Request) -> Command:
    """Make the command for the form. It names only the numbers that the GM has changed."""
    points, values = [], []
    for who in members_of(table):
        regained, conditions = proposed(table, who, length)
        if (typed := _number(request, points_box(who), regained)) != str(regained):
            points.append(f"{who}:{typed}")
        for label, value in conditions.items():
            if (typed := _number(request, condition_box(who, label), value)) != str(value):
                values.append(f"{who}:{label}:{typed}")
    changed = {key: each for key, each in {"hp": points, "leaves": values}.items() if each}
    return command("rest", length=length, **changed)


def _number(request: Request, box: str, otherwise: int) -> str:
    """Read a box. One that is empty or not ticked means 0."""
    return request.text(box).strip() or "0" if box in request.values else str(otherwise)
