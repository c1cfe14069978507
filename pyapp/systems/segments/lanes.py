"""The track: what is booked, what the declarations foresee, and where a check could send a spell."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from pyapp.engine.core import Table
from pyapp.engine.rules.action_lists import usual_attacks
from pyapp.engine.schedule.agenda import in_time, round_of, spoken
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase
from pyapp.engine.track import Lane, LateLane, Mark, MarkKind, MarkStatus
from pyapp.systems.clock.drawing import bar, effect_lanes, horizon, mark
from pyapp.systems.segments import grappling
from pyapp.systems.segments.booking import D10s, book, book_event, no_dice
from pyapp.systems.segments.concentration import landing
from pyapp.systems.segments.declaring import standing
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.state import (
    ActionKind,
    BookedAction,
    Declaration,
    Intention,
    Options,
    SegmentsTable,
    attacks_in,
)
from pyapp.systems.segments.turns import due

WOULD_LAND = Phrase("would-land", "On a {passed:failure|pass} the spell lands on {segment}.", "S10")

KINDS = {
    ActionKind.ATTACK: MarkKind.ATTACK,
    ActionKind.SPELL: MarkKind.SPELL,
    ActionKind.CANTRIP: MarkKind.CANTRIP,
    ActionKind.GENERAL: MarkKind.ACTION,
    ActionKind.DECISION: MarkKind.ACTION,
    ActionKind.EVENT: MarkKind.EVENT,
}
CAPTIONS = {ActionKind.CANTRIP: "cantrip", ActionKind.GENERAL: "undecided"}


def lanes(table: SegmentsTable) -> list[Lane]:
    # A late lane is read after the table may have been played on.
    table = Table(table.rules, table.encounter)
    fight, holds = table.fight, grappling.restrained(table)
    declarations = standing(table) if fight.between else {}
    at_stake = {wound.who: wound.spell for wound in fight.wounds}
    d10s = no_dice(table)
    acting, edge = set(due(fight)), horizon(fight.round)
    # Bookings run earliest first, so each creature's last one stays.
    reach = {action.who: min(action.at, edge) for action in fight.agenda.bookings}

    def drawn(who: Creature) -> Lane:
        return _lane(table, who, declarations.get(who.id), d10s, at_stake.get(who.id), who.id in holds)

    def lane(who: Creature) -> Lane:
        if fight.between or who.id in at_stake:
            return drawn(who)
        return LateLane(who, who.id in acting, reach.get(who.id, 0), partial(drawn, who))

    return [*map(lane, table.present), *effect_lanes(table)]


def _lane(
    table: SegmentsTable,
    who: Creature,
    declared: Declaration | None,
    d10s: D10s,
    at_stake: int | None,
    restrained: bool,
) -> Lane:
    fight, plan = table.fight, Plan.of(table, who)
    now, declaring, booked = fight.now, fight.between, fight.agenda.of(who.id)
    if declaring and who.event:
        book_event(plan)
    elif declared and not (restrained and declared.choice is Intention.CANTRIPS):
        book(plan, declared, table.options[Options], d10s)

    def status(action: BookedAction) -> MarkStatus:
        if (declaring and action not in booked) or (restrained and grappling.in_doubt(action, now)):
            return MarkStatus.FORESEEN
        if action.at < now or action.kind is ActionKind.DECISION:
            return MarkStatus.USED
        return MarkStatus.NOW if action.at == now else MarkStatus.DUE

    actions, round_ = sorted(plan.actions, key=in_time), plan.round
    blows = zip(attacks_in(actions), cycle(usual_attacks(who))) if who.actions else ()
    captions = {a.id: CAPTIONS.get(a.kind, "") for a in actions} | {attack.id: blow.name for attack, blow in blows}
    marks = [
        mark(a.key, a.at, round_, KINDS[a.kind], status(a), captions[a.id], a.why, behind=int(who.event))
        for a in actions
    ]
    marks += [outcome for action in actions if action.id == at_stake for outcome in _outcomes(action, now)]
    kinds = ((a, MarkKind.SPELL if a.kind is ActionKind.SPELL else MarkKind.ACTION) for a in actions if a.start)
    bars = (drawn for a, kind in kinds for drawn in bar(a.start, a.at, round_, kind, a.name))
    acting = any(action.at == now for action in booked)
    return Lane(who, tuple(marks), tuple(dict.fromkeys(bars)), acting)


def _outcomes(spell: BookedAction, now: int) -> Iterator[Mark]:
    round_ = round_of(now)
    for passed, word, label in ((True, "pass", "+1"), (False, "failure", "↺")):
        at = landing(spell, now, passed=passed)
        why = (WOULD_LAND(passed, spoken(at, round_)),)
        yield mark(f"{spell.key}.{word}", at, round_, MarkKind.SPELL, MarkStatus.FORESEEN, f"on a {word}", why, label)
