"""A fight in segments."""

from enum import StrEnum

from attrs import Factory, frozen

from pyapp.engine.core.table import Table
from pyapp.engine.schedule.agenda import Agenda, Booking
from pyapp.engine.state.encounter import Creature
from pyapp.systems.clock.state import Clock
from pyapp.systems.segments.stats import STANDARD_DELAY, Options, Stats


class ActionKind(StrEnum):
    ATTACK = "attack"
    SPELL = "spell"
    CANTRIP = "cantrip"
    GENERAL = "general action"
    DECISION = "decision"
    """What is left of a general action that was spent on something later."""
    EVENT = "event"


@frozen(cache_hash=True)
class Action(Booking):
    """It is booked on the segment in which it lands."""

    deed: ActionKind = ActionKind.ATTACK
    start: int = 0
    """Of the casting, or of whatever holds it up."""
    name: str = ""
    """Of the spell, or of whatever holds it up."""
    delay: int = STANDARD_DELAY
    level: int = 1
    follows: int | None = None
    """The first spell, for a second one or the attack in its place (S8)."""
    carried: bool = False
    """Over from an earlier round."""

    def __str__(self) -> str:
        if self.deed is not ActionKind.SPELL:
            return self.deed
        return self.name or ("spell" if self.follows is None else "second spell")

    def under_way(self, at: int) -> bool:
        return self.deed is ActionKind.SPELL and self.start <= at <= self.at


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
    """Its fields are the arguments of `declare`. Segments are counted within the round."""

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
    """This round's actions, used or not, and later ones."""
    declarations: tuple[Declaration, ...] = ()
    casters: frozenset[int] = frozenset()
    """Whose last declaration was a spell or cantrips (S1)."""
    wounds: tuple[Wound, ...] = ()
    in_turn: frozenset[int] = frozenset()
    """Whose turn has started and not ended, as effects see it (G5)."""
    had_turn: frozenset[int] = frozenset()
    """In this round."""
    vacated: tuple[Booking, ...] = ()
    """Where those who have left would have acted, for the effects that wait on them."""
    deserted: bool = False
    """The only one who was acting has left, so the clock moves on as soon as it may (G7)."""


Fighter = Creature[Stats]
SegmentsTable = Table[Stats, Fight, Options]
