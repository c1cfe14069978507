"""A readied action includes a 5-foot step, unless the creature has moved in that round (C20)."""

from typing import Annotated

from attrs import evolve, frozen

from pyapp.engine.commands import Card, Choice, Offer, command, permits, verb
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase
from pyapp.systems.turns import actions
from pyapp.systems.turns.feature import TurnFeature
from pyapp.systems.turns.state import Turns

MOVES = Phrase("moves", "{who} moves.", "C20")


@frozen
class Moved:
    moved: frozenset[int] = frozenset()
    """These creatures have moved in this round."""


@verb("act")
def note_move(table: Turns, action: Annotated[str, Choice(("move",)), "Action"]) -> None:
    """Note that the acting creature has moved, which rules out a 5-foot step in a readied action."""
    creature, turn = actions.actor(table)
    actions.spend(table, turn, action)
    table.say(MOVES(creature))


class FiveFootStep(TurnFeature):
    """The card of a readied action says whether the creature may still take a 5-foot step (C20)."""

    state = Moved

    def on_acted(self, table: Turns, creature: Creature, action: str) -> None:
        if action == "move":
            table.change_state(Moved, moved=table.state(Moved).moved | {creature.id})

    def on_round_end(self, table: Turns) -> None:
        table.change_state(Moved, moved=frozenset())

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        if not table.fight.order.acting[-1].readied:
            return card
        line = "It has not moved in this round, so it may take a 5-foot step (C20)."
        if creature.id in table.state(Moved).moved:
            line = "It has moved in this round, so no 5-foot step (C20)."
        return evolve(card, lines=(*card.lines[:1], line, *card.lines[1:]))


class MoveAction(TurnFeature):
    """This notes a move, in a system that does not count a turn's actions."""

    verbs = (note_move,)

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        may_move = permits(actions.own_turn, table) and creature.id not in table.state(Moved).moved
        return card.offering(Offer("Moved", command("act", action="move"))) if may_move else card
