"""What the players may see. It holds no creature, effect or id of the encounter, only what was copied into it."""

from enum import StrEnum

from attrs import frozen

from pyapp.engine.encounter import Side, Stage
from pyapp.engine.track import Axis, Bar, Mark


class Health(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    BLOODIED = "bloodied"
    """At half its hit points, or less."""
    DOWN = "down"


@frozen(cache_hash=True)
class PlayerLane:
    key: str
    """Unique in a view, and the same from one view to the next. So are the keys of its marks."""
    name: str
    side: Side | None = None
    """None for an event or an effect."""
    health: Health | None = None
    """None where no hit points are stated."""
    hp: int | None = None
    max_hp: int | None = None
    temp: int = 0
    ac: int | None = None
    effects: tuple[str, ...] = ()
    badges: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    bars: tuple[Bar, ...] = ()
    acting: bool = False


@frozen
class PlayerView:
    stage: Stage
    title: str = ""
    round: str = ""
    """In words: `Round 2`, `Surprise round`. Empty before the start."""
    clock: str = ""
    """In words: `count 18`, `segment 3`, `declarations`. Empty where there is nothing to tell."""
    acting: tuple[str, ...] = ()
    """Names, as are `next`."""
    next: tuple[str, ...] = ()
    axis: Axis | None = None
    """None before the start."""
    lanes: tuple[PlayerLane, ...] = ()
