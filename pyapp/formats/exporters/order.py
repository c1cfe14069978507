"""Write the order for the Foundry macro and the Roll20 script. Players see the rows of whoever is not hidden."""

import json
from collections import defaultdict
from collections.abc import Mapping, Set
from typing import NamedTuple
from urllib.parse import quote

from pyapp.engine.commands import Refusal
from pyapp.engine.core import Ruleset, Table
from pyapp.engine.player_view.view import last_public_moment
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
    """Write the order for static/vtt/foundry/macro.js."""
    return _as_json(rules, history, rounded=True)


def as_command(rules: Ruleset, history: History) -> str:
    """Write the order as one chat command for static/vtt/roll20-script.js.

    No bracket or brace is left in it, since chat expands them even in a command.
    """
    return "!segue order " + quote(_as_json(rules, history, rounded=False), safe=",:")


class Placing(NamedTuple):
    turns: Mapping[int, list[float]]
    """These are each creature's initiatives, by its id."""
    acting: tuple[int, int] | None
    """This turn is under way. It is a creature's id, and an index into that creature's initiatives."""
    coming: tuple[int, int] | None


def placing(table: Table, hidden: Set[int], passed: Set[int] = frozenset(), *, rounded: bool = True) -> Placing:
    """Number the turns. Of several that act at once, one who is neither hidden nor `passed` counts as acting."""
    lanes = [_without_a_foes_forecasts(lane) for lane in table.scheduler.lanes(table)]
    axis = table.scheduler.axis(table, lanes)
    places = [(lane.owner.id, lane, mark) for lane, mark in lineup(lanes) if isinstance(lane.owner, Creature)]
    numbers = initiatives(
        axis, [mark for _, _, mark in places], [who in hidden for who, _, _ in places], rounded=rounded
    )
    turns: dict[int, list[float]] = defaultdict(list)
    acting, coming = [], []
    for (who, lane, mark), number in zip(places, numbers, strict=True):
        if is_up(lane, mark, axis.now):
            acting.append((who, len(turns[who])))
        elif is_to_come(mark):
            coming.append((who, len(turns[who])))
        turns[who].append(number)
    first = min(acting, key=lambda turn: (turn[0] in hidden, turn[0] in passed), default=None)
    return Placing(dict(turns), first, next(iter(coming), None))


def _as_json(rules: Ruleset, history: History, *, rounded: bool) -> str:
    """Write the order. `active` is the number of the turn that is up, and `up` its place in `creatures`."""
    table = Table(rules, history.present.encounter)
    require_running(table.encounter.stage)
    placed = placing(table, {who.id for who in table.everyone if who.hidden}, rounded=rounded)
    # At a choice that the players may see, nobody is up. At any other, an empty place would tell of somebody hidden.
    is_open = table.scheduler.now(table).choices and last_public_moment(rules, history)[0].encounter is table.encounter
    up, ids = placed.acting or (None if is_open else placed.coming), [who.id for who in table.everyone]
    order = {
        "segue": "order",
        "version": VERSION,
        "round": table.scheduler.round(table),
        "seconds": table.scheduler.elapsed(table),
        "active": up and placed.turns[up[0]][up[1]],
        "up": up and (ids.index(up[0]), up[1]),
        "creatures": [_creature(who, placed.turns.get(who.id, [])) for who in table.everyone],
    }
    return json.dumps(order, separators=(",", ":"))


def _without_a_foes_forecasts(lane: Lane) -> Lane:
    in_the_party = isinstance(lane.owner, Creature) and lane.owner.side is Side.PARTY
    return lane if in_the_party else Lane(lane.owner, tuple(settled(lane.marks)), lane.bars, lane.acting)


def _creature(who: Creature, turns: list[float]) -> dict[str, object]:
    return {
        "token": who.origin.token if who.origin else "",
        "name": who.name,
        "kind": who.kind,
        "label": who.public_name,
        "hidden": who.hidden,
        "turns": turns,
    }
