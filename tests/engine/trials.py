"""Rules that Segue does not have, written as a contributor would write them."""

from contextlib import contextmanager
from functools import cache
from typing import Annotated

from attrs import frozen

from pyapp import catalogue
from pyapp.engine.commands.base import command
from pyapp.engine.commands.kinds import Flag
from pyapp.engine.commands.offers import Offer
from pyapp.engine.commands.verbs import verb
from pyapp.engine.core.feature import Feature, Stat
from pyapp.engine.core.ruleset import Listing, System
from pyapp.engine.core.table import Table
from pyapp.engine.rules.targets import Who
from pyapp.engine.schedule.order import Turn
from pyapp.engine.text.sentences import VERBATIM
from pyapp.engine.text.sums import Term
from pyapp.systems.turns.feature import TurnFeature
from pyapp.systems.turns.scheduler import TurnOrder
from pyapp.systems.turns.ties import Ties


@contextmanager
def installed(monkeypatch, name, system):
    """Put a system in the catalogue for a while, as one more entry of its list or in the place of one."""
    usual = catalogue.system_named
    with monkeypatch.context() as patch:
        patch.setitem(catalogue.SYSTEMS, name, Listing(name, name, ""))
        patch.setattr(catalogue, "system_named", lambda wanted: system if wanted == name else usual(wanted))
        # Pairings that were made before, or are made meanwhile, must not outlast the change.
        patch.setattr(catalogue, "_paired", cache(catalogue._paired.__wrapped__))
        yield


@frozen
class Senses:
    blindsight: Annotated[bool, Flag(), "Blindsight"] = False


@frozen
class Blind:
    blind: frozenset[int] = frozenset()


@verb()
def blind(table: Table, who: Who) -> None:
    """Blind a creature, or give it back its sight."""
    table.change_state(Blind, blind=table.state(Blind).blind ^ {who.id})


class Blinded(Feature):
    """A blinded creature has -2 AC, unless it has blindsight."""

    verbs = (blind,)
    fields = (Senses,)
    state = Blind

    def terms(self, table, creature, stat):
        if stat in Stat.AC and creature.id in table.state(Blind).blind and not creature.stats[Senses].blindsight:
            yield Term(-2, "blinded")

    def badges(self, table):
        return ((who, "blinded") for who in table.state(Blind).blind)

    def offers(self, table, creature):
        if not creature.event:
            yield Offer("Blind", command("blind", who=creature))


RANKS = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")


class Dealing(TurnFeature):
    """Each creature draws a card, and the highest goes first."""

    def new_turns(self, table, creatures):
        for who in creatures:
            rank = table.roll(len(RANKS), who, "Card")
            label = RANKS[rank - 1]
            yield Turn(who.id, rank, who.id, why=(VERBATIM(f"{who} draws: {label}."),), label=label)


CARDS = System(TurnOrder(), features=(Dealing(), Ties("")))
