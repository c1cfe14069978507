"""What the GM can do while a segment is open."""

from collections.abc import Iterator

from pyapp.engine.commands.command import command
from pyapp.engine.commands.offers import Card, Offer, Style
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, segment_of, spoken, stamp
from pyapp.engine.text.prose import counted, listed
from pyapp.systems.segments import concentration, deciding
from pyapp.systems.segments.grappling import restrained
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.rounds import acting
from pyapp.systems.segments.state import Action, ActionKind, Fighter, SegmentsTable, Wound
from pyapp.systems.segments.tasks import TASKS


def cards(table: SegmentsTable) -> Iterator[Card]:
    fight, holds = table.fight, restrained(table)
    for caster, checks in concentration.open_checks(fight).items():
        yield _check_card(table, table.creature(caster), checks)
    for who in acting(table):
        plan = Plan.of(table, who)
        lines = [_doing(plan, action) for action in plan.actions if action.at == fight.now]
        lines += ["It is down, and still acts in this segment."] if who.down else []
        offers = [*_decisions(plan, fight.now, who.id in holds)]
        if not who.event and plan.to_come:
            offers.append(Offer("Hold up…", command("hinder", who=who), ("task",)))
        yield Card(who.name, who.id, tuple(lines), tuple(offers))


def clock_card(table: SegmentsTable) -> Iterator[Card]:
    fight = table.fight
    if table.everyone and not fight.wounds and (fight.between or segment_of(fight.now) < SEGMENTS_IN_A_ROUND):
        yield Card("Clock", offers=(Offer(f"Step to segment {segment_of(fight.now + 1)}", command("step")),))


def _doing(plan: Plan, action: Action) -> str:
    match action.deed:
        case ActionKind.SPELL:
            return f"{action.name or 'The spell'} lands, at level {action.level}."
        case ActionKind.EVENT:
            return "It happens now."
        case ActionKind.DECISION:
            return (
                f"It has decided: {listed(f'{a} on {plan.spoken(a.at)}' for a in plan.to_come) or 'nothing is left'}."
            )
    alike = [each for each in plan.actions if each.deed is action.deed]
    return f"{action.deed.capitalize()} {alike.index(action) + 1} of {len(alike)}."


def _check_card(table: SegmentsTable, who: Fighter, checks: list[tuple[Wound, Action]]) -> Card:
    wound, spell = checks[0]
    fight = table.fight
    passed, failed = (spoken(concentration.landing(spell, fight.now, passed=p), fight.round) for p in (True, False))
    lines = [
        f"Concentration {concentration.explain(wound, spell)}.",
        f"Pass: lands on {passed}. Fail: starts over, and lands on {failed}.",
    ]
    lines += [f"After a pass, {counted(len(checks) - 1, 'more check')}."] if checks[1:] else []
    return Card(f"{who} is wounded while casting", who.id, tuple(lines), _check_offers(who), urgent=True)


def _check_offers(who: Fighter) -> tuple[Offer, ...]:
    check = command("concentrate", who=who)
    return Offer("Check", check, ("total",), Style.INLINE), Offer(f"Roll {who.stats.concentration:+}", check)


def _decisions(plan: Plan, now: int, restrained: bool) -> Iterator[Offer]:
    if not deciding.chance_to_decide(plan, now):
        return
    may_cast = not restrained and not deciding.has_a_spell(plan)
    for choice, deed in (("attack", ActionKind.ATTACK), ("cast", ActionKind.SPELL))[: 1 + may_cast]:
        # Near the end of a round, two timings can come to the same segment.
        for at, timing in {deciding.landing(plan, deed, timing): timing for timing in deciding.TIMINGS}.items():
            when = "now" if at == now else f"on {segment_of(at) if at <= plan.round_end else stamp(at)}"
            decide = command("decide", who=plan.who, choice=choice, lands=timing)
            if deed is ActionKind.ATTACK:
                yield Offer(f"Attack {when}", decide)
            else:
                yield Offer(f"Spell {when}…", decide, ("spell", "level"))


def offers(table: SegmentsTable, who: Fighter) -> Iterator[Offer]:
    fight, plan = table.fight, Plan.of(table, who)
    if any(wound.who == who.id for wound in fight.wounds):
        yield from _check_offers(who)
    yield from _decisions(plan, fight.now, who.id in restrained(table))
    if plan.to_come and not who.event:
        for word, task in TASKS.items():
            yield Offer(f"{task.label} +{task.segments}", command("hinder", who=who, task=word))
        yield Offer("Hold up…", command("hinder", who=who), ("task",))
    if not fight.between and all(action.at > fight.now for action in plan.to_come):
        yield Offer("Act now", command("give", who=who))
    if plan.to_come or not fight.between:
        yield Offer("Move an action…", command("place", who=who), ("to", "action") if plan.to_come[1:] else ("to",))
