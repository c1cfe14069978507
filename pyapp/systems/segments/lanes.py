"""The track: what is booked, what the declarations foresee, and where a check could send a spell."""

from collections.abc import Iterator
from functools import lru_cache

from pyapp.engine.schedule.agenda import in_time, round_of, spoken, time_of
from pyapp.engine.state.encounter import MOST_CREATURES
from pyapp.engine.track.marks import Lane, Mark, MarkKind, MarkStatus
from pyapp.systems.clock.drawing import bar, effect_lanes, mark
from pyapp.systems.segments import grappling
from pyapp.systems.segments.booking import book, book_event, no_dice
from pyapp.systems.segments.concentration import landing
from pyapp.systems.segments.declaring import excuse, standing
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.state import Action, ActionKind, Declaration, Fighter, Intention, SegmentsTable
from pyapp.systems.segments.stats import Options

SIGNS = {
    ActionKind.ATTACK: MarkKind.ATTACK,
    ActionKind.SPELL: MarkKind.SPELL,
    ActionKind.CANTRIP: MarkKind.CANTRIP,
    ActionKind.GENERAL: MarkKind.ACTION,
    ActionKind.DECISION: MarkKind.ACTION,
    ActionKind.EVENT: MarkKind.EVENT,
}
CAPTIONS = {ActionKind.CANTRIP: "cantrip", ActionKind.GENERAL: "undecided"}


def lanes(table: SegmentsTable) -> list[Lane]:
    fight, holds, options = table.fight, grappling.restrained(table), table.options
    declarations = standing(table) if fight.between else {}
    at_stake = {wound.who: wound.spell for wound in fight.wounds}
    now, between, top = fight.now, fight.between, time_of(fight.round, 1)

    def lane_of(who: Fighter) -> Lane:
        booked, held, stake = fight.agenda.of(who.id), who.id in holds, at_stake.get(who.id)
        as_of = now if between or held or stake else _last_change(booked, now, top)
        return _lane(who, booked, as_of, between, declarations.get(who.id), options, stake, held)

    return [*map(lane_of, table.present), *effect_lanes(table)]


def _last_change(booked: tuple[Action, ...], now: int, top: int) -> int:
    """A lane looks the same from one of its actions to the next, and so is drawn once for all that time."""
    since = top
    for action in booked:
        if action.at <= now:
            since = max(since, min(action.at + 1, now))
    return since


@lru_cache(maxsize=4 * MOST_CREATURES)
def _lane(
    who: Fighter,
    booked: tuple[Action, ...],
    now: int,
    declaring: bool,
    declared: Declaration | None,
    options: Options,
    at_stake: int | None,
    restrained: bool,
) -> Lane:
    plan = Plan(who, now + declaring, list(booked))
    if declaring and who.event:
        book_event(plan)
    elif declared and not (restrained and declared.choice is Intention.CANTRIPS):
        book(plan, declared, options, no_dice)

    def tense(action: Action) -> MarkStatus:
        if (declaring and action not in booked) or (restrained and grappling.in_doubt(action, now)):
            return MarkStatus.FORESEEN
        if action.at < now or action.deed is ActionKind.DECISION:
            return MarkStatus.USED
        return MarkStatus.NOW if action.at == now else MarkStatus.DUE

    actions, round_ = sorted(plan.actions, key=in_time), plan.round
    marks = [
        mark(a.key, a.at, round_, SIGNS[a.deed], tense(a), CAPTIONS.get(a.deed, ""), a.why, behind=int(who.event))
        for a in actions
    ]
    marks += [outcome for action in actions if action.id == at_stake for outcome in _outcomes(action, now)]
    bars = (
        drawn
        for a in actions
        if a.start
        for drawn in bar(
            a.start, a.at, round_, MarkKind.SPELL if a.deed is ActionKind.SPELL else MarkKind.ACTION, a.name
        )
    )
    badges = ("unaware",) if excuse(who, round_) and not who.down else ()
    acting = any(action.at == now for action in booked)
    return Lane(who, tuple(marks), tuple(dict.fromkeys(bars)), acting, who.ac, badges)


def _outcomes(spell: Action, now: int) -> Iterator[Mark]:
    round_ = round_of(now)
    for passed, word, label in ((True, "pass", "+1"), (False, "failure", "↺")):
        at = landing(spell, now, passed=passed)
        why = (f"On a {word} the spell lands on {spoken(at, round_)}. (S10)",)
        yield mark(f"{spell.key}.{word}", at, round_, MarkKind.SPELL, MarkStatus.FORESEEN, f"on a {word}", why, label)
