"""`classic`, as the engine sees it."""

from attrs import evolve

from pyapp.engine.commands.offers import Card
from pyapp.engine.schedule.order import Place
from pyapp.systems.classic import seconds
from pyapp.systems.turns import surprise
from pyapp.systems.turns.abilities import better_first
from pyapp.systems.turns.rules import Terms
from pyapp.systems.turns.state import Fighter, Turns
from pyapp.systems.turns.system import DELAY, FACTS, VERBS, TurnSystem


class Classic(TurnSystem[Turns]):
    verbs = (*VERBS, *DELAY, seconds.act, surprise.notice)
    facts = {**FACTS, "seconds": seconds.left_to}  # noqa: RUF012
    round_seconds = seconds.ROUND
    roll_rule = "C1"
    tie_rule = "C3"
    limit = "one basic action"

    def bonus_terms(self, creature: Fighter) -> Terms:
        better, _ = better_first(creature.stats)
        return [(better.modifier, better.name), (creature.stats.mod, "modifier")]

    def guard_ready(self, table: Turns, turn: Place) -> None:
        seconds.guard(table, "basic")

    def turn_card(self, table: Turns, creature: Fighter, card: Card) -> Card:
        if creature.event:
            return card
        return evolve(card, offers=(*seconds.offers(table), *card.offers), meter=seconds.meter(table))
