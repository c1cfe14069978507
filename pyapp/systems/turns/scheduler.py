"""The scheduler of the d20 systems."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from pyapp.engine.commands import Card
from pyapp.engine.core import Scheduler
from pyapp.engine.state import Creature, Stage
from pyapp.engine.track import Now
from pyapp.systems.turns import actions, flow, joining, lanes, overrides, points, validation
from pyapp.systems.turns.state import Fight, Turns


def _is_limited(table: Turns, creature: Creature) -> bool:
    return any(actions.is_limited(table, turn) for turn in table.fight.order.turns_of(creature.id))


@frozen
class TurnOrder(Scheduler):
    """Turns come from the highest count down, round after round. Turn features supply the rest of the rules."""

    round_seconds: int = 6

    verbs = (flow.next_turn, overrides.move, overrides.set_count, overrides.give)
    state = Fight
    unit = "count"
    facts = {
        "limited": _is_limited,
        "label": lambda table, creature: lanes.labels(table.fight.order).get(creature.id),
        # The feature that makes creatures flat-footed answers this in its place.
        "flat-footed": lambda table, creature: False,
    }

    start = staticmethod(joining.start)
    join = staticmethod(joining.join)
    axis = staticmethod(lanes.axis)
    lanes = staticmethod(lanes.lanes)
    overrides = staticmethod(overrides.for_mark)
    validate = staticmethod(validation.validate)

    def leave(self, table: Turns, creature: Creature) -> None:
        for turn in table.fight.order.turns_of(creature.id):
            points.keep_last_place(table, turn)
            flow.withdraw(table, turn.id)

    def move_on(self, table: Turns) -> None:
        flow.run_on(table)
        points.sweep(table)

    def round(self, table: Turns) -> int:
        return table.fight.order.round

    def now(self, table: Turns) -> Now:
        order = table.fight.order
        seconds = (order.round if table.fight.had_surprise else order.round - 1) * self.round_seconds
        if not order.acting:
            return Now(order.round, None, (), "nobody can act", seconds)
        acting, turn = order.acting[-1], order.current
        count = order[acting.anchor].count if order.is_reacting(acting) else turn.count
        when = f"count {count}" if turn.label is None else turn.label
        return Now(order.round, count, (turn.creature,), when, seconds, label=turn.label or "")

    def elapsed(self, table: Turns) -> int:
        """Count the round in which a fight ends in full, since all turns of a round share its seconds (C22)."""
        return self.now(table).seconds + (self.round_seconds if table.encounter.stage is Stage.FINISHED else 0)

    def order(self, table: Turns) -> Iterator[str]:
        return (f"{table.creature(turn.creature)} {turn.shown}".rstrip() for turn in table.fight.order.turns)

    def in_turn(self, table: Turns, creature: Creature) -> bool:
        order = table.fight.order
        return any(not acting.readied and order.turn(acting.place).creature == creature.id for acting in order.acting)

    def turn_cards(self, table: Turns) -> Sequence[Card]:
        order = table.fight.order
        if not order.acting:
            return ()
        lines = () if order.acting[-1].readied else (str(order.current.why[0]),)
        return [Card(table.creature(order.current.creature).name, order.current.creature, lines)]
