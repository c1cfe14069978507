"""Whether the clock and the agenda of a saved fight fit together."""

from typing import Any

from pyapp.engine.commands import require
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, Agenda, in_time
from pyapp.systems.clock.state import ClockTable


def validate_clock(table: ClockTable, agenda: Agenda[Any]) -> None:
    clock, bookings = table.fight, agenda.bookings
    require(clock.earliest >= 1, "The clock stands before the first round.")
    require(not clock.between or clock.now % SEGMENTS_IN_A_ROUND == 0, "The clock is between rounds in mid-round.")
    require(table.started or (clock.now == 0 and not bookings), "The clock has run before the start.")
    require(list(bookings) == sorted(bookings, key=in_time), "The agenda is out of order.")
    require(len({booking.key for booking in bookings}) == len(bookings), "Something is booked twice.")
    require(all(booking.at >= 1 for booking in bookings), "Something is booked before the first round.")
    for creature in table.everyone:
        require(not creature.event or 1 <= (creature.init or 0) <= SEGMENTS_IN_A_ROUND, "An event has no segment.")
