"""Write the player view as a list, for whatever goes to a public chat."""

from attrs import frozen

from pyapp.engine.core import Ruleset
from pyapp.engine.player_view.view import PlayerLane, PlayerView, player_view
from pyapp.engine.state import History
from pyapp.engine.track import Mark, MarkKind
from pyapp.engine.track.lineup import is_up, lineup
from pyapp.formats.exporters.order import require_running

_NAMED_KINDS = (MarkKind.ATTACK, MarkKind.SPELL, MarkKind.CANTRIP, MarkKind.ACTION, MarkKind.WAITING)


@frozen
class Row:
    name: str
    when: str
    remarks: tuple[str, ...]
    acting: bool = False


def running_view(rules: Ruleset, history: History) -> PlayerView:
    require_running(history.present.encounter.stage)
    return player_view(rules, history)


def heading(view: PlayerView) -> str:
    moment = ", ".join(filter(None, (view.round, view.clock))) or "Initiative"
    return f"{view.title}: {moment}" if view.title else moment


def rows(view: PlayerView) -> list[Row]:
    """Give a row for each turn or action, and then one for each creature that has none."""
    places, now = lineup(view.lanes), view.axis.now if view.axis else None
    placed = {lane.key for lane, _ in places}
    unplaced = [Row(lane.name, "", _condition(lane)) for lane in view.lanes if lane.key not in placed]
    return [_row(lane, mark, now) for lane, mark in places] + unplaced


def _row(lane: PlayerLane, mark: Mark, now: int | None) -> Row:
    kind = (str(mark.kind),) if mark.kind in _NAMED_KINDS else ()
    return Row(lane.name, mark.when, (*kind, *_condition(lane)), is_up(lane, mark, now))


def _condition(lane: PlayerLane) -> tuple[str, ...]:
    if lane.hp is None:
        health = str(lane.health or "")
    else:
        health = f"{lane.hp} hp" if lane.max_hp is None else f"{lane.hp}/{lane.max_hp} hp"
    state = "" if lane.is_an_effect(lane.state) else lane.state
    return tuple(filter(None, (health, state, *lane.effects)))
