"""A fight on a clock that counts up."""

from enum import StrEnum
from typing import Any

from attrs import Factory, evolve, frozen

from pyapp.engine.core.ruleset import NoOptions
from pyapp.engine.core.table import Table
from pyapp.engine.schedule.agenda import Agenda, Booking
from pyapp.engine.state.encounter import Creature
from pyapp.engine.text.messages import Event, because
from pyapp.systems.clock.state import Clock
from pyapp.systems.countup.stats import Stats


class Step(StrEnum):
    TURN = "turn"
    LANDING = "landing"
    """Of a spell (U9)."""
    HELD = "held"
    """An action that has no time until it is used (U12). It stays booked where it was first held."""
    VACANT = "vacant"
    """The place of a creature that has left, for the effects that wait on it (G5)."""


@frozen(cache_hash=True)
class Call(Booking):
    """Every creature in the fight has exactly one that is not used."""

    step: Step = Step.TURN
    rank: tuple[int, ...] = ()
    """Initiative Order and Dexterity as they were when it was booked, so that editing re-sorts nothing (G9).
    An event has none, and so loses ties."""
    since: int = 0
    """When the recovery or the casting began."""
    name: str = ""
    """Of the spell, or of what is held."""
    recovery: int = 0
    """After the spell."""
    daze: int = 0
    """The largest in this wait or, once the call has come, the largest for the coming recovery (U10)."""
    first: bool = False
    readied: bool = False
    """It may be used early (U13)."""
    begun: bool = False
    used: bool = False

    @property
    def timed(self) -> bool:
        return not self.used and self.step is not Step.HELD

    @property
    def holding(self) -> bool:
        return self.step is Step.HELD or self.readied

    @property
    def next_turn(self) -> int:
        """After a landing."""
        return self.at + self.recovery + self.daze

    def explained(self, why: Event, **changes: Any) -> "Call":
        return evolve(self, why=because(self.why, why), **changes)


def in_order(call: Call) -> tuple[object, ...]:
    """U3."""
    return call.at, not call.rank, [-score for score in call.rank], call.who


@frozen
class Fight(Clock):
    agenda: Agenda[Call] = Factory(Agenda)
    """With this round's used calls."""
    acting: tuple[int, ...] = ()
    """The last acts now, and has interrupted the one before it."""
    reactions: tuple[int, ...] = ()
    """Who took each of this round's opportunity actions (U11)."""

    def call_of(self, who: int) -> Call:
        return next(call for call in reversed(self.agenda.of(who)) if not call.used)

    def with_call(self, call: Call) -> tuple[Call, ...]:
        """Its owner's bookings, with this one changed."""
        return tuple(call if each.id == call.id else each for each in self.agenda.of(call.who))


Fighter = Creature[Stats]
CountupTable = Table[Stats, Fight, NoOptions]


def rank_of(who: Fighter) -> tuple[int, ...]:
    return () if who.event else (who.stats.initiative_order, who.stats.dex)


def rebook(table: CountupTable, call: Call) -> None:
    table.change_fight(agenda=table.fight.agenda.rebooked({call.who: table.fight.with_call(call)}))
