"""These intents add creatures from the quick roster, the bestiary and the library."""

import re

from attrs import evolve

from pyapp.engine.commands.command import Command, words
from pyapp.engine.commands.refusals import Missing, Refusal
from pyapp.engine.commands.verbs import fields_of
from pyapp.engine.core import gate
from pyapp.engine.core.table import AnyTable
from pyapp.engine.rules import intake, roster
from pyapp.engine.state.encounter import MODIFIER
from pyapp.engine.state.statblock import StatBlock
from pyapp.engine.text.messages import Tone
from pyapp.engine.text.prose import counted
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
    def play(table: AnyTable) -> None:
        for where, line in lines:
            try:
                gate.play(table, _with_bonus(table, line))
            except Refusal as refusal:
                raise Refusal(f"{where}: {refusal}") from None

    lines = list(read_roster(request.text("lines"), state.system))
    if not lines:
        raise Missing("A line, such as “Goblin x6 hp 7 ac 15 +2”, is missing.")
    if not request.preview:
        return Change(f"add {counted(len(lines), 'line')}", play)
    # Dice such as hp 2d8 get a trial roll, which is not kept.
    table = context.session(state).table(context.session(state).dice())
    known = len(table.everyone)
    play(table)
    return Update(
        state, reply=[roster_preview(table, table.everyone[known:]), log.notices(dict.fromkeys(table.events))]
    )


def _with_bonus(table: AnyTable, line: Command) -> Command:
    """Make a line's `add` command, in which `+2` is the whole initiative bonus, whatever other fields add to it."""
    args = {**line.args, "numbered": ("yes",)}
    if "bonus" not in args:
        return Command("add", args)
    block = StatBlock(name="", initiative=MODIFIER.read(args.pop("bonus"), "The initiative bonus", table))
    if table.system.bonus_field in args:
        raise Refusal(f"Give either the whole bonus, {block.initiative:+}, or {table.system.bonus_field}.")
    stats = {param.key: args[param.key] for param in fields_of(table.system.stats) if param.key in args}
    given = table.system.fields_from(block, roster.edited(table, roster.blank(table), stats))
    fields = {key: words(value) for key, value in given.items() if value is not None}
    if not fields:
        table.say(f"{table.system.title} has no initiative bonus, so that is left out.", tone=Tone.NOTICE)
    return Command("add", args | fields)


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
    return Change(f"add {monster.name}", lambda table: intake.take_in(table, [intake.draft(table, block)]))


def add_party(state: PageState, context: Context, request: Request, name: str) -> Change:
    return Change(f"add the party {name}", lambda table: parties.add_party(context.library, table, name))


def add_saved(state: PageState, context: Context, request: Request, name: str) -> Change:
    return Change(f"add {name}", lambda table: parties.add_creature(context.library, table, name))
