"""The track: turns and landings, with bars for casting, recovery and holding."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from pyapp.engine.schedule.agenda import round_of, time_of
from pyapp.engine.state.encounter import MOST_CREATURES
from pyapp.engine.track.marks import Bar, Lane, Mark, MarkKind, MarkStatus
from pyapp.systems.clock.drawing import bar, effect_lanes, mark
from pyapp.systems.countup.state import Call, CountupTable, Fight, Fighter, Step, in_order


def to_come(fight: Fight) -> list[Call]:
    """Whoever acts, those it interrupted, and then the rest by U3."""
    acting = [fight.call_of(who) for who in reversed(fight.acting)]
    busy = set(fight.acting)
    waiting = (c for c in fight.agenda.bookings if c.timed and c.step is not Step.VACANT and c.who not in busy)
    return acting + sorted(waiting, key=in_order)


def lanes(table: CountupTable) -> list[Lane]:
    fight, crowd, behind = table.fight, Counter[int](), dict[int, int]()
    for call in to_come(fight):
        behind[call.who] = crowd[call.at]
        crowd[call.at] += 1
    reactions, drawn = Counter(fight.reactions), list[Lane]()
    for who in table.present:
        calls, acting = fight.agenda.of(who.id), fight.acting[-1:] == (who.id,)
        # Only a held action is drawn by the segment, so the other lanes can be remembered for a whole round.
        now = fight.now if who.id not in behind else time_of(fight.round, 1)
        drawn.append(
            _lane(who, calls, now, acting, behind.get(who.id, 0), reactions[who.id]) if calls else Lane(who, ac=who.ac)
        )
    return drawn + list(effect_lanes(table))


@lru_cache(maxsize=4 * MOST_CREATURES)
def _lane(who: Fighter, calls: tuple[Call, ...], now: int, acting: bool, behind: int, reactions: int) -> Lane:
    round_, call = round_of(now), next(call for call in calls if not call.used)
    marks = [mark(c.key, c.at, round_, _sign(who, c), MarkStatus.USED, "", c.why) for c in calls if c.used]
    marks += _marks(who, call, now, acting, behind)
    badges = {
        "holding": call.holding,
        "casting": call.step is Step.LANDING and not acting,
        f"dazed {call.daze}": call.daze,
        f"{reactions} out of turn": reactions,
    }
    shown = tuple(badge for badge, applies in badges.items() if applies)
    return Lane(who, tuple(marks), tuple(_bars(call, now)), acting, who.ac, shown)


def _sign(who: Fighter, call: Call) -> MarkKind:
    return MarkKind.EVENT if who.event else MarkKind.SPELL if call.step is Step.LANDING else MarkKind.TURN


def _marks(who: Fighter, call: Call, now: int, acting: bool, behind: int) -> Iterator[Mark]:
    round_ = round_of(now)
    if call.step is Step.HELD:
        yield mark(
            call.key, now, round_, MarkKind.WAITING, MarkStatus.FORESEEN, call.name, call.why, behind=MOST_CREATURES
        )
        return
    ties = "Within a segment it goes by Initiative Order {}, then Dexterity {}, then the order added. (U3)"
    why = (*call.why, ties.format(*call.rank)) if call.rank else call.why
    yield mark(
        call.key,
        call.at,
        round_,
        _sign(who, call),
        MarkStatus.NOW if acting else MarkStatus.DUE,
        "",
        why,
        behind=behind,
    )
    if call.step is Step.LANDING:
        why = (f"After the spell lands, {who} recovers for {call.recovery + call.daze}. (U9)",)
        yield mark(f"{who.id}.{call.id + 1}", call.next_turn, round_, MarkKind.TURN, MarkStatus.FORESEEN, "", why)


def _bars(call: Call, now: int) -> Iterator[Bar]:
    round_ = round_of(now)
    if call.step is Step.HELD:
        yield from bar(call.since, now, round_, MarkKind.WAITING, "")
    elif call.step is Step.LANDING:
        yield from bar(call.since, call.at, round_, MarkKind.SPELL, call.name)
        yield from bar(call.at, call.next_turn, round_, MarkKind.RECOVERY, "")
    elif call.since:
        yield from bar(call.since, call.at, round_, MarkKind.RECOVERY, "")
