"""The points on which the d20 systems differ. The defaults are those of `classic`."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import Any, TypeVar, cast

from attrs import frozen

from pyapp.engine.commands.offers import Card
from pyapp.engine.core.ruleset import System
from pyapp.engine.core.table import AnyTable
from pyapp.engine.schedule.order import Acting, Place
from pyapp.engine.track.marks import Mark, Zone
from pyapp.systems.turns.state import Turns

T = TypeVar("T", bound=Turns)

Terms = Sequence[tuple[int, str]]
"""The parts of a bonus, each with its name."""


class Opening(Enum):
    """How a turn comes up."""

    FULL = auto()
    LIMITED = auto()
    SKIPPED = auto()
    """It starts and ends for effects, and is not taken."""
    NONE = auto()


@frozen
class TieBreak:
    """One step of a tie chain. The higher value goes first."""

    name: str
    value: int
    shown: str


class TurnRules(System[T]):
    round_seconds = 6
    roll_rule = ""
    tie_rule = ""
    rolls_off = True
    """Otherwise whoever was added first wins what the tie chain leaves level."""
    surprise_round = True
    surprise_rule = "C8"
    starts_flat_footed = True
    unaware_until_it_acts = True
    named_counts: range | None = range(-999, 1000)
    """The counts to which a creature may delay."""
    ready_is_a_reaction = False
    """Then it moves nobody's count, and a creature has one reaction between its turns."""
    limit = "one standard or move action"
    """What a limited turn is held to."""

    @abstractmethod
    def bonus_terms(self, creature: Any) -> Terms: ...

    def bonus(self, creature: Any) -> int:
        return sum(value for value, _ in self.bonus_terms(creature))

    def keep(self, creature: Any) -> Callable[[tuple[int, ...]], int] | None:
        """Which of two d20 it keeps for initiative, if it rolls two."""
        return None

    def tie_chain(self, table: T, creature: Any, place_id: int) -> Sequence[TieBreak]:
        return [TieBreak("higher bonus", self.bonus(creature), f"{self.bonus(creature):+}")]

    def joining(self, table: T, turn: Place) -> Place:
        """The turn of a creature that joins, as rolled."""
        return turn

    def can_come_up(self, table: T, turn: Place) -> bool:
        return True

    def opening(self, table: T, creature: Any) -> Opening:
        """C9."""
        if self.round(table) > 0:
            return Opening.FULL
        if creature.stats.unaware:
            return Opening.NONE
        return Opening.FULL if creature.stats.ambusher else Opening.LIMITED

    def turn_began(self, table: T, creature: Any) -> None:
        pass

    def turn_ended(self, table: T, place_id: int, *, held: bool) -> None:
        """`held` if it was delayed, or ended by readying."""

    def point_came_up(self, table: T, point: Place) -> None:
        pass

    def round_ends(self, table: T) -> None:
        pass

    def resumes_behind(self, acting: Sequence[Acting]) -> Acting:
        """C11: between turns, never inside one."""
        return acting[0]

    def guard_ready(self, table: T, turn: Place) -> None:
        """Refuse, if the turn has no action left to ready with."""

    def guard_reaction(self, table: T, creature: Any) -> None:
        """Refuse, if a rule of this game keeps it from reacting."""

    # For the page

    def in_flux(self, table: T) -> Iterable[int]:
        """The creatures about which this game's own fight state says something that their lanes show."""
        return ()

    def foresee(self, table: T, turn: Place) -> tuple[Mark, ...]:
        """Where a turn will go by itself."""
        return ()

    def badges(self, table: T, creature: Any) -> tuple[str, ...]:
        return ()

    def zones(self, first: int, last: int) -> Iterable[Zone]:
        return ()

    def turn_card(self, table: T, creature: Any, card: Card) -> Card:
        """Add to the card of whoever acts."""
        return card


def rules(table: AnyTable) -> TurnRules[Any]:
    return cast(TurnRules[Any], table.system)
