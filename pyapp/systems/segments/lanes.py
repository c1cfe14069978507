"""The track: what is booked, what the declarations foresee, and where a check could send a spell."""

from collections.abc import Iterator
from functools import lru_cache

from pyapp.engine.agenda import in_time, round_of, spoken
from pyapp.engine.encounter import MOST_CREATURES
from pyapp.engine.track import Lane, Mark, Sign, Tense
from pyapp.systems.clock.drawing import bar, effect_lanes, mark
from pyapp.systems.segments import grappling
from pyapp.systems.segments.booking import book, book_event, no_dice
from pyapp.systems.segments.concentration import landing
from pyapp.systems.segments.declaring import excuse, standing
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.state import Action, Declaration, Deed, Fighter, Intent, SegmentsTable
from pyapp.systems.segments.stats import Options

SIGNS = {
    Deed.ATTACK: Sign.ATTACK,
    Deed.SPELL: Sign.SPELL,
    Deed.CANTRIP: Sign.CANTRIP,
    Deed.GENERAL: Sign.ACTION,
    Deed.DECISION: Sign.ACTION,
    Deed.EVENT: Sign.EVENT,
}
CAPTIONS = {Deed.CANTRIP: "cantrip", Deed.GENERAL: "undecided"}


def lanes(table: SegmentsTable) -> list[Lane]:
    fight, holds = table.fight, grappling.restrained(table)
    declarations = standing(table) if fight.between else {}
    at_stake = {wound.who: wound.spell for wound in fight.wounds}
    return [
        _lane(
            who,
            fight.agenda.of(who.id),
            fight.now,
            fight.between,
            declarations.get(who.id),
            table.options,
            at_stake.get(who.id),
            who.id in holds,
        )
        for who in table.present
    ] + list(effect_lanes(table))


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
    elif declared and not (restrained and declared.choice is Intent.CANTRIPS):
        book(plan, declared, options, no_dice)

    def tense(action: Action) -> Tense:
        if (declaring and action not in booked) or (restrained and grappling.in_doubt(action, now)):
            return Tense.FORESEEN
        if action.at < now or action.deed is Deed.DECISION:
            return Tense.USED
        return Tense.NOW if action.at == now else Tense.DUE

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
        for drawn in bar(a.start, a.at, round_, Sign.SPELL if a.deed is Deed.SPELL else Sign.ACTION, a.name)
    )
    badges = ("unaware",) if excuse(who, round_) and not who.down else ()
    acting = any(action.at == now for action in booked)
    return Lane(who, tuple(marks), tuple(dict.fromkeys(bars)), acting, who.ac, badges)


def _outcomes(spell: Action, now: int) -> Iterator[Mark]:
    round_ = round_of(now)
    for passed, word, label in ((True, "pass", "+1"), (False, "failure", "↺")):
        at = landing(spell, now, passed=passed)
        why = (f"On a {word} the spell lands on {spoken(at, round_)}. (S10)",)
        yield mark(f"{spell.key}.{word}", at, round_, Sign.SPELL, Tense.FORESEEN, f"on a {word}", why, label)
