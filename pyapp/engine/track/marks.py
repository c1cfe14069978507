"""The one picture that every system draws: lanes of marks and bars along an axis. It is derived and never saved."""

from enum import StrEnum

from attrs import frozen

from pyapp.engine.state.encounter import AnyCreature, Effect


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


@frozen
class Mark:
    key: str
    """The same wherever the mark moves, so that it is seen to move."""
    at: int
    """On the axis, which always rises from left to right. Past an end of the axis, it is drawn at that end."""
    sign: MarkKind
    tense: MarkStatus
    when: str
    """Its time in words: `18.2`, `2:5`."""
    label: str = ""
    """Drawn inside it, in place of the sign."""
    caption: str = ""
    """Drawn beside it. For the GM only: it may name a spell or a trigger."""
    why: tuple[str, ...] = ()
    behind: int = 0
    """Orders the marks that share a point of the axis."""
    extra: bool = False
    """It is foreseen as one more turn in this round, and not as the place to which a turn will move."""


@frozen
class Bar:
    start: int
    end: int
    sign: MarkKind
    caption: str = ""
    """For the GM only."""


@frozen(cache_hash=True)
class Lane:
    owner: AnyCreature | Effect
    marks: tuple[Mark, ...] = ()
    bars: tuple[Bar, ...] = ()
    acting: bool = False
    ac: int | None = None
    """As it stands now."""
    badges: tuple[str, ...] = ()
    """States that the system keeps, such as `flat-footed`."""


@frozen
class Tick:
    at: int
    label: str
    value: str = ""
    """What to give `place` for a mark dropped here. Empty where none can go."""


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
    round: int
    at: int | None
    """The count or segment. None between rounds, and when nobody can act."""
    acting: tuple[int, ...]
    when: str
    """In words: `count 18.2`, `segment 3`, `declarations`."""
    seconds: int
    """Game time gone by."""
    between_rounds: bool = False
    era: str = ""
    """A span longer than a round, where the system has one: `Moment 2`."""
