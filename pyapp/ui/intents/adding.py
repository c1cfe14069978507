"""These intents add creatures from the quick roster, the bestiary and the library."""

import re

from attrs import evolve

from pyapp.engine import gate
from pyapp.engine.commands import Command, Missing, Refusal
from pyapp.engine.rules import intake
from pyapp.engine.text import counted
from pyapp.formats.notation.roster_lines import read_roster
from pyapp.library import parties
from pyapp.ui.context import Context
from pyapp.ui.intents.outcomes import Change, Update
from pyapp.ui.state import PageState, Request
from pyapp.ui.views import log
from pyapp.ui.views.adding import monsters, roster_preview

MOST_FOUND = 6

_COPIES = re.compile(r"^\s*(\d+) ?[x×]?\s|\s[x×]?(\d+)\s*$", re.IGNORECASE)


def add_lines(state: PageState, context: Context, request: Request) -> Change | Update:
    lines = list(read_roster(request.text("lines"), state.rules))
    if not lines:
        raise Missing("A line, such as “Goblin x6 hp 7 ac 15 +2”, is missing.")
    adding = Command("add_lines", data=lines)
    if not request.preview:
        return Change(f"add {counted(len(lines), 'line')}", adding)
    # Dice such as hp 2d8 get a trial roll, which is not kept.
    table = context.session(state).table(context.session(state).dice())
    known = len(table.everyone)
    gate.play(table, adding)
    return Update(state, reply=[roster_preview(table, table.everyone[known:]), log.notices(dict.fromkeys(table.log))])


def bestiary(state: PageState, context: Context, request: Request) -> Change | Update:
    typed = request.text("search")[:100]
    number = _COPIES.search(typed)
    copies = (number[1] or number[2]) if number else ""
    if not typed.strip():
        return Update(state)
    known = context.bestiary
    found = known.search(_COPIES.sub(" ", typed), MOST_FOUND)
    if request.preview:
        return Update(state, reply=monsters(found, copies, known.attribution))
    monster = known.lookup(request.text("key")) or next(iter(found), None)
    if monster is None:
        raise Refusal("No monster has that name.")
    block = evolve(monster, count=copies or 1)
    return Change(f"add {monster.name}", Command("add_drafts", data=[intake.draft(state.table(), block)]))


def add_party(state: PageState, context: Context, request: Request, name: str) -> Change:
    return Change(f"add the party {name}", parties.adding_party(context.library, name))


def add_saved(state: PageState, context: Context, request: Request, name: str) -> Change:
    return Change(f"add {name}", parties.adding_creature(context.library, name))
