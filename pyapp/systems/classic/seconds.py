"""The ten seconds of a turn (C9, C22)."""

from collections.abc import Iterator
from typing import Annotated

from pyapp.engine.commands.command import command
from pyapp.engine.commands.kinds import Choice
from pyapp.engine.commands.offers import Meter, Offer
from pyapp.engine.commands.refusals import Refusal, permits
from pyapp.engine.commands.verbs import verb
from pyapp.engine.schedule.order import Place
from pyapp.systems.turns.actions import actor, is_limited, progress_of, spend
from pyapp.systems.turns.state import Fighter, Turns

ROUND = 10
SECONDS = {"basic": 4, "move": 4, "quick": 2, "free": 0}


def _left(table: Turns, turn: Place) -> int:
    return ROUND - sum(SECONDS.get(action, 0) for action in progress_of(table, turn).actions)


def left_to(table: Turns, creature: Fighter) -> int:
    return min((_left(table, turn) for turn in table.fight.order.turns_of(creature.id)), default=ROUND)


def guard(table: Turns, action: str) -> tuple[Fighter, Place]:
    creature, turn = actor(table)
    left = _left(table, turn)
    if SECONDS[action] and left < ROUND:
        if table.fight.order.acting[-1].readied:
            raise Refusal(f"{creature} readied one basic action, and has taken it.", "C15")
        if is_limited(table, turn):
            raise Refusal(f"{creature} has had its one action of the surprise round.", "C9")
    if SECONDS[action] > left:
        raise Refusal(f"A {action} action takes {SECONDS[action]} seconds, and {creature} has {left} left.", "C22")
    return creature, turn


@verb()
def act(table: Turns, action: Annotated[str, Choice(tuple(SECONDS)), "Action"]) -> None:
    """Spend an action of the current turn. A move is a basic action spent on moving."""
    creature, turn = guard(table, action)
    spend(table, turn, action)
    table.say(f"{creature} takes a {action} action, and has {_left(table, turn)} seconds left.", "C22")


def offers(table: Turns) -> Iterator[Offer]:
    for action, seconds in SECONDS.items():
        if permits(guard, table, action):
            yield Offer(f"{action.capitalize()} {seconds} s" if seconds else "Free", command("act", action=action))


def meter(table: Turns) -> Meter:
    order = table.fight.order
    turn = order[order.acting[-1].place]
    parts = tuple((action, SECONDS[action]) for action in progress_of(table, turn).actions if SECONDS.get(action))
    return Meter(f"{_left(table, turn)} of {ROUND} seconds left", ROUND, parts)
