"""Whose turn it is, and what that turn has spent."""

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.engine.schedule.order import Turn
from pyapp.engine.state import Creature
from pyapp.engine.state.encounter import Life
from pyapp.systems.turns.feature import TurnFeature
from pyapp.systems.turns.state import Progress, Turns, owner


def actor(table: Turns) -> tuple[Creature, Turn]:
    """Give the creature that acts now, in its turn or in a readied action."""
    order = table.fight.order
    if not order.acting:
        raise Refusal("Nobody is acting.", "G10")
    turn = order.current
    creature = owner(table, turn)
    if creature.event:
        raise Refusal(f"{creature} is an event, and takes no actions.", "P3")
    if creature.down:
        raise Refusal(f"{creature} is down.", "G4")
    return creature, turn


def own_turn(table: Turns) -> tuple[Creature, Turn]:
    creature, turn = actor(table)
    if table.fight.order.acting[-1].readied:
        raise Refusal(f"{creature} is taking a readied action, which is not a turn of its own.", "C16")
    return creature, turn


def progress_of(table: Turns, turn: Turn) -> Progress:
    return table.fight.progress.get(turn.id, Progress())


def is_surprise_turn(table: Turns, turn: Turn) -> bool:
    """Tell whether surprise limits a turn. That ends with the surprise round, even for a turn delayed out of it."""
    return progress_of(table, turn).limited and table.fight.order.round == 0


def is_limited(table: Turns, turn: Turn) -> bool:
    """Tell whether a turn that has begun has only one action: by surprise, or as its creature is disabled (D4)."""
    return is_surprise_turn(table, turn) or (
        turn.id in table.fight.progress and owner(table, turn).life is Life.DISABLED
    )


def spend(table: Turns, turn: Turn, action: str) -> None:
    progress = evolve(progress_of(table, turn), actions=(*progress_of(table, turn).actions, action))
    table.change_fight(progress={**table.fight.progress, turn.id: progress})
    table.tell(TurnFeature.on_acted, owner(table, turn), action)
