"""The track: turns and landings, with bars for casting, recovery and holding."""

from collections import Counter
from collections.abc import Iterator

from pyapp.engine.schedule.agenda import round_of
from pyapp.engine.state.encounter import MOST_CREATURES, Creature
from pyapp.engine.text import Phrase
from pyapp.engine.track import Bar, Lane, Mark, MarkKind, MarkStatus
from pyapp.systems.clock.drawing import bar, effect_lanes, mark
from pyapp.systems.countup.state import Call, CallKind, CountupTable, Fight, in_order

TIES = Phrase(
    "ties", "Within a segment it goes by Initiative Order {order}, then Dexterity {dex}, then the order added.", "U3"
)
WILL_RECOVER = Phrase("will-recover", "After the spell lands, {who} recovers for {segments}.", "U9")


def to_come(fight: Fight) -> list[Call]:
    """List the calls of whoever acts, of those it interrupted, and then of the rest in order (U3)."""
    acting = [fight.call_of(who) for who in reversed(fight.acting)]
    busy = set(fight.acting)
    waiting = (c for c in fight.agenda.bookings if c.timed and c.step is not CallKind.VACANT and c.who not in busy)
    return acting + sorted(waiting, key=in_order)


def lanes(table: CountupTable) -> list[Lane]:
    fight, crowd, behind = table.fight, Counter[int](), dict[int, int]()
    for call in to_come(fight):
        behind[call.who] = crowd[call.at]
        crowd[call.at] += 1
    return [*(_lane(fight, who, behind.get(who.id, 0)) for who in table.present), *effect_lanes(table)]


def _lane(fight: Fight, who: Creature, behind: int) -> Lane:
    call, acting = fight.call_of(who.id), fight.acting[-1:] == (who.id,)
    used = (each for each in fight.agenda.of(who.id) if each.used)
    marks = [mark(each.key, each.at, fight.round, _kind(who, each), MarkStatus.USED, "", each.why) for each in used]
    return Lane(who, (*marks, *_marks(who, call, fight.now, acting, behind)), tuple(_bars(call, fight.now)), acting)


def _kind(who: Creature, call: Call) -> MarkKind:
    return MarkKind.EVENT if who.event else MarkKind.SPELL if call.step is CallKind.LANDING else MarkKind.TURN


def _marks(who: Creature, call: Call, now: int, acting: bool, behind: int) -> Iterator[Mark]:
    round_ = round_of(now)
    if call.step is CallKind.HELD:
        last = MOST_CREATURES
        yield mark(call.key, now, round_, MarkKind.WAITING, MarkStatus.FORESEEN, call.name, call.why, behind=last)
        return
    why = (*call.why, TIES(*call.rank)) if call.rank else call.why
    status = MarkStatus.NOW if acting else MarkStatus.DUE
    yield mark(call.key, call.at, round_, _kind(who, call), status, "", why, behind=behind)
    if call.step is CallKind.LANDING:
        why = (WILL_RECOVER(who, call.recovery + call.daze),)
        yield mark(f"{who.id}.{call.id + 1}", call.next_turn, round_, MarkKind.TURN, MarkStatus.FORESEEN, "", why)


def _bars(call: Call, now: int) -> Iterator[Bar]:
    round_ = round_of(now)
    if call.step is CallKind.HELD:
        yield from bar(call.since, now, round_, MarkKind.WAITING, "")
    elif call.step is CallKind.LANDING:
        yield from bar(call.since, call.at, round_, MarkKind.SPELL, call.name)
        yield from bar(call.at, call.next_turn, round_, MarkKind.RECOVERY, "")
    elif call.since:
        yield from bar(call.since, call.at, round_, MarkKind.RECOVERY, "")
