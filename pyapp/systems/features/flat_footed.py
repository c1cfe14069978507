"""Being flat-footed until one's first turn (C4, C5)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from attrs import frozen

from pyapp.engine.commands import Flag, Refusal
from pyapp.engine.core import Stat
from pyapp.engine.state import Creature
from pyapp.engine.state.statistics import Dodging, flat_footed_ac
from pyapp.engine.text import Term
from pyapp.systems.features.surprise import is_unaware
from pyapp.systems.turns import TurnFeature, Turns


@frozen
class Vigilance:
    alert: Annotated[bool, Flag(), "Alert", "Never flat-footed"] = False


@frozen
class Caught:
    """The creatures that are still flat-footed."""

    fresh: frozenset[int] = frozenset()
    """These creatures have yet to be called on."""
    unready: frozenset[int] = frozenset()
    """These creatures began unaware, and have yet to act."""


def is_flat_footed(table: Turns, creature: Creature) -> bool:
    caught = table.state(Caught)
    waiting = creature.id in caught.fresh or (creature.id in caught.unready and is_unaware(creature))
    return waiting and not creature.stats[Vigilance].alert


@frozen
class FlatFooted(TurnFeature):
    """A creature is flat-footed until its first turn, which lowers its AC and bars its reactions (C4, C5)."""

    unaware_until_it_acts: bool = True

    fields = (Dodging, Vigilance)
    state = Caught
    facts = {"flat-footed": is_flat_footed}

    def on_entered(self, table: Turns, creatures: Sequence[Creature], *, at_start: bool) -> None:
        table.change_state(Caught, fresh=table.state(Caught).fresh | {who.id for who in creatures if not who.event})
        if at_start and self.unaware_until_it_acts:
            table.change_state(Caught, unready=frozenset(who.id for who in creatures if is_unaware(who)))

    def on_called(self, table: Turns, creature: Creature) -> None:
        table.change_state(Caught, fresh=table.state(Caught).fresh - {creature.id})

    def on_acted(self, table: Turns, creature: Creature, action: str) -> None:
        table.change_state(Caught, unready=table.state(Caught).unready - {creature.id})

    def guard_reaction(self, table: Turns, creature: Creature) -> None:
        if is_flat_footed(table, creature):
            raise Refusal(f"{creature} is flat-footed, and takes no reactions.", "C5")

    def terms(self, table: Turns, creature: Creature, stat: Stat) -> Sequence[Term]:
        """Take the Dexterity and dodge bonuses off a flat-footed creature's AC, and keep a penalty (C5)."""
        return flat_footed_ac(creature) if stat in Stat.AC and is_flat_footed(table, creature) else ()

    def denies_dodge(self, table: Turns, creature: Creature) -> bool:
        return is_flat_footed(table, creature)

    def badges(self, table: Turns) -> Iterator[tuple[int, str]]:
        return ((who.id, "flat-footed") for who in table.everyone if is_flat_footed(table, who))
