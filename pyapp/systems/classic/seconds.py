"""The ten seconds of a turn (C9, C22)."""

from typing import Annotated

from attrs import evolve

from pyapp.engine.commands import Card, Choice, Meter, Offer, Refusal, command, permits, verb
from pyapp.engine.schedule.order import Turn
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, counted
from pyapp.systems.turns import TurnFeature, Turns, actor, is_limited, is_surprise_turn, progress_of, spend

ACTS = Phrase("spends-seconds", "{who} takes a {action} action, and has {left:second} left.", "C22")

ROUND = 10
SECONDS = {"basic": 4, "move": 4, "quick": 2, "free": 0}


def _left(table: Turns, turn: Turn) -> int:
    return ROUND - sum(SECONDS.get(action, 0) for action in progress_of(table, turn).actions)


def left_to(table: Turns, creature: Creature) -> int:
    return min((_left(table, turn) for turn in table.fight.order.turns_of(creature.id)), default=ROUND)


def guard(table: Turns, action: str) -> tuple[Creature, Turn]:
    creature, turn = actor(table)
    left = _left(table, turn)
    if SECONDS[action] and left < ROUND:
        if table.fight.order.acting[-1].readied:
            raise Refusal(f"{creature} readied one basic action, and has taken it.", "C15")
        if is_surprise_turn(table, turn):
            raise Refusal(f"{creature} has had its one action of the surprise round.", "C9")
        if is_limited(table, turn):
            raise Refusal(f"{creature} is disabled, and has had its one action.", "D4")
    if SECONDS[action] > left:
        raise Refusal(
            f"A {action} action takes {counted(SECONDS[action], 'second')}, and {creature} has {left} left.", "C22"
        )
    return creature, turn


@verb()
def act(table: Turns, action: Annotated[str, Choice(tuple(SECONDS)), "Action"]) -> None:
    """Spend an action of the current turn. A move is a basic action spent on moving."""
    creature, turn = guard(table, action)
    spend(table, turn, action)
    table.say(ACTS(creature, action, _left(table, turn)))


class Seconds(TurnFeature):
    """A turn has ten seconds, which its actions spend (C22)."""

    verbs = (act,)
    facts = {"seconds": left_to}

    def guard_ready(self, table: Turns, turn: Turn) -> None:
        guard(table, "basic")

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        for action, seconds in SECONDS.items():
            if permits(guard, table, action):
                label = f"{action.capitalize()} {seconds} s" if seconds else "Free"
                card = card.offering(Offer(label, command("act", action=action)))
        turn = table.fight.order.current
        parts = tuple((action, SECONDS[action]) for action in progress_of(table, turn).actions if SECONDS.get(action))
        return evolve(card, meter=Meter(f"{_left(table, turn)} of {ROUND} seconds left", ROUND, parts))
