"""From a declaration to actions on their segments (S2, S4, S6, S8, S13, S18)."""

from collections.abc import Callable, Sequence

from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND
from pyapp.engine.text.messages import Event
from pyapp.engine.text.prose import listed
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.spells import follow_up, free_for_a_cantrip, make_way
from pyapp.systems.segments.state import ActionKind, Declaration, Fighter, Intention, SegmentsTable
from pyapp.systems.segments.stats import Options
from pyapp.systems.segments.tasks import do_while_idle, task_of

D10s = Callable[[Fighter, ActionKind, int], Sequence[int]]
"""Gives the faces for so many actions."""


def no_dice(who: Fighter, deed: ActionKind, count: int) -> Sequence[int]:
    """For looking ahead: what is still to be rolled is left out."""
    return ()


def dice_of(table: SegmentsTable) -> D10s:
    """The members of a group share their faces (G8)."""
    rolled: dict[tuple[int, ActionKind], list[int]] = {}

    def roll(who: Fighter, deed: ActionKind, count: int) -> Sequence[int]:
        faces = rolled.setdefault((who.roller, deed), [])
        while len(faces) < count:
            faces.append(table.roll(SEGMENTS_IN_A_ROUND, who, deed.capitalize()))
        return faces[:count]

    return roll


def to_roll(who: Fighter, choice: Intention) -> int:
    """How many d10s the choice takes."""
    return {
        Intention.ATTACK: who.stats.attacks_a_round,
        Intention.CANTRIPS: who.stats.cantrips_a_round - 1,
        Intention.UNDECIDED: who.stats.general_a_round,
    }.get(choice, 0)


def first_free(plan: Plan, task: str = "") -> int:
    """The first segment, counted from the top of this round, on which a casting may start (S7, S17)."""
    carried = plan.carried_spell
    return 1 + max(carried.at - plan.time(0) if carried else 0, task_of(task).segments if task else 0)


def book(plan: Plan, declared: Declaration, options: Options, d10s: D10s) -> None:
    match declared.choice:
        case Intention.ATTACK:
            _book_attacks(plan, declared, options, d10s)
        case Intention.CAST:
            _book_spells(plan, declared)
        case Intention.CANTRIPS:
            _book_cantrips(plan, declared, d10s)
        case Intention.UNDECIDED:
            for face, why in _faces(plan, declared, ActionKind.GENERAL, d10s, "S18"):
                plan.book(ActionKind.GENERAL, plan.time(face), why)
    if declared.task:
        do_while_idle(plan, task_of(declared.task))
    make_way(plan)


def book_event(plan: Plan) -> None:
    segment = plan.who.init or 1
    plan.book(
        ActionKind.EVENT, plan.time(segment), Event(f"{plan.who} comes on segment {segment} of every round.", "P3")
    )


def _faces(plan: Plan, declared: Declaration, deed: ActionKind, d10s: D10s, rule: str) -> list[tuple[int, Event]]:
    """Those from the table, and then as many more as it takes."""
    missing = max(to_roll(plan.who, declared.choice) - len(declared.at), 0)
    faces = [*declared.at, *d10s(plan.who, deed, missing)]
    if not faces:
        return []
    what = f"its {deed}" if len(faces) == 1 else f"its {deed}s"
    why = plan.say(f"{plan.who} rolls {listed(faces)}{'' if missing else ' at the table'} for {what}.", rule)
    return [(face, why) for face in faces]


def _book_attacks(plan: Plan, declared: Declaration, options: Options, d10s: D10s) -> None:
    stats = plan.who.stats
    if not declared.at and (segments := stats.fixed or options.charted(stats.attacks_a_round)):
        why = plan.say(
            f"{plan.who} attacks on {listed(segments)}, {'as fixed' if stats.fixed else 'by the chart'}.", "S4"
        )
        attacks = [(segment, why) for segment in segments]
    else:
        attacks = _faces(plan, declared, ActionKind.ATTACK, d10s, "S2")
    for segment, why in attacks:
        plan.book(ActionKind.ATTACK, plan.time(segment), why)


def _book_spells(plan: Plan, declared: Declaration) -> None:
    def cast(start: int, name: str, delay: int, level: int, follows: int | None = None) -> None:
        what, rule = (name or "a spell", "S6") if follows is None else (name or "a second spell", "S8")
        lands = f"with a delay of {delay} it lands on {plan.spoken(start + delay)}"
        why = plan.say(f"{plan.who} starts {what} on {plan.spoken(start)}: {lands}.", rule)
        plan.book(
            ActionKind.SPELL, start + delay, why, start=start, name=name, delay=delay, level=level, follows=follows
        )

    # If the spell carried over has slipped since, `make_way` moves this one or loses it.
    start = min(declared.start or first_free(plan, declared.task), SEGMENTS_IN_A_ROUND)
    cast(plan.time(start), declared.spell, declared.delay, declared.level)
    first = plan.actions[-1]
    if declared.then == "cast":
        cast(first.at + 1, declared.spell2, declared.delay2, declared.level2, first.id)
    elif declared.then == "melee":
        why = plan.say(f"{plan.who} makes a melee attack on segment 10, in place of a second spell.", "S8")
        plan.book(ActionKind.ATTACK, plan.round_end, why, follows=first.id)
    follow_up(plan, first)


def _book_cantrips(plan: Plan, declared: Declaration, d10s: D10s) -> None:
    chosen = declared.chosen or 1
    plan.book(
        ActionKind.CANTRIP, plan.time(chosen), plan.say(f"{plan.who} chooses segment {chosen} for a cantrip.", "S13")
    )
    for face, why in _faces(plan, declared, ActionKind.CANTRIP, d10s, "S13"):
        free = free_for_a_cantrip(plan, plan.time(max(face, first_free(plan, declared.task))))
        cantrip = plan.book(ActionKind.CANTRIP, plan.time(face), why)
        if free != cantrip.at:
            plan.move(cantrip, free, "that is the next free one", "S13")
