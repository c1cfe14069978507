"""What the GM's page and the players' devices say to each other at a live table."""

import zlib
from collections.abc import Mapping
from enum import StrEnum
from hashlib import sha256

from attrs import field, frozen

from pyapp.engine.commands.refusals import Refusal
from pyapp.formats.data import bounded
from pyapp.formats.data.records import structure, unstructure

LONGEST_VALUE = 200
"""Of a field that a player fills in."""


def device_id(public_key: bytes) -> str:
    return sha256(public_key).hexdigest()[:32]


def short_code(device: str) -> str:
    """Shown on the device and to the GM, who can then tell two claims apart."""
    return device[:6].upper()


class Entry(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    """One that is not negative, and so suits a phone's number pad."""
    LIST = "list"


@frozen
class Blank:
    """A field of a form. The options of a text are suggestions."""

    key: str
    label: str
    entry: Entry = Entry.TEXT
    hint: str = ""
    value: str = ""
    placeholder: str = ""
    options: tuple[tuple[str, str], ...] = ()
    """Each is a value and its caption."""


@frozen
class Move:
    """Something that a player may do now. Only the GM's page knows the command behind it."""

    label: str
    blanks: tuple[Blank, ...] = ()
    folded: bool = False
    chosen: bool = False
    primary: bool = False


@frozen
class Seat:
    device: str
    character: str
    approved: bool = False
    prompt: str = ""
    """Names the moment for which the moves hold. It is random, and never comes again."""
    call: str = ""
    """What the table is waiting for from this player, if not a turn."""
    moves: tuple[Move, ...] = ()


@frozen
class State:
    """From the GM to all. The relay retains the last."""

    revision: int
    view: str
    """The player view's payload."""
    seats: tuple[Seat, ...] = ()
    listening: bool = True
    ended: bool = False


@frozen
class Receipt:
    """From the GM to one device, for each of its letters."""

    nonce: str
    revision: int
    refusal: str = ""


@frozen
class Act:
    prompt: str
    move: int
    """Its place among the seat's moves."""
    values: Mapping[str, str] = field(factory=dict)


@frozen
class Letter:
    """From a device to the GM. With no claim and no act, it is a heartbeat."""

    counter: int
    nonce: str
    revision: int = 0
    """Of the state that the device holds."""
    claim: str | None = None
    """A character's name, or empty to give the seat up."""
    act: Act | None = None


Message = State | Receipt | Letter
_KINDS: Mapping[str, type[Message]] = {"State": State, "Receipt": Receipt, "Letter": Letter}


def encode(message: Message) -> bytes:
    """Deflated, because a broker may pass on only a few kilobytes at a time."""
    return zlib.compress(bounded.dumps([type(message).__name__, unstructure(message)]).encode())


def decode(body: bytes, largest: int) -> Message | None:
    """None for anything else, and for what unpacks to more than `largest` bytes."""
    try:
        match bounded.loads(zlib.decompressobj().decompress(body, largest + 1).decode(), "message", largest):
            case [str(kind), data] if kind in _KINDS:
                return structure(data, _KINDS[kind])
    except (Refusal, UnicodeDecodeError, zlib.error):
        return None
    return None
