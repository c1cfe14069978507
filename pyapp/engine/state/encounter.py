"""The whole state of an encounter. It never changes: a command makes a new one."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Generic, TypeVar

from attrs import field, frozen

from pyapp.engine.commands.kinds import Choice, Flag, Number, Text

MOST_CREATURES = 500
MOST_EFFECTS = 2000
MOST_EMPTY_ROUNDS = 100
"""G10."""
LONGEST_NAME = 100

HIT_POINTS = Number(-99_999, 99_999)
COUNT = Number(-999, 999)
MODIFIER = Number(-99, 99)
SCORE = Number(0, 99)
LEVEL = Number(0, 99)
ROUNDS = Number(1, 9999)

Stats_co = TypeVar("Stats_co", covariant=True)
Fight_co = TypeVar("Fight_co", covariant=True)
Options_co = TypeVar("Options_co", covariant=True)


def modifier(score: int) -> int:
    """G1."""
    return (score - 10) // 2


class Side(StrEnum):
    PARTY = "party"
    FOE = "foe"
    NEUTRAL = "neutral"


class Stage(StrEnum):
    PREPARED = "prepared"
    RUNNING = "running"
    FINISHED = "finished"


class Edge(StrEnum):
    """Of a turn."""

    START = "start"
    END = "end"


@frozen
class Counter:
    """A limited use, such as legendary actions. One that `refills` is full again as its owner's turn starts."""

    label: str
    left: int
    most: int
    refills: bool = False


@frozen
class Origin:
    """Where a creature came from, if it was not typed in."""

    text: str = ""
    """An imported stat block."""
    bestiary: str = ""
    """The key of its entry, which has the text."""
    token: str = ""
    """Its id in a virtual tabletop."""
    party: str = ""
    """The saved party to which its hit points carry over."""
    blanks: tuple[str, ...] = ()
    """The fields that its source did not settle, until the GM fills them in."""


@frozen(cache_hash=True)
class Creature(Generic[Stats_co]):
    id: int
    name: str
    stats: Stats_co
    side: Annotated[Side, Choice(tuple(Side)), "Side"] = Side.FOE
    current_hp: Annotated[int | None, HIT_POINTS, "Hit points now"] = None
    max_hp: Annotated[int | None, Number(0, 99_999), "Most hit points"] = None
    temp: Annotated[int, Number(0, 99_999), "Temporary hit points"] = 0
    ac: Annotated[int | None, MODIFIER, "AC"] = None
    init: Annotated[int | None, COUNT, "Initiative", "As called at the table, in place of a roll"] = None
    arrives: Annotated[int | None, ROUNDS, "Arrives in round", "For reinforcements"] = None
    """Cleared on arrival."""
    hidden: Annotated[bool, Flag(), "Hidden", "Players do not see it"] = False
    note: Annotated[str, Text(5000, lines=True), "Private note"] = ""
    counters: tuple[Counter, ...] = ()
    group: int | None = None
    """Copies that share one roll hold the id of the first of them."""
    copy: int | None = None
    """The number that ends its name."""
    seen_as: int | None = None
    """Its number for the players, who count copies as they first see them (G8). 0 while they know of no other."""
    event: bool = False
    """Not a creature, but something that happens on a fixed count or segment: its `init` (P3)."""
    origin: Origin | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def down(self) -> bool:
        return self.current_hp is not None and self.current_hp <= 0

    @property
    def passed_over(self) -> bool:
        """G4: a party member who is down is still called, for saves against dying."""
        return self.down and self.side is not Side.PARTY

    @property
    def roller(self) -> int:
        """Whose dice it goes by."""
        return self.group or self.id

    @property
    def kind(self) -> str:
        """Its name without its number."""
        return self.name if self.copy is None else self.name.rpartition(" ")[0]

    @property
    def public_name(self) -> str:
        if self.seen_as is None:
            return self.name
        return f"{self.kind} {self.seen_as}" if self.seen_as else self.kind


@frozen(cache_hash=True)
class Effect:
    id: int
    label: str
    targets: tuple[int, ...]
    value: int | None = None
    detail: str = ""
    """What a system adds for the GM, such as `+4 a round`."""
    rounds: int | None = None
    segments: int | None = None
    turn_of: int | None = None
    """The creature whose turn ends it or, if it has rounds, takes one off."""
    edge: Edge = Edge.START
    armed: bool = True
    """False while it waits out the turn in which it was made."""
    damage: str = ""
    healing: str = ""
    save: str = ""
    upkeep: Edge = Edge.START
    """When, in a target's turn, the damage, the healing and the reminder to save come."""
    secret: bool = False

    def __str__(self) -> str:
        return self.label if self.value is None else f"{self.label} ({self.value})"


@frozen
class Series:
    """The numbers that the copies of one name have taken, for the GM and for the players."""

    last: int = 0
    last_seen: int = 0
    retired: tuple[int, ...] = ()


@frozen
class Reveal:
    """What the GM lets the players see, beyond what they always do."""

    hp: Annotated[bool, Flag(), "Foes' hit points"] = False
    ac: Annotated[bool, Flag(), "Foes' AC"] = False
    spells: Annotated[bool, Flag(), "Foes' spells and triggers"] = False
    title: Annotated[bool, Flag(), "The encounter's title"] = False


@frozen
class Encounter(Generic[Stats_co, Fight_co, Options_co]):
    system: str
    fight: Fight_co
    options: Options_co
    title: str = ""
    stage: Stage = Stage.PREPARED
    creatures: tuple[Creature[Stats_co], ...] = ()
    """In the order added, which is the order of their ids."""
    effects: tuple[Effect, ...] = ()
    series: Mapping[str, Series] = field(factory=dict)
    last_id: int = 0
    """Creatures, effects, places and bookings all draw on one run of ids."""
    reveal: Reveal = Reveal()


AnyCreature = Creature[Any]
AnyEncounter = Encounter[Any, Any, Any]
