"""A fight in segments: what a creature brings to a round (S3), the fixed chart (S4), and the state."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from attrs import Factory, frozen

from pyapp.engine.commands import Choice, Flag, Number, Numbers, ParseError, Trait, Words
from pyapp.engine.core import Table
from pyapp.engine.schedule.agenda import Agenda, Booking, in_time
from pyapp.engine.state.encounter import LEVEL, MODIFIER
from pyapp.engine.text import counted
from pyapp.systems.clock.state import DELAY, SEGMENT, Clock

MOST_ACTIONS = 20
STANDARD_DELAY = 4

ACTIONS = Number(0, MOST_ACTIONS)
FACES = Numbers(SEGMENT, MOST_ACTIONS)


def by_the_usual_steps(level: int) -> int:
    return 1 + sum(level >= step for step in (6, 11, 16))


@frozen(cache_hash=True)
class Stats:
    bab: Annotated[int, MODIFIER, "Base attack bonus", "Sets its number of attacks", Trait.MAIN] = 0
    attacks: Annotated[int | None, ACTIONS, "Attacks", "If blank, from the base attack bonus", Trait.MAIN] = None
    caster_level: Annotated[int, LEVEL, "Caster level", "Sets its number of cantrips", Trait.MAIN] = 0
    cantrips: Annotated[int | None, ACTIONS, "Cantrips", "If blank, from the caster level"] = None
    general: Annotated[int | None, ACTIONS, "General actions", "If blank, as many as attacks"] = None
    weapon_delay: Annotated[int, DELAY, "Weapon delay", "For an attack decided in mid-round"] = STANDARD_DELAY
    concentration: Annotated[int, MODIFIER, "Concentration bonus", "For a wound while casting"] = 0
    fixed: Annotated[tuple[int, ...], FACES, "Fixed segments", "One attack on each, in place of rolls"] = ()
    unaware: Annotated[bool, Flag(), "Unaware", "Does nothing in round 1", Trait.ONE_FIGHT] = False

    @property
    def attacks_a_round(self) -> int:
        return by_the_usual_steps(self.bab) if self.attacks is None else self.attacks

    @property
    def cantrips_a_round(self) -> int:
        return by_the_usual_steps(self.caster_level) if self.cantrips is None else self.cantrips

    @property
    def general_a_round(self) -> int:
        return self.attacks_a_round if self.general is None else self.general


@frozen
class Row(Numbers):
    """A row of the fixed chart, with one segment for each attack."""

    def read(self, words: Words, label: str, table: Table) -> tuple[int, ...]:
        row = super().read(words, label, table)
        if len(row) != self.most:
            raise ParseError(f"{label} takes {counted(self.most, 'segment')}, not {len(row)}.")
        return row


@frozen(cache_hash=True)
class Options:
    chart: Annotated[str, Choice(("off", "on")), "Fixed chart", "Attacks go by the chart, not by d10s"] = "off"
    chart1: Annotated[tuple[int, ...], Row(SEGMENT, 1), "Chart for one attack", "Its segment"] = (5,)
    chart2: Annotated[tuple[int, ...], Row(SEGMENT, 2), "Chart for two attacks", "Their segments"] = (3, 7)
    chart3: Annotated[tuple[int, ...], Row(SEGMENT, 3), "Chart for three attacks", "Their segments"] = (3, 5, 8)
    chart4: Annotated[tuple[int, ...], Row(SEGMENT, 4), "Chart for four attacks", "Their segments"] = (2, 4, 6, 8)
    chart5: Annotated[tuple[int, ...], Row(SEGMENT, 5), "Chart for five attacks", "Their segments"] = (1, 3, 5, 7, 9)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        return self.chart1, self.chart2, self.chart3, self.chart4, self.chart5

    def charted(self, attacks: int) -> tuple[int, ...]:
        """Give the chart's segments for so many attacks, or none if the chart is off or does not cover them."""
        return self.rows[attacks - 1] if self.chart == "on" and 1 <= attacks <= len(self.rows) else ()


class ActionKind(StrEnum):
    ATTACK = "attack"
    SPELL = "spell"
    CANTRIP = "cantrip"
    GENERAL = "general action"
    DECISION = "decision"
    """This is what is left of a general action that was spent on something later."""
    EVENT = "event"


@frozen(cache_hash=True)
class BookedAction(Booking):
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


def attacks_in(actions: Iterable[BookedAction]) -> list[BookedAction]:
    """Give the attacks among a creature's actions, in the order in which they take a multiattack's blows (A2)."""
    return sorted((action for action in actions if action.kind is ActionKind.ATTACK), key=in_time)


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
    blow: str = ""
    """This is the slot of the blow that dealt it."""


@frozen
class Fight(Clock):
    agenda: Agenda[BookedAction] = Factory(Agenda)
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
    spells: tuple[Declaration, ...] = ()
    """These are the spells that have been used, each with its delay and level. The latest comes last."""


SegmentsTable = Table[Fight]
