"""What the GM can do now. The page makes its buttons and forms from these, and knows no rule itself."""

from enum import Enum, auto

from attrs import evolve, frozen

from pyapp.engine.commands.base import Command
from pyapp.engine.commands.verbs import Param


class Style(Enum):
    BUTTON = auto()
    """The offer takes one tap. If the offer asks for something, the tap opens a form with a preview."""
    CHOSEN = auto()
    """The offer is a button that shows as the current choice."""
    INLINE = auto()
    """Its fields and its button stand in the card."""
    LIVE = auto()
    """Its fields stand in the card, and each change is sent at once."""


@frozen
class Offer:
    """A command that the GM could give now, with the label of its button."""

    label: str
    command: Command
    asks: tuple[str | Param, ...] = ()
    """The GM fills in these arguments. Each is a key, or a `Param` with a narrower kind or a better label.
    What the command already holds for one is the value that it starts with."""
    style: Style = Style.BUTTON
    figure: str = ""
    """This marks one of a scale of choices, such as `+3`. It stands out on the button, and the label explains it."""
    public_label: str = ""
    """A player's phone shows this, where the label would tell too much."""
    gm_only: bool = False
    """No phone gets it, even if players may send its command in another form."""

    @property
    def words(self) -> str:
        return f"{self.label} {self.figure}".rstrip()

    @property
    def asked_keys(self) -> set[str]:
        return {ask if isinstance(ask, str) else ask.key for ask in self.asks}


@frozen
class Meter:
    """A bar that fills, such as the seconds of a turn."""

    label: str
    most: int
    parts: tuple[tuple[str, int], ...]


@frozen
class Card:
    """One thing that asks for the GM's attention: a turn, a readied action, an open check, a declaration."""

    title: str
    who: int | None = None
    lines: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    urgent: bool = False
    meter: Meter | None = None

    def offering(self, *more: Offer) -> "Card":
        return evolve(self, offers=(*self.offers, *more))
