"""These intents serve the forms for a creature's fields, its actions and the text of its stat block."""

from typing import cast

from pyapp.catalogue import game_of
from pyapp.engine.combat.rewriting import ActionEdit, Rewrite
from pyapp.engine.commands import Command, Flag, Text, Words
from pyapp.engine.rules.roster import creature_fields, written
from pyapp.engine.state import Creature, StatBlock
from pyapp.engine.state.statblock import Game
from pyapp.ui.context import Context
from pyapp.ui.intents.changes import carry_out
from pyapp.ui.intents.commands import change_for
from pyapp.ui.intents.outcomes import Change, Update
from pyapp.ui.printed import printed_text
from pyapp.ui.state import DiceCall, PageState, Request
from pyapp.ui.views.action_forms import copies_of


def change(state: PageState, context: Context, request: Request, who: int) -> Change | PageState:
    """Apply those fields of the edit form that were changed."""
    table = state.table()
    creature = table.creature(who)
    before = written(table.rules, creature)
    # A box that is not ticked sends nothing.
    before |= {p.key: () for p in creature_fields(table.rules) if isinstance(p.kind, Flag) and before[p.key] == ("no",)}
    blanks = creature.origin.blanks if creature.origin else ()
    typed = request.values
    changed = {k: v for k, v in typed.items() if _spelled(v) != _spelled(before[k]) or (k in blanks and any(v))}
    return change_for(state, Command("set", {"who": (creature.name,), **changed})) if changed else state


def _spelled(value: Words) -> str:
    return ", ".join(value).replace("\r\n", "\n").strip()


def _owners(state: PageState, request: Request, creature: Creature) -> list[int]:
    return [each.id for each in copies_of(state.table(), creature)] if request.text("copies") else [creature.id]


def save_action(state: PageState, context: Context, request: Request, who: int, action: str = "") -> Update:
    """Add, change or remove an action, and go back to the sheet from which its form was opened."""
    creature, removing = state.table().creature(who), bool(request.text("remove"))
    fields = {key: value for key, value in request.values.items() if key not in ("name", "copies", "remove")}
    edit = ActionEdit(_owners(state, request, creature), action, request.text("name"), fields, removing)
    label = f"remove the action {action}" if removing else f"{'edit' if action else 'add'} the action {edit.name}"
    back = state.with_sheet("actions" if action else "creature", who=who)
    return carry_out(back, context, Change(label, Command("edit_action", data=edit)), DiceCall(request))


def save_block(state: PageState, context: Context, request: Request, who: int) -> Update:
    """Read a stat block's text again, and go back to the creature's sheet."""
    from pyapp.formats.importers.actions import read_text  # Only now, so that it costs no time at the start.
    from pyapp.formats.importers.batch import MAX_TEXT

    table, game = state.table(), game_of(state.encounter)
    creature, assumed = table.creature(who), None if game == "plain" else cast(Game, game)
    typed = Text(MAX_TEXT, lines=True).read((request.text("text").replace("\r\n", "\n"),), "The text", table)
    texts = printed_text(context, creature)[0], typed
    before, after = (read_text(text, assumed) if text else StatBlock(name=creature.kind) for text in texts)
    rewrite = Command("rewrite_block", data=Rewrite(_owners(state, request, creature), before, after))
    change = Change(f"edit the stat block of {creature}", rewrite)
    return carry_out(state.with_sheet("creature", who=who), context, change, DiceCall(request))
