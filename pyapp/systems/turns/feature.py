"""The points at which a feature can bear on an order of turns."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from pyapp.engine.core import Feature
from pyapp.engine.schedule.order import EffectPoint, Turn
from pyapp.engine.state import Creature
from pyapp.engine.text import Sentence
from pyapp.engine.track import Mark, Zone
from pyapp.systems.turns.state import Turns


class Opening(IntEnum):
    """How a turn comes up. Where features differ, the later member wins."""

    FULL = auto()
    LIMITED = auto()
    SKIPPED = auto()
    """The turn starts and ends for effects, and is not taken."""
    NONE = auto()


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

    def surprise_round(self, table: Turns) -> Sentence | None:
        """Announce a round 0, if the fight opens with one."""
        return None

    # Time

    def opening(self, table: Turns, creature: Creature) -> Opening:
        return Opening.FULL

    def can_come_up(self, table: Turns, turn: Turn) -> bool:
        return True

    def on_entered(self, table: Turns, creatures: Sequence[Creature], *, at_start: bool) -> None: ...

    def on_moved(self, table: Turns, turn: Turn, reason: Sentence) -> None:
        """React to a turn having been put in another place."""

    def on_turn_began(self, table: Turns, creature: Creature) -> None:
        """React to the start of a turn, even if it is skipped."""

    def on_called(self, table: Turns, creature: Creature) -> None:
        """React to a creature being called on to act."""

    def on_acted(self, table: Turns, creature: Creature, action: str) -> None:
        """React to an action being spent or, with no action, to the end of a turn that was taken."""

    def on_turn_ended(self, table: Turns, turn_id: int, *, held: bool) -> None:
        """React to the end of a turn. It was `held` if it was delayed, or ended by readying."""

    def on_point(self, table: Turns, point: EffectPoint) -> None:
        """React to an effect's point coming up."""

    def on_round_end(self, table: Turns) -> None: ...

    # Refusing

    def guard_ready(self, table: Turns, turn: Turn) -> None:
        """Refuse if the turn has no action left to ready with."""

    # Drawing

    def forecasts(self, table: Turns) -> Iterable[tuple[int, Mark]]:
        """Give marks for where turns will go by themselves, each with the id of its turn."""
        return ()

    def zones(self, first: int, last: int) -> Iterable[Zone]:
        return ()


def turn_features(table: Turns) -> tuple[TurnFeature, ...]:
    return table.rules.features_of(TurnFeature)
