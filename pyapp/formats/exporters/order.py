"""The order as data, for the Foundry macro and the Roll20 script. Players see the rows of whoever is not hidden."""

import json
from collections import defaultdict
from urllib.parse import quote

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.engine.core import Ruleset, Table
from pyapp.engine.state import Creature, History, Side, Stage
from pyapp.engine.track import Lane
from pyapp.engine.track.lineup import is_to_come, is_up, lineup, settled
from pyapp.formats.exporters.initiatives import initiatives

VERSION = 1


def require_running(stage: Stage) -> None:
    if stage is Stage.PREPARED:
        raise Refusal("There is no order until the fight has started.")
    if stage is Stage.FINISHED:
        raise Refusal("There is no order: the fight has ended.")


def as_json(rules: Ruleset, history: History) -> str:
    """Write the order for static/vtt/foundry-macro.js."""
    return json.dumps(_order_data(rules, history), separators=(",", ":"))


def as_command(rules: Ruleset, history: History) -> str:
    """Write the order as one chat command for static/vtt/roll20-script.js.

    No bracket or brace is left in it, since chat expands them even in a command.
    """
    return "!segue order " + quote(as_json(rules, history), safe=",:")


def _order_data(rules: Ruleset, history: History) -> dict[str, object]:
    """Give the order as data. `turns` are a creature's initiatives, and `active` is the one that is up."""
    table = Table(rules, history.present.encounter)
    require_running(table.encounter.stage)
    lanes = [_without_a_foes_forecasts(lane) for lane in table.scheduler.lanes(table)]
    axis = table.scheduler.axis(table, lanes)
    places = [(lane.owner, lane, mark) for lane, mark in lineup(lanes) if isinstance(lane.owner, Creature)]
    numbers = initiatives(axis, [mark for _, _, mark in places], [who.hidden for who, _, _ in places])
    turns: dict[int, list[float]] = defaultdict(list)
    acting, coming = [], []
    for (who, lane, mark), number in zip(places, numbers, strict=True):
        turns[who.id].append(number)
        if is_up(lane, mark, axis.now):
            acting.append(number)
        elif is_to_come(mark):
            coming.append(number)
    return {
        "segue": "order",
        "version": VERSION,
        "round": table.scheduler.round(table),
        "active": next(iter(acting + coming), None),
        "creatures": [_creature(who, turns[who.id]) for who in table.everyone],
    }


def _without_a_foes_forecasts(lane: Lane) -> Lane:
    in_the_party = isinstance(lane.owner, Creature) and lane.owner.side is Side.PARTY
    return lane if in_the_party else evolve(lane, marks=tuple(settled(lane.marks)))


def _creature(who: Creature, turns: list[float]) -> dict[str, object]:
    return {
        "token": who.origin.token if who.origin else "",
        "name": who.name,
        "kind": who.kind,
        "label": who.public_name,
        "hidden": who.hidden,
        "turns": turns,
    }
