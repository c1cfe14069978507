"""The surprise round of `fluid`, in which a count above 20 gives further turns (F16 to F19)."""

from typing import Annotated

from attrs import frozen

from pyapp.engine.commands import Card, Choice
from pyapp.engine.state import Creature
from pyapp.engine.text import Sentence
from pyapp.systems.features.surprise import USUAL_LIMIT, announce_surprise, is_unaware, with_limit
from pyapp.systems.turns import Opening, TurnFeature, Turns

_READINGS = {"rule": "in full, as the rule says", "example": "limited, as the example shows"}


@frozen
class Reading:
    """The option that settles where the source's rule and its example disagree (F19)."""

    surprise: Annotated[
        str,
        Choice(tuple(_READINGS), _READINGS),
        "Further surprise turns of the aware",
        "The book says both (for a count above 20)",
    ] = "rule"


@frozen
class Opened:
    opened: frozenset[int] = frozenset()
    """The first turn of the surprise round has come for these creatures."""


class FluidSurprise(TurnFeature):
    """Everyone has a place in the surprise round, but the unaware skip their first turn in it (F16 to F19)."""

    state = Opened
    options = Reading
    skipping_rule = "F16"

    def surprise_round(self, table: Turns) -> Sentence | None:
        return announce_surprise(table, "F16")

    def opening(self, table: Turns, creature: Creature) -> Opening:
        if table.fight.order.round > 0:
            return Opening.FULL
        first = creature.id not in table.state(Opened).opened
        if is_unaware(creature):
            return Opening.SKIPPED if first else Opening.LIMITED
        return Opening.LIMITED if first or table.options[Reading].surprise == "example" else Opening.FULL

    def on_turn_began(self, table: Turns, creature: Creature) -> None:
        opened = table.state(Opened).opened | {creature.id} if table.fight.order.round == 0 else frozenset()
        table.change_state(Opened, opened=opened)

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        return with_limit(table, card, USUAL_LIMIT)
