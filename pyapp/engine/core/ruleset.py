"""What an initiative system provides. Shared code knows a system through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from attrs import frozen

from pyapp.engine.commands.offers import Card, Offer
from pyapp.engine.commands.verbs import Param, Verb
from pyapp.engine.core.table import AnyTable
from pyapp.engine.state.encounter import AnyCreature, AnyEncounter, Effect, Encounter
from pyapp.engine.state.statblock import StatBlock
from pyapp.engine.track.marks import Axis, Lane, Mark, Now

T = TypeVar("T", bound=AnyTable)

Fact = Callable[[Any, Any], str | int | bool | None]
"""Answers `show NAME FACT`, given the table and the creature."""


@frozen
class NoOptions:
    pass


@frozen(cache_hash=True)
class Listing:
    """What is known of a system before it is loaded."""

    name: str
    title: str
    summary: str
    """One line for the chooser."""
    home: str
    """Its class, as `MODULE:NAME` within `pyapp.systems`."""


class System(ABC, Generic[T]):
    stats: type
    fight: type
    options: type = NoOptions
    verbs: tuple[Verb, ...]
    """Its own commands. `next`, and the overrides `place` and `give` (G9), are always among them."""
    facts: Mapping[str, Fact]
    conditions: tuple[str, ...]
    effect_fields: tuple[Param, ...] = ()
    """More arguments of `effect`, which `effect_began` receives."""
    main_fields: tuple[str, ...]
    """Those of its fields that stand in sight when adding."""
    unused_fields: frozenset[str] = frozenset()
    """Fields that it accepts and ignores, and that forms leave out."""
    takes_turns = True
    """Whether `next` ends one creature's turn, so that its player may send it."""
    order_repeats = True
    """Whether a round opens as the last one left it. If not, players are not told who will be first."""
    stops_at_zero = False
    """Whether hit points do."""
    bonus_field = ""
    """The field that is marked as blank when an import does not settle the initiative bonus."""

    def __init__(self, listing: Listing) -> None:
        self.name, self.title, self.summary = listing.name, listing.title, listing.summary

    def fields_from(self, block: StatBlock, creature: AnyCreature) -> Mapping[str, object]:
        """What a stat block gives, beyond the plain copies that `creature` already has. None marks a blank."""
        return {}

    def new_encounter(self) -> AnyEncounter:
        return Encounter(self.name, self.fight(), self.options())

    # Time

    @abstractmethod
    def start(self, table: T) -> None:
        """Open the first round. `arrivals.arrive` tells who is there for it."""

    @abstractmethod
    def join(self, table: T, newcomers: Sequence[AnyCreature]) -> None:
        """Creatures or events enter a round that is under way (G6)."""

    @abstractmethod
    def leave(self, table: T, creature: AnyCreature) -> None:
        """It is about to be taken out of a fight that it is in (G7). Time moves on in `settle`, not here."""

    def settle(self, table: T) -> None:
        """After every command of a running fight: tidy up, and move on if nobody is acting (G10)."""

    # Reactions to what shared commands do. These come before the start too.

    def admit(self, table: T, creature: AnyCreature) -> None:
        """Refuse a new or edited creature whose fields break a rule."""

    def wounded(self, table: T, creature: AnyCreature, damage: int) -> None:
        """It took damage, temporary hit points included. `creature` is as it was before. `fell` follows."""

    def fell(self, table: T, creature: AnyCreature) -> None:
        """It went down."""

    def rose(self, table: T, creature: AnyCreature) -> None:
        """It is down no longer."""

    def removed(self, table: T, creature: AnyCreature) -> None:
        """It is about to be taken out, whether or not it is in a fight. `leave` follows if it is."""

    def effect_began(self, table: T, effect: Effect, **fields: Any) -> None:
        """Give a timed effect its point in time (G5)."""

    def effect_ended(self, table: T, effect: Effect) -> None:
        """It is gone from the last of its targets."""

    # Reading

    @abstractmethod
    def round(self, table: T) -> int:
        """Also asked before the start."""

    @abstractmethod
    def now(self, table: T) -> Now: ...

    def elapsed(self, table: T) -> int:
        """Seconds of game time: so far, or in all once the fight has ended."""
        return self.now(table).seconds

    @abstractmethod
    def order(self, table: T) -> Iterable[str]:
        """The entries that answer `order`."""

    @abstractmethod
    def in_turn(self, table: T, creature: AnyCreature) -> bool:
        """Whether a turn of its own is under way."""

    def armor_class(self, table: T, creature: AnyCreature) -> int | None:
        return creature.ac

    @abstractmethod
    def describe(self, table: T, creature: AnyCreature) -> str:
        """What it brings to initiative, in a few words: `d20 + 3 Dex`, `2 attacks`."""

    @abstractmethod
    def lanes(self, table: T) -> Sequence[Lane]:
        """One for each creature and event that is present, and for any effect worth drawing."""

    @abstractmethod
    def axis(self, table: T, lanes: Sequence[Lane]) -> Axis:
        """An axis for these lanes. Its extent gives nothing away about lanes that were left out."""

    @abstractmethod
    def cards(self, table: T) -> Iterable[Card]:
        """For the panel of a running fight: who acts, and whatever else waits on the GM."""

    def preparations(self, table: T) -> Iterable[Offer]:
        """What can be done before the start, other than adding and editing."""
        return ()

    @abstractmethod
    def offers(self, table: T, creature: AnyCreature) -> Iterable[Offer]:
        """What can be done with one creature or event that is in a running fight."""

    @abstractmethod
    def overrides(self, table: T, creature: AnyCreature, mark: Mark) -> Iterable[Offer]:
        """The ways to move one of its marks (G9). Dragging fills in the `to` of the `place` among them."""

    @abstractmethod
    def verify(self, table: T) -> None:
        """Refuse a saved fight whose parts do not fit together, so that it cannot crash later."""


AnySystem = System[Any]
