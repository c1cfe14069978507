"""These intents work on the track: they move a mark, change the track's shape, and unfold its rows."""

from contextlib import suppress

from attrs import evolve

from pyapp.engine import gate
from pyapp.engine.commands import Command, Refusal
from pyapp.engine.core import Table
from pyapp.engine.state import Effect, Unforeseeable
from pyapp.ui.context import Context
from pyapp.ui.intents.commands import change_for
from pyapp.ui.intents.outcomes import Change
from pyapp.ui.intents.panels import setting
from pyapp.ui.state import PageState, Request
from pyapp.ui.views.sheets import find_mark


def reshape(state: PageState, context: Context, request: Request, shape: str) -> PageState:
    return setting(state, context, evolve(request, form={"track": (shape,)}))


def unfold(state: PageState, context: Context, request: Request, fold: str) -> PageState:
    """Show the rows of a group or of the fallen, or fold them away again."""
    return evolve(state, unfolded=state.unfolded ^ {fold})


def _moves(table: Table, key: str) -> list[Command]:
    """Return the overrides that the mark's own sheet offers."""
    found = find_mark(table, key)
    if found is None or isinstance(found[0].owner, Effect):
        return []
    return [offer.command for offer in table.scheduler.overrides(table, found[0].owner, found[1])]


def _placing(table: Table, key: str) -> Command:
    placing = next((move for move in _moves(table, key) if move.verb == "place"), None)
    if placing is None:
        raise Refusal("This mark only shows what was, or what may be. Move the turn or the action itself.", "G9")
    return placing


def _to(placing: Command, value: str) -> Command:
    return evolve(placing, args={**placing.args, "to": (value,)})


def _tick_at(table: Table, at: int) -> str:
    ticks = table.scheduler.axis(table, table.scheduler.lanes(table)).ticks
    value = next((tick.value for tick in ticks if tick.at == at), "")
    if not value:
        raise Refusal("Nothing can be moved there.", "G9")
    return value


def _segment_beside(state: PageState, placing: Command, key: str, onto: str, *, before: bool) -> str:
    """Give the other mark's segment or, if the tie-breaks there would undo the drop, the segment next to it."""
    table, trial = state.table(), state.table()
    dragged, target = find_mark(table, key), find_mark(table, onto)
    if not (dragged and target):
        raise Refusal("That mark has gone.", "G9")
    at = target[1].at
    with suppress(Unforeseeable):
        gate.play(trial, _to(placing, _tick_at(table, at)))
    mine, theirs = find_mark(trial, key), find_mark(trial, onto)
    if mine and theirs and mine[1].at == at:
        if before and mine[1].behind > theirs[1].behind:
            at -= 1
        elif not before and dragged[1].at == at and mine[1].behind < theirs[1].behind:
            at += 1
    return _tick_at(table, at)


def drop(
    state: PageState, context: Context, request: Request, key: str, to: str = "", onto: str = "", before: bool = False
) -> Change:
    """Move a mark to a tick, or onto another mark: beside it where turns have an order, and else on its segment."""
    table = state.table()
    placing, target = _placing(table, key), find_mark(table, onto) if onto else None
    if target is None:
        return change_for(state, _to(placing, to))
    theirs = next((move.args for move in _moves(table, target[1].key) if move.verb == "place"), None)
    if theirs is None or "move" not in gate.verbs_of(state.rules):
        return change_for(state, _to(placing, _segment_beside(state, placing, key, onto, before=before)))
    mine = {key: value for key, value in placing.args.items() if key != "to"}
    beside = {"where": ("before" if before else "after",), "other": theirs["who"]}
    turn = {"other_turn": theirs["turn"]} if "turn" in theirs else {}
    return change_for(state, Command("move", mine | beside | turn))


def nudge(state: PageState, context: Context, request: Request, key: str, by: int) -> Change | PageState:
    """Move a mark one turn, or one segment, earlier or later."""
    table = state.table()
    placing, found = _placing(table, key), find_mark(table, key)
    if "move" in gate.verbs_of(state.rules):
        where = ("before" if by < 0 else "after",)
        step = (move for move in _moves(table, key) if "other" in move.args and move.args["where"] == where)
        return next((change_for(state, move) for move in step), state)
    return change_for(state, _to(placing, _tick_at(table, found[1].at + by))) if found else state
