"""A fight on a clock that counts up."""

from enum import StrEnum
from typing import Any

from attrs import Factory, evolve, frozen

from pyapp.engine.core import Table
from pyapp.engine.schedule.agenda import Agenda, Booking
from pyapp.engine.state import Creature
from pyapp.engine.text import Sentence, because
from pyapp.systems.clock.state import Clock
from pyapp.systems.countup.stats import Stats


class CallKind(StrEnum):
    """What a call is for."""

    TURN = "turn"
    LANDING = "landing"
    """A spell lands (U9)."""
    HELD = "held"
    """A held action has no time until it is used (U12). It stays booked where it was first held."""
    VACANT = "vacant"
    """This is the place of a creature that has left, for the effects that wait on it (G5)."""


@frozen(cache_hash=True)
class Call(Booking):
    """A booking of a turn, a landing or a held action. Each creature in the fight has exactly one that is not used."""

    step: CallKind = CallKind.TURN
    rank: tuple[int, ...] = ()
    """These are Initiative Order and Dexterity as they were when it was booked, so that editing re-sorts nothing (G9).
    An event has none, and so loses ties."""
    since: int = 0
    """The recovery or the casting began on this segment."""
    name: str = ""
    """This names the spell, or what is held."""
    recovery: int = 0
    """The caster recovers for this many segments after the spell."""
    daze: int = 0
    """This is the largest daze in this wait or, once the call has come, for the coming recovery (U10)."""
    first: bool = False
    readied: bool = False
    """It may be used early (U13)."""
    begun: bool = False
    used: bool = False

    @property
    def timed(self) -> bool:
        return not self.used and self.step is not CallKind.HELD

    @property
    def holding(self) -> bool:
        return self.step is CallKind.HELD or self.readied

    @property
    def next_turn(self) -> int:
        """Give the segment of the turn that follows a landing."""
        return self.at + self.recovery + self.daze

    def explained(self, why: Sentence, **changes: Any) -> "Call":
        return evolve(self, why=because(self.why, why), **changes)


def in_order(call: Call) -> tuple[object, ...]:
    """Sort calls by segment, then by Initiative Order and Dexterity, and then in the order added (U3)."""
    return call.at, not call.rank, [-score for score in call.rank], call.who


@frozen
class Fight(Clock):
    agenda: Agenda[Call] = Factory(Agenda)
    """This holds the calls to come, and those that were used in this round."""
    acting: tuple[int, ...] = ()
    """The last acts now, and has interrupted the one before it."""
    reactions: tuple[int, ...] = ()
    """This lists who took each of this round's opportunity actions (U11)."""

    @property
    def calls(self) -> list[Call]:
        """Give the calls that are still to come, or under way."""
        return [call for call in self.agenda.bookings if not call.used]

    def call_of(self, who: int) -> Call:
        return next(call for call in reversed(self.agenda.of(who)) if not call.used)

    def with_call(self, call: Call) -> tuple[Call, ...]:
        """Give the bookings of a call's owner, with this call in place of its older self."""
        return tuple(call if each.id == call.id else each for each in self.agenda.of(call.who))


CountupTable = Table[Fight]


def rank_of(who: Creature) -> tuple[int, ...]:
    return () if who.event else (who.stats[Stats].initiative_order, who.stats[Stats].dex)


def rebook(table: CountupTable, call: Call) -> None:
    table.change_fight(agenda=table.fight.agenda.rebooked({call.who: table.fight.with_call(call)}))
