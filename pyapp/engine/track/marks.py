"""The one picture that every system draws: lanes of marks and bars along an axis. It is derived and never saved."""

from collections.abc import Callable
from enum import StrEnum

from attrs import define, frozen, setters

from pyapp.engine.state import Creature, Effect
from pyapp.engine.text import Sentence


class MarkKind(StrEnum):
    """What a mark or a bar stands for. Players may know this much."""

    TURN = "turn"
    ATTACK = "attack"
    SPELL = "spell"
    CANTRIP = "cantrip"
    ACTION = "action"
    EVENT = "event"
    EFFECT = "effect"
    RECOVERY = "recovery"
    WAITING = "waiting"


class MarkStatus(StrEnum):
    USED = "used"
    NOW = "now"
    DUE = "due"
    FORESEEN = "foreseen"


class MarkLook(StrEnum):
    PLAIN = "plain"
    CARD = "black-card"
    RED_CARD = "red-card"
    UNPICKED = "unpicked"
    """The turn is still to be picked, so its place among the others means nothing (R6)."""


# A click makes a mark and a lane for each creature. Nothing changes them, and frozen classes are slow to make.
@define(unsafe_hash=True, on_setattr=setters.NO_OP)
class Mark:
    """A point on a lane, such as a turn or the landing of a spell."""

    key: str
    """The key stays the same wherever the mark moves, so that it is seen to move."""
    at: int
    """This is its point on the axis, which rises from left to right. Past an end, the mark is drawn at that end."""
    kind: MarkKind
    status: MarkStatus
    when: str
    """This is its time in words: `18.2`, `2:5`."""
    label: str = ""
    """This is drawn inside the mark, in place of the symbol for its kind."""
    caption: str = ""
    """This is drawn beside the mark, for the GM only: it may name a spell or a trigger."""
    why: tuple[Sentence, ...] = ()
    behind: int = 0
    """This orders the marks that share a point of the axis."""
    extra: bool = False
    """It is foreseen as one more turn in this round, and not as the place to which a turn will move."""
    tied: bool = False
    """It shares its count with other turns, so its time reads like `18.2` (F3)."""
    look: MarkLook = MarkLook.PLAIN


@frozen
class Bar:
    """A stretch of a lane, such as a casting or a recovery."""

    start: int
    end: int
    kind: MarkKind
    caption: str = ""
    """Only the GM may see this."""


@define(unsafe_hash=True, on_setattr=setters.NO_OP)
class Lane:
    owner: Creature | Effect
    marks: tuple[Mark, ...] = ()
    bars: tuple[Bar, ...] = ()
    acting: bool = False

    @property
    def reach(self) -> int:
        """Give the furthest point of the axis that it draws on, or 0."""
        return max([0, *(mark.at for mark in self.marks), *(bar.end for bar in self.bars)])


class LateLane(Lane):
    """This lane works out its marks and bars when they are first read, since few of a crowd's lanes are in sight."""

    __slots__ = ("_draw", "reach")
    reach: int

    def __init__(self, owner: Creature, acting: bool, reach: int, draw: Callable[[], Lane]) -> None:
        self.owner, self.acting, self.reach, self._draw = owner, acting, reach, draw

    def __getattr__(self, name: str) -> object:
        whole = self._draw()
        self.marks, self.bars = whole.marks, whole.bars
        return getattr(whole, name)


@frozen
class Tick:
    at: int
    label: str
    value: str = ""
    """A mark dropped here gives this to `place`. It is empty where no mark can go."""


@frozen
class Zone:
    """A shaded stretch of the axis, such as the start of the next round."""

    start: int
    end: int
    label: str


@frozen
class Axis:
    first: int
    last: int
    now: int | None
    ticks: tuple[Tick, ...]
    zones: tuple[Zone, ...] = ()


@frozen
class Now:
    """Where the clock stands, and who is acting."""

    round: int
    at: int | None
    """This is the count or segment. It is None between rounds, and when nobody can act."""
    acting: tuple[int, ...]
    when: str
    """This reads like `count 18.2`, `segment 3` or `declarations`."""
    seconds: int
    """This much game time has gone by."""
    between_rounds: bool = False
    era: str = ""
    """This names a span longer than a round, where the system has one: `Moment 2`."""
    label: str | None = None
    """This is shown for the count, where the turn has a label of its own. It is empty where turns have no score."""
    choices: tuple[int, ...] = ()
    """Nobody acts until one of these creatures is picked (R6)."""
    reorders: bool = False
    """The next round may have another order."""

    @property
    def shown(self) -> str:
        return self.label if self.label is not None else "" if self.at is None else str(self.at)

    @property
    def round_in_words(self) -> str:
        round_ = f"Round {self.round}" if self.round else "Surprise round"
        return f"{self.era} · {round_}" if self.era else round_
