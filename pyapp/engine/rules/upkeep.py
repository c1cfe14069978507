"""What comes round at the start and the end of a creature's turn, in the order of A8."""

from pyapp.engine.core import Feature, Table
from pyapp.engine.rules import counters, effects
from pyapp.engine.state.encounter import Edge


def start_turn(table: Table, creature_id: int) -> None:
    effects.turn_starts(table, creature_id)
    if creature := table.find(creature_id):
        counters.refill(table, creature, lambda counter: counter.refills)
        _upkeep(table, creature_id, Edge.START)


def start_further_turn(table: Table, creature_id: int) -> None:
    """Start a turn of a creature that has had its upkeep in this round (R12)."""
    effects.turn_starts(table, creature_id)
    table.tell(Feature.on_further_turn, table.creature(creature_id))


def end_turn(table: Table, creature_id: int) -> None:
    effects.turn_ends(table, creature_id)
    if table.find(creature_id):
        _upkeep(table, creature_id, Edge.END)


def _upkeep(table: Table, creature_id: int, edge: Edge) -> None:
    for phase, feature in table.rules.upkeep:
        feature.on_upkeep(table, table.creature(creature_id), edge, phase)
