"""A fight in segments."""

from enum import StrEnum

from attrs import Factory, frozen

from pyapp.engine.core import Table
from pyapp.engine.schedule.agenda import Agenda, Booking
from pyapp.systems.clock.state import Clock
from pyapp.systems.segments.stats import STANDARD_DELAY


class ActionKind(StrEnum):
    ATTACK = "attack"
    SPELL = "spell"
    CANTRIP = "cantrip"
    GENERAL = "general action"
    DECISION = "decision"
    """This is what is left of a general action that was spent on something later."""
    EVENT = "event"


@frozen(cache_hash=True)
class Action(Booking):
    """An attack, a spell or the like, booked on the segment in which it lands."""

    kind: ActionKind = ActionKind.ATTACK
    start: int = 0
    """The casting, or whatever holds the action up, starts on this segment."""
    name: str = ""
    """This names the spell, or whatever holds the action up."""
    delay: int = STANDARD_DELAY
    level: int = 1
    follows: int | None = None
    """A second spell, or the attack in its place, holds the id of the first spell here (S8)."""
    carried: bool = False
    """The action was carried over from an earlier round."""

    def __str__(self) -> str:
        if self.kind is not ActionKind.SPELL:
            return self.kind.value
        return self.name or ("spell" if self.follows is None else "second spell")

    def under_way(self, at: int) -> bool:
        return self.kind is ActionKind.SPELL and self.start <= at <= self.at


class Intention(StrEnum):
    ATTACK = "attack"
    CAST = "cast"
    CANTRIPS = "cantrips"
    UNDECIDED = "undecided"
    NOTHING = "nothing"

    @property
    def magic(self) -> bool:
        return self in (Intention.CAST, Intention.CANTRIPS)


@frozen(cache_hash=True)
class Declaration:
    """What a creature will do with its round, as given to `declare`. Segments are counted within the round."""

    who: int
    choice: Intention
    at: tuple[int, ...] = ()
    task: str = ""
    chosen: int | None = None
    spell: str = ""
    start: int | None = None
    delay: int = STANDARD_DELAY
    level: int = 1
    then: str = ""
    spell2: str = ""
    delay2: int = STANDARD_DELAY
    level2: int = 1


@frozen
class Wound:
    """An open Concentration check (S9)."""

    who: int
    spell: int
    damage: int


@frozen
class Fight(Clock):
    agenda: Agenda[Action] = Factory(Agenda)
    """This holds the actions of this round, used or not, and later ones."""
    declarations: tuple[Declaration, ...] = ()
    casters: frozenset[int] = frozenset()
    """These creatures last declared a spell or cantrips (S1)."""
    wounds: tuple[Wound, ...] = ()
    in_turn: frozenset[int] = frozenset()
    """These creatures' turns have started and not ended, as effects see it (G5)."""
    had_turn: frozenset[int] = frozenset()
    """These creatures have had a turn in this round."""
    vacated: tuple[Booking, ...] = ()
    """These are where those who have left would have acted, for the effects that wait on them."""
    deserted: bool = False
    """The only one who was acting has left, so the clock moves on as soon as it may (G7)."""


SegmentsTable = Table[Fight]
