"""Tapping, dragging and nudging a mark."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from pyapp.engine.commands.command import Command
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core.table import AnyTable
from pyapp.engine.state.encounter import Effect
from pyapp.engine.track.marks import Lane, Mark
from pyapp.ui.desk import Desk
from pyapp.ui.intents.commands import deed_of
from pyapp.ui.requests import Change, Intents, Request
from pyapp.ui.views.sheets import mark_sheet

intents = Intents()


def _find(table: AnyTable, key: str) -> tuple[Lane, Mark] | None:
    lanes = table.system.lanes(table) if table.started else ()
    return next(((lane, mark) for lane in lanes for mark in lane.marks if mark.key == key), None)


def _moves(table: AnyTable, key: str) -> list[Command]:
    """The overrides that the mark's own sheet offers."""
    found = _find(table, key)
    if found is None or isinstance(found[0].owner, Effect):
        return []
    return [offer.command for offer in table.system.overrides(table, found[0].owner, found[1])]


def _placing(table: AnyTable, key: str) -> Command:
    placing = next((move for move in _moves(table, key) if move.verb == "place"), None)
    if placing is None:
        raise Refusal("This mark only shows what was, or what may be. Move the turn or the action itself.", "G9")
    return placing


def _to(placing: Command, value: str) -> Command:
    return evolve(placing, args={**placing.args, "to": (value,)})


def _tick_at(table: AnyTable, at: int) -> str:
    ticks = table.system.axis(table, table.system.lanes(table)).ticks
    value = next((tick.value for tick in ticks if tick.at == at), "")
    if not value:
        raise Refusal("Nothing can be moved there.", "G9")
    return value


@intents
def mark(desk: Desk, request: Request, key: str) -> None:
    desk.sheet = lambda table: mark_sheet(table, *found) if (found := _find(table, key)) else None


@intents
def drop(
    desk: Desk, request: Request, key: str, to: str = "", onto: Mapping[str, Any] | None = None, before: bool = False
) -> Change:
    """On a tick, or on another mark: beside that one where turns have an order, and else on its segment."""
    table = desk.session.table()
    placing, target = _placing(table, key), _find(table, onto["key"]) if onto else None
    if target is None:
        return deed_of(desk, _to(placing, to))
    theirs = next((move.args for move in _moves(table, target[1].key) if move.verb == "place"), None)
    if theirs is None or "move" not in desk.session.verbs:
        return deed_of(desk, _to(placing, _tick_at(table, target[1].at)))
    mine = {key: value for key, value in placing.args.items() if key != "to"}
    beside = {"where": ("before" if before else "after",), "other": theirs["who"]}
    return deed_of(desk, Command("move", mine | beside | ({"other_turn": theirs["turn"]} if "turn" in theirs else {})))


@intents
def nudge(desk: Desk, request: Request, key: str, by: int) -> Change | None:
    """One turn, or one segment, earlier or later."""
    table = desk.session.table()
    placing, found = _placing(table, key), _find(table, key)
    if "move" in desk.session.verbs:
        where = ("before" if by < 0 else "after",)
        step = (move for move in _moves(table, key) if "other" in move.args and move.args["where"] == where)
        return next((deed_of(desk, move) for move in step), None)
    return found and deed_of(desk, _to(placing, _tick_at(table, found[1].at + by)))
