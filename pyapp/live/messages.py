"""The GM's page and the players' devices send each other these messages at a live table."""

import zlib
from collections.abc import Mapping
from enum import StrEnum
from hashlib import sha256

from attrs import field, frozen

from pyapp.engine.commands import Refusal
from pyapp.engine.player_view.results import PlayerResult
from pyapp.formats.data import bounded
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import UnknownPart

LONGEST_VALUE = 200
"""A player may type this many characters into a field."""


def device_id(public_key: bytes) -> str:
    return sha256(public_key).hexdigest()[:32]


def short_code(device: str) -> str:
    """Return the code that a device and the GM both see, by which the GM can tell two claims apart."""
    return device[:6].upper()


class InputKind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    """The number is never negative, and so suits a phone's number pad."""
    LIST = "list"


@frozen
class FormField:
    """A player fills this field in. The options of a text field are only suggestions."""

    key: str
    label: str
    entry: InputKind = InputKind.TEXT
    hint: str = ""
    value: str = ""
    placeholder: str = ""
    options: tuple[tuple[str, str], ...] = ()
    """Each option is a value and its caption."""


@frozen
class PlayerOffer:
    """A player may do this now. Only the GM's page knows the command behind it."""

    label: str
    blanks: tuple[FormField, ...] = ()
    folded: bool = False
    chosen: bool = False
    primary: bool = False
    answers: bool = False
    """It answers the check or the save that the seat is called for."""

    @property
    def boxes(self) -> tuple[tuple[str, str], ...]:
        """Give each field's key and the GM's value. What a player has typed stays for as long as these do."""
        return tuple((blank.key, blank.value) for blank in self.blanks)


@frozen
class Seat:
    device: str
    character: str
    approved: bool = False
    prompt: str = ""
    """This id names the situation for which the moves hold. It is random, and never comes again."""
    call: str = ""
    """This says what the GM is waiting for from this player, other than a turn."""
    moves: tuple[PlayerOffer, ...] = ()
    details: tuple[str, ...] = ()
    """These give the DC of a check or a save, and what is at stake."""
    results: tuple[PlayerResult, ...] = ()
    """These are the latest attacks on the character, and its latest saves and checks."""


@frozen
class RoomState:
    """The GM sends this to everyone, and the relay retains the last one."""

    revision: int
    view: str
    """This is the payload of the player view."""
    seats: tuple[Seat, ...] = ()
    listening: bool = True
    ended: bool = False


@frozen
class Receipt:
    """The GM sends a device one receipt for each of its messages."""

    nonce: str
    revision: int
    refusal: str = ""
    result: str = ""
    """Only a GM's page of format 1 fills this in. A seat holds its results now."""


@frozen
class Act:
    prompt: str
    move: int
    """This is the index of the chosen offer among the seat's moves."""
    values: Mapping[str, str] = field(factory=dict)


@frozen
class PlayerMessage:
    """A device sends this to the GM. With no claim and no act, it is a heartbeat."""

    counter: int
    nonce: str
    revision: int = 0
    """The device holds the state of this revision."""
    claim: str | None = None
    """This names the character that the player asks for, or is empty to give the seat up."""
    act: Act | None = None


@frozen
class FromNewerSegue:
    """This stands for a message that is well formed, and has a part that this version does not know."""


Message = RoomState | Receipt | PlayerMessage
_KINDS: Mapping[str, type[Message]] = {"State": RoomState, "Receipt": Receipt, "Letter": PlayerMessage}
WIRE_NAMES = {kind: name for name, kind in _KINDS.items()}


def encode(message: Message) -> bytes:
    """Write a message deflated, because a broker may pass on only a few kilobytes at a time."""
    return zlib.compress(bounded.dumps([WIRE_NAMES[type(message)], unstructure(message)]).encode())


def decode(body: bytes, largest: int) -> Message | FromNewerSegue | None:
    """Read a message, or return None if it is none or unpacks to more than `largest` bytes."""
    try:
        match bounded.loads(zlib.decompressobj().decompress(body, largest + 1).decode(), "message", largest):
            case [str(kind), data] if kind in _KINDS:
                return structure(data, _KINDS[kind])
    except UnknownPart:
        return FromNewerSegue()
    except (Refusal, UnicodeDecodeError, zlib.error):
        return None
    return None
