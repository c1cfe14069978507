"""The track: what is booked, what the declarations foresee, and where a check could send a spell."""

from collections.abc import Iterator

from pyapp.engine.schedule.agenda import in_time, round_of, spoken
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase
from pyapp.engine.track import Lane, Mark, MarkKind, MarkStatus
from pyapp.systems.clock.drawing import bar, effect_lanes, mark
from pyapp.systems.segments import grappling
from pyapp.systems.segments.booking import D10s, book, book_event, no_dice
from pyapp.systems.segments.concentration import landing
from pyapp.systems.segments.declaring import standing
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.state import Action, ActionKind, Declaration, Intention, Options, SegmentsTable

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
    fight, holds = table.fight, grappling.restrained(table)
    declarations = standing(table) if fight.between else {}
    at_stake = {wound.who: wound.spell for wound in fight.wounds}
    d10s = no_dice(table)
    drawn = (_lane(table, c, declarations.get(c.id), d10s, at_stake.get(c.id), c.id in holds) for c in table.present)
    return [*drawn, *effect_lanes(table)]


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

    def status(action: Action) -> MarkStatus:
        if (declaring and action not in booked) or (restrained and grappling.in_doubt(action, now)):
            return MarkStatus.FORESEEN
        if action.at < now or action.kind is ActionKind.DECISION:
            return MarkStatus.USED
        return MarkStatus.NOW if action.at == now else MarkStatus.DUE

    actions, round_ = sorted(plan.actions, key=in_time), plan.round
    marks = [
        mark(a.key, a.at, round_, KINDS[a.kind], status(a), CAPTIONS.get(a.kind, ""), a.why, behind=int(who.event))
        for a in actions
    ]
    marks += [outcome for action in actions if action.id == at_stake for outcome in _outcomes(action, now)]
    kinds = ((a, MarkKind.SPELL if a.kind is ActionKind.SPELL else MarkKind.ACTION) for a in actions if a.start)
    bars = (drawn for a, kind in kinds for drawn in bar(a.start, a.at, round_, kind, a.name))
    acting = any(action.at == now for action in booked)
    return Lane(who, tuple(marks), tuple(dict.fromkeys(bars)), acting)


def _outcomes(spell: Action, now: int) -> Iterator[Mark]:
    round_ = round_of(now)
    for passed, word, label in ((True, "pass", "+1"), (False, "failure", "↺")):
        at = landing(spell, now, passed=passed)
        why = (WOULD_LAND(passed, spoken(at, round_)),)
        yield mark(f"{spell.key}.{word}", at, round_, MarkKind.SPELL, MarkStatus.FORESEEN, f"on a {word}", why, label)
