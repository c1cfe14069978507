"""Whose turn it is, and what that turn has spent."""

from typing import Annotated

from attrs import evolve

from pyapp.engine.commands.kinds import Choice
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.schedule.order import Place
from pyapp.systems.turns.flow import has_acted
from pyapp.systems.turns.state import Fighter, Progress, Turns
from pyapp.systems.turns.ties import owner


def actor(table: Turns) -> tuple[Fighter, Place]:
    """The creature that acts now, in its turn or in a readied action."""
    order = table.fight.order
    if not order.acting:
        raise Refusal("Nobody is acting.", "G10")
    turn = order[order.acting[-1].place]
    creature = owner(table, turn)
    if creature.event:
        raise Refusal(f"{creature} is an event, and takes no actions.", "P3")
    if creature.down:
        raise Refusal(f"{creature} is down.", "G4")
    return creature, turn


def own_turn(table: Turns) -> tuple[Fighter, Place]:
    creature, turn = actor(table)
    if table.fight.order.acting[-1].readied:
        raise Refusal(f"{creature} is taking a readied action, which is not a turn of its own.", "C16")
    return creature, turn


def progress_of(table: Turns, turn: Place) -> Progress:
    return table.fight.progress.get(turn.id, Progress())


def is_limited(table: Turns, turn: Place) -> bool:
    """The limit ends with the surprise round, even for a turn that was delayed out of it."""
    return progress_of(table, turn).limited and table.fight.order.round == 0


def spend(table: Turns, turn: Place, action: str) -> None:
    progress = progress_of(table, turn)
    table.change_fight(
        progress={**table.fight.progress, turn.id: evolve(progress, actions=(*progress.actions, action))}
    )
    has_acted(table, owner(table, turn))
    if action == "move":
        table.change_fight(moved=table.fight.moved | {turn.creature})


@verb("act")
def note_move(table: Turns, action: Annotated[str, Choice(("move",)), "Action"]) -> None:
    """Note that the acting creature has moved, which rules out a 5-foot step in a readied action."""
    creature, turn = actor(table)
    spend(table, turn, action)
    table.say(f"{creature} moves.", "C20")
