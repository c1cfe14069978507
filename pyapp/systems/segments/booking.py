"""From a declaration to actions on their segments (S2, S4, S6, S8, S13, S18)."""

from collections.abc import Callable, Sequence

from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Sentence
from pyapp.systems.clock.state import A_SPELL
from pyapp.systems.segments.plan import Plan, follow_up, free_for_a_cantrip, make_way
from pyapp.systems.segments.state import ActionKind, Declaration, Intention, Options, SegmentsTable, Stats
from pyapp.systems.segments.tasks import do_while_idle

EVENT = Phrase("event-on-segment", "{who} comes on segment {segment} of every round.", "P3")
ROLLS = Phrase("rolls-d10s", "{who} rolls {faces}{called:| at the table} for its {kind}{several:|s}.")
FIXED = Phrase("attacks-fixed", "{who} attacks on {segments}, {fixed:by the chart|as fixed}.", "S4")
STARTS = Phrase("starts-spell", "{who} starts {spell} on {start}: with a delay of {delay} it lands on {lands}.")
A_SECOND_SPELL = Phrase("a-second-spell", "a second spell")
MELEE = Phrase("melee-instead", "{who} makes a melee attack on segment 10, in place of a second spell.", "S8")
CHOOSES = Phrase("chooses-cantrip", "{who} chooses segment {segment} for a cantrip.", "S13")
NEXT_FREE = Phrase("next-free", "that is the next free one", "S13")

D10s = Callable[[Creature, ActionKind, Sequence[int], int], Sequence[int]]
"""Such a function takes the faces that a creature has called and how many it needs in all, and gives the rest."""

_ROLLED_FOR = {
    Intention.ATTACK: ActionKind.ATTACK,
    Intention.CANTRIPS: ActionKind.CANTRIP,
    Intention.UNDECIDED: ActionKind.GENERAL,
}


def _called(table: SegmentsTable) -> dict[tuple[int, ActionKind], list[int]]:
    """Give the faces that were called for each creature or group. A group goes by its first member to call (G8)."""
    called = [each for each in table.fight.declarations if each.at and each.choice in _ROLLED_FOR]
    called.sort(key=lambda declared: -declared.who)
    return {(table.creature(each.who).roller, _ROLLED_FOR[each.choice]): [*each.at] for each in called}


def no_dice(table: SegmentsTable) -> D10s:
    """Make a roller that gives only the faces called, so that looking ahead leaves out what is still to be rolled."""
    called = _called(table)
    return lambda who, kind, own, count: called.get((who.roller, kind), [])[len(own) : count]


def dice_of(table: SegmentsTable) -> D10s:
    """Make a roller of d10s with which the members of a group share their faces, called or rolled (G8)."""
    rolled = _called(table)

    def roll(who: Creature, kind: ActionKind, own: Sequence[int], count: int) -> Sequence[int]:
        faces = rolled.setdefault((who.roller, kind), [])
        faces += own[len(faces) :]
        while len(faces) < count:
            faces.append(table.roll(SEGMENTS_IN_A_ROUND, who, kind.capitalize()))
        return faces[len(own) : count]

    return roll


def fixed_segments(who: Creature, options: Options) -> tuple[int, ...]:
    """Give the segments on which a creature attacks without rolling, if it does (S4)."""
    return who.stats[Stats].fixed or options.charted(who.stats[Stats].attacks_a_round)


def to_roll(who: Creature, choice: Intention) -> int:
    """Tell how many d10s the choice takes."""
    return {
        Intention.ATTACK: who.stats[Stats].attacks_a_round,
        Intention.CANTRIPS: who.stats[Stats].cantrips_a_round - 1,
        Intention.UNDECIDED: who.stats[Stats].general_a_round,
    }.get(choice, 0)


def first_free(plan: Plan, task: str = "") -> int:
    """Give the first segment, counted from the top of this round, on which a casting may start (S7, S17)."""
    carried = plan.carried_spell
    return max(1 + carried.at - plan.time(0) if carried else 1, _after_task(plan, task))


def _after_task(plan: Plan, task: str) -> int:
    """Give the first segment after a declared task. Its time may have been changed since it was declared."""
    return 1 + (plan.times.task(task).segments if task else 0)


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
        do_while_idle(plan, plan.times.task(declared.task))
    make_way(plan)


def book_event(plan: Plan) -> None:
    segment = plan.who.init or 1
    plan.book(ActionKind.EVENT, plan.time(segment), EVENT(plan.who, segment))


def _faces(plan: Plan, declared: Declaration, kind: ActionKind, d10s: D10s, rule: str) -> list[tuple[int, Sentence]]:
    """Give the faces that were called at the table, and roll as many more as it takes."""
    needed = to_roll(plan.who, declared.choice)
    faces = [*declared.at, *d10s(plan.who, kind, declared.at, needed)]
    if not faces:
        return []
    why = plan.say(ROLLS(plan.who, faces, len(declared.at) >= needed, kind, len(faces) > 1, rule=rule))
    return [(face, why) for face in faces]


def _book_attacks(plan: Plan, declared: Declaration, options: Options, d10s: D10s) -> None:
    stats = plan.who.stats[Stats]
    if not declared.at and (segments := fixed_segments(plan.who, options)):
        why = plan.say(FIXED(plan.who, segments, bool(stats.fixed)))
        attacks = [(segment, why) for segment in segments]
    else:
        attacks = _faces(plan, declared, ActionKind.ATTACK, d10s, "S2")
    for segment, why in attacks:
        plan.book(ActionKind.ATTACK, plan.time(segment), why)


def _book_spells(plan: Plan, declared: Declaration) -> None:
    def cast(start: int, name: str, delay: int, level: int, follows: int | None = None) -> None:
        what, rule = (A_SPELL(), "S6") if follows is None else (A_SECOND_SPELL(), "S8")
        lands = start + delay
        why = plan.say(STARTS(plan.who, name or what, plan.spoken(start), delay, plan.spoken(lands), rule=rule))
        plan.book(ActionKind.SPELL, lands, why, start=start, name=name, delay=delay, level=level, follows=follows)

    # If the spell carried over has slipped since, `make_way` moves this one or loses it.
    start = min(declared.start or first_free(plan, declared.task), SEGMENTS_IN_A_ROUND)
    cast(plan.time(max(start, _after_task(plan, declared.task))), declared.spell, declared.delay, declared.level)
    first = plan.actions[-1]
    if declared.then == "cast":
        cast(first.at + 1, declared.spell2, declared.delay2, declared.level2, first.id)
    elif declared.then == "melee":
        why = plan.say(MELEE(plan.who))
        plan.book(ActionKind.ATTACK, plan.round_end, why, follows=first.id)
    follow_up(plan, first)


def _book_cantrips(plan: Plan, declared: Declaration, d10s: D10s) -> None:
    chosen = max(declared.chosen or 1, _after_task(plan, declared.task))
    plan.book(ActionKind.CANTRIP, plan.time(chosen), plan.say(CHOOSES(plan.who, chosen)))
    for face, why in _faces(plan, declared, ActionKind.CANTRIP, d10s, "S13"):
        free = free_for_a_cantrip(plan, plan.time(max(face, first_free(plan, declared.task))))
        cantrip = plan.book(ActionKind.CANTRIP, plan.time(face), why)
        if free != cantrip.at:
            plan.move(cantrip, free, NEXT_FREE())
