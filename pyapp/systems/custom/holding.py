"""Delay and ready exist only if the recipe says so."""

from attrs import evolve

from pyapp.engine.commands import Card, Refusal
from pyapp.engine.schedule.order import Turn
from pyapp.engine.state import Creature
from pyapp.systems.custom.recipe import recipe_of
from pyapp.systems.turns import TurnFeature, Turns


class HoldingOption(TurnFeature):
    """This follows `Delay` and `Ready`, and refuses both unless `holding` is on."""

    def guard_delay(self, table: Turns) -> None:
        if not recipe_of(table).holding:
            raise Refusal("This turn order has no delaying or readying. The option holding=yes brings them.")

    def guard_ready(self, table: Turns, turn: Turn) -> None:
        self.guard_delay(table)

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        """Offer no count to delay to, where turns go by no number."""
        if recipe_of(table).by_number:
            return card
        return evolve(card, offers=tuple(offer for offer in card.offers if "count" not in offer.asks))
