"""`plain`: hit points that go below 0, and conditions that are only labels."""

from collections.abc import Iterator

from pyapp.engine.combat.hits import Hits
from pyapp.engine.combat.ongoing import OngoingDamage, OngoingHealing
from pyapp.engine.commands import Offer, command
from pyapp.engine.core import Feature, Game, Table
from pyapp.engine.rules.health import HitPoints, revive
from pyapp.engine.rules.resting import Rests
from pyapp.engine.state import Creature
from pyapp.engine.state.encounter import Life
from pyapp.engine.state.results import Blow
from pyapp.games import conditions


class EarlierFates(Feature):
    """A party member whom another game left dead or stable stays so, and can be revived (D1)."""

    verbs = (revive,)
    facts = {"state": lambda _, who: who.life if who.life is not Life.USUAL else "down" if who.down else "up"}

    def on_wounded(self, table: Table, before: Creature, blow: Blow) -> None:
        if before.life is Life.STABLE:
            table.change_creature(table.creature(before.id), life=Life.USUAL)

    def badges(self, table: Table) -> Iterator[tuple[int, str]]:
        return ((who.id, who.life) for who in table.everyone if who.life is not Life.USUAL)

    def offers(self, table: Table, creature: Creature) -> list[Offer]:
        return [Offer("Revive", command("revive", who=creature))] if creature.dead else []


PLAIN = Game(
    (HitPoints(party_can_die=False), EarlierFates(), Hits(), OngoingDamage(), OngoingHealing(), Rests()),
    conditions.D20,
)
