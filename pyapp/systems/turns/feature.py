"""The points at which a feature can bear on an order of turns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from pyapp.engine.commands import Offer
from pyapp.engine.core import Feature
from pyapp.engine.schedule.order import EffectPoint, Place, Turn, Vacancy
from pyapp.engine.state import Creature
from pyapp.engine.text import Sentence
from pyapp.engine.track import Axis, Lane, Mark, Now, Zone
from pyapp.systems.turns.state import Turns


class Opening(IntEnum):
    """How a turn comes up. Where features differ, the later member wins."""

    FULL = auto()
    LIMITED = auto()
    SKIPPED = auto()
    """The turn starts and ends for effects, and is not taken."""
    NONE = auto()


class Lull(IntEnum):
    """What follows when no turn is due. Where features differ, the later member wins."""

    ROUND_ENDS = auto()
    MORE_IS_DUE = auto()
    CHOICE = auto()
    """Time stands still until somebody is picked."""


class TieBreak(NamedTuple):
    """One step in settling a tie. The higher value goes first."""

    value: int
    phrase: Callable[..., Sentence]
    shown: tuple[object, ...] = ()
    """The phrase is filled with the winner's, and then with the loser's."""


class TurnFeature(Feature):
    """A feature of a system whose scheduler is `TurnOrder`. A subclass overrides only what it needs."""

    skipping_rule = ""
    """The log cites this rule when the feature makes a creature skip a turn."""

    # Finding a place

    def new_turns(self, table: Turns, creatures: Sequence[Creature]) -> Iterable[Turn]:
        """Roll or deal the turns of creatures and events that enter the fight. One feature of a system does this."""
        return ()

    def rolls(self, table: Turns, creature: Creature) -> bool:
        """Tell whether `new_turns` finds a creature's place. If not, this feature gives it one in `on_entered`."""
        return True

    def joining(self, table: Turns, turn: Turn) -> Turn:
        """Adjust the new turn of a creature that joins after the start."""
        return turn

    def tie_breaks(self, table: Turns, creature: Creature, turn_id: int) -> Iterable[TieBreak]:
        return ()

    def roll_off(self, table: Turns, tied: Sequence[Creature], count: int) -> dict[int, tuple[int, ...]]:
        """Give faces that part creatures whom no tie-break does. With none, whoever was added first wins."""
        return {}

    def seat_all(self, table: Turns, turns: Sequence[Turn]) -> bool:
        """Make the first round's order of these new turns, and tell if it did. Otherwise their counts decide."""
        return False

    def seat_joiners(self, table: Turns, turns: Sequence[Turn]) -> bool:
        """Put joiners' new turns into the order, and tell if it did. Otherwise their counts decide."""
        return False

    def surprise_round(self, table: Turns) -> Sentence | None:
        """Announce a round 0, if the fight opens with one."""
        return None

    # Time

    def opening(self, table: Turns, creature: Creature) -> Opening:
        return Opening.FULL

    def can_come_up(self, table: Turns, turn: Turn) -> bool:
        return True

    def calls_ahead(self, table: Turns) -> Iterable[Turn]:
        """Give unused turns that come next, wherever they stand in the order."""
        return ()

    def point_can_come_up(self, table: Turns, point: EffectPoint | Vacancy) -> bool:
        return True

    def lull(self, table: Turns) -> Lull:
        """Make more turns due, or wait for a choice, before the round ends."""
        return Lull.ROUND_ENDS

    def has_had_upkeep(self, table: Turns, creature: Creature) -> bool:
        """Tell whether a turn that begins now brings no ongoing damage, healing, saves or refills."""
        return False

    def times_effects(self, table: Turns) -> bool:
        """Tell whether the feature itself takes the rounds off effects."""
        return False

    def on_entered(self, table: Turns, creatures: Sequence[Creature], *, at_start: bool) -> None: ...

    def on_moved(self, table: Turns, turn: Turn, reason: Sentence) -> None:
        """React to a turn having been put in another place."""

    def on_turn_began(self, table: Turns, creature: Creature) -> None:
        """React to the start of a turn, even if it is skipped."""

    def on_given(self, table: Turns, turn: Turn) -> None:
        """React to a turn that the GM has given out of order, once it has begun (G9)."""

    def on_called(self, table: Turns, creature: Creature) -> None:
        """React to a creature being called on to act."""

    def on_acted(self, table: Turns, creature: Creature, action: str) -> None:
        """React to an action being spent or, with no action, to the end of a turn that was taken."""

    def on_turn_ended(self, table: Turns, turn_id: int, *, held: bool) -> None:
        """React to the end of a turn. It was `held` if it was delayed, or ended by readying."""

    def on_point(self, table: Turns, point: EffectPoint) -> None:
        """React to an effect's point coming up."""

    def on_round_end(self, table: Turns) -> None: ...

    def on_round_opened(self, table: Turns) -> None:
        """React to a round after the first, before its reinforcements arrive."""

    # Refusing

    def guard_next(self, table: Turns) -> None:
        """Refuse if time cannot be moved on."""

    def guard_delay(self, table: Turns) -> None:
        """Refuse if no turn can be delayed."""

    def guard_ready(self, table: Turns, turn: Turn) -> None:
        """Refuse if the turn has no action left to ready with."""

    # Drawing

    def forecasts(self, table: Turns) -> Iterable[tuple[int, Mark]]:
        """Give marks for where turns will go by themselves, each with the id of its turn."""
        return ()

    def zones(self, first: int, last: int) -> Iterable[Zone]:
        return ()


class OwnTrack(Feature, ABC):
    """A system has this feature if its counts only sort the turns, and are not what the table sees."""

    @abstractmethod
    def shown(self, table: Turns, count: int) -> str:
        """Give what the table sees of a count. That is empty if it sees nothing."""

    @abstractmethod
    def count_named(self, table: Turns, number: int) -> int:
        """Give the count that a typed number stands for, or refuse."""

    @abstractmethod
    def asks_for_initiative(self, table: Turns) -> bool: ...

    @abstractmethod
    def suits_a_strip(self, table: Turns) -> bool: ...

    @abstractmethod
    def describe_event(self, table: Turns, event: Creature) -> str: ...

    @abstractmethod
    def round_seconds(self, table: Turns) -> int: ...

    @abstractmethod
    def now(self, table: Turns, seconds: int) -> Now: ...

    @abstractmethod
    def order(self, table: Turns) -> Iterable[str]: ...

    @abstractmethod
    def lanes(self, table: Turns) -> Sequence[Lane]: ...

    @abstractmethod
    def axis(self, table: Turns, lanes: Sequence[Lane]) -> Axis: ...

    @abstractmethod
    def overrides(self, table: Turns, creature: Creature, mark: Mark) -> Iterable[Offer]: ...


def own_track(table: Turns) -> OwnTrack | None:
    found = table.rules.features_of(OwnTrack)
    return found[0] if found else None


def shown(table: Turns, place: Place) -> int | str:
    """Give a place's count as the table sees it."""
    if isinstance(place, Turn) and place.label is not None:
        return place.label
    return track.shown(table, place.count) if (track := own_track(table)) else place.count


def count_named(table: Turns, number: int) -> int:
    return track.count_named(table, number) if (track := own_track(table)) else number


def turn_features(table: Turns) -> tuple[TurnFeature, ...]:
    return table.rules.features_of(TurnFeature)
