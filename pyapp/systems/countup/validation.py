"""Whether the parts of a saved fight fit together."""

from collections import Counter

from pyapp.engine.commands import require
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND
from pyapp.systems.clock.validation import validate_clock
from pyapp.systems.countup.state import CallKind, CountupTable


def validate(table: CountupTable) -> None:
    validate_clock(table, table.fight.agenda)
    fight = table.fight
    require(fight.between != table.started, "The clock and the fight disagree on whether it has started.")
    for who in table.everyone:
        require(who.init is None or 1 <= who.init <= SEGMENTS_IN_A_ROUND, f"{who} has an impossible starting roll.")
    present = {who.id for who in table.present} if table.started else set()
    for call in fight.agenda.bookings:
        require((call.who in present) != (call.step is CallKind.VACANT), "A turn belongs to nobody who is here.")
        require(call.step is not CallKind.VACANT or not (call.holding or table.find(call.who)), "A place is taken.")
        require(call.at >= fight.now or not call.timed, "A turn is overdue.")
        require(len(call.rank) in (0, 2) and min(call.daze, call.recovery) >= 0, "A turn is impossible.")
        require(call.step is not CallKind.LANDING or call.used or call.recovery, "A spell has no recovery.")
    calls = Counter(call.who for call in fight.agenda.bookings if not call.used)
    require(all(calls[who] == 1 for who in present), "A creature does not have exactly one turn to come.")
    for who_id in present:
        latest = max(call.id for call in fight.agenda.of(who_id))
        require(fight.call_of(who_id).id == latest, "A turn to come is older than one that was used.")
    require(len(present.intersection(fight.acting)) == len(fight.acting), "Someone who is not here is acting.")
    for who_id in fight.acting:
        require(fight.call_of(who_id).timed and fight.call_of(who_id).at == fight.now, "A turn is out of time.")
