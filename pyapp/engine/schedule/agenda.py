"""The scheduler of the systems that count segments: bookings on one clock that never turns back.

Time is an absolute segment number. 1 is the first segment of round 1, and 11 the first of round 2.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import Generic, TypeVar

from attrs import frozen

from pyapp.engine.text import Phrase, Sentence

SEGMENT_NAMED = Phrase("segment", "segment {segment}[ of round {round}]")

SEGMENTS_IN_A_ROUND = 10


def round_of(at: int) -> int:
    return (at - 1) // SEGMENTS_IN_A_ROUND + 1


def segment_of(at: int) -> int:
    return (at - 1) % SEGMENTS_IN_A_ROUND + 1


def time_of(round_: int, segment: int) -> int:
    return (round_ - 1) * SEGMENTS_IN_A_ROUND + segment


def stamp(at: int) -> str:
    """Write a time as its round and segment, such as `2:5`."""
    return f"{round_of(at)}:{segment_of(at)}"


def spoken(at: int, this_round: int) -> Sentence:
    """Word a time as `segment 5`, with its round if that is not this one."""
    return SEGMENT_NAMED(segment_of(at), None if round_of(at) == this_round else round_of(at))


@frozen(cache_hash=True)
class Booking:
    """A creature's claim on a segment. A system adds what is to happen there."""

    who: int
    at: int
    id: int = 1
    """The id tells one creature's bookings apart, wherever they move."""
    why: tuple[Sentence, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.who}.{self.id}"


B = TypeVar("B", bound=Booking)

in_time = attrgetter("at", "who", "id")


@frozen
class Agenda(Generic[B]):
    """Everyone's bookings."""

    bookings: tuple[B, ...] = ()
    """These run earliest first, and within a segment in the order in which their owners were added."""

    @cached_property
    def _by_owner(self) -> Mapping[int, tuple[B, ...]]:
        owned: dict[int, list[B]] = {}
        for booking in self.bookings:
            owned.setdefault(booking.who, []).append(booking)
        return {who: tuple(bookings) for who, bookings in owned.items()}

    def of(self, who: int) -> tuple[B, ...]:
        return self._by_owner.get(who, ())

    def on(self, at: int) -> list[B]:
        return [booking for booking in self.bookings if booking.at == at]

    def since(self, at: int) -> list[B]:
        """Give the bookings on a segment and on all later ones."""
        return [booking for booking in self.bookings if booking.at >= at]

    def rebooked(self, changes: Mapping[int, Iterable[B]]) -> "Agenda[B]":
        """Give an agenda with these creatures' bookings in place of all that they had."""
        others = [booking for booking in self.bookings if booking.who not in changes]
        changed = [booking for bookings in changes.values() for booking in bookings]
        return Agenda(tuple(sorted(others + changed, key=in_time)))

    def keeping(self, wanted: Callable[[B], bool]) -> "Agenda[B]":
        return Agenda(tuple(filter(wanted, self.bookings)))
