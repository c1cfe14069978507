"""What every system on a clock does alike."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pyapp.engine.commands.refusals import Refusal, require
from pyapp.engine.core.ruleset import System
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, Agenda, in_time
from pyapp.engine.state.encounter import AnyCreature, Effect
from pyapp.engine.track.marks import Axis, Lane
from pyapp.systems.clock import drawing, timers
from pyapp.systems.clock.state import ClockTable

T = TypeVar("T", bound=ClockTable)


class ClockSystem(System[T]):
    effect_fields = (timers.SEGMENTS_FIELD,)

    def admit(self, table: T, creature: AnyCreature) -> None:
        if creature.event and not 1 <= (creature.init or 0) <= SEGMENTS_IN_A_ROUND:
            raise Refusal(f"An event lands on a segment from 1 to 10, not on {creature.init}.", "P3")

    def effect_began(self, table: T, effect: Effect, **fields: Any) -> None:
        timers.wind(table, effect)

    def effect_ended(self, table: T, effect: Effect) -> None:
        timers.drop(table, effect)

    def round(self, table: T) -> int:
        return table.fight.round

    def axis(self, table: T, lanes: Sequence[Lane]) -> Axis:
        return drawing.axis(table, lanes)

    def verify_clock(self, table: T, agenda: Agenda[Any]) -> None:
        clock, bookings = table.fight, agenda.bookings
        require(clock.earliest >= 1, "The clock stands before the first round.")
        require(not clock.between or clock.now % SEGMENTS_IN_A_ROUND == 0, "The clock is between rounds in mid-round.")
        require(table.started or (clock.now == 0 and not bookings), "The clock has run before the start.")
        timed = [effect.id for effect in table.encounter.effects if effect.rounds or effect.segments]
        require(sorted(timer.effect for timer in clock.timers) == sorted(timed), "Effects and their timers differ.")
        require(all(timer.at >= clock.now for timer in clock.timers), "An effect is overdue.")
        require(list(bookings) == sorted(bookings, key=in_time), "The agenda is out of order.")
        require(len({booking.key for booking in bookings}) == len(bookings), "Something is booked twice.")
        require(all(booking.at >= 1 for booking in bookings), "Something is booked before the first round.")
        for creature in table.everyone:
            require(not creature.event or 1 <= (creature.init or 0) <= SEGMENTS_IN_A_ROUND, "An event has no segment.")
