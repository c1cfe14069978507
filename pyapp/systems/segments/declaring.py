"""What each creature means to do with its round (S1)."""

from collections.abc import Mapping
from typing import Annotated, Any

from pyapp.engine.commands.kinds import Choice, Number, Text
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules.roster import Present
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND
from pyapp.engine.text.messages import Tone
from pyapp.engine.text.prose import counted, listed
from pyapp.systems.clock.state import SEGMENT
from pyapp.systems.segments.booking import book, first_free, no_dice, to_roll
from pyapp.systems.segments.grappling import require_free
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.spells import TWO_SPELLS_FROM_LEVEL
from pyapp.systems.segments.state import Declaration, Fighter, Intention, SegmentsTable
from pyapp.systems.segments.stats import DELAY, FACES, STANDARD_DELAY
from pyapp.systems.segments.tasks import TASK, task_of

SPELL_LEVEL = Number(0, 99)
SpellLevel = Annotated[int | None, SPELL_LEVEL, "Level"]
SpellName = Annotated[str, Text(), "Spell"]

SECOND_SPELL = ("spell2", "delay2", "level2")
ARGUMENTS = {
    Intention.ATTACK: ("at", "task"),
    Intention.CAST: ("spell", "start", "delay", "level", "task", "then", *SECOND_SPELL),
    Intention.CANTRIPS: ("chosen", "at", "task"),
    Intention.UNDECIDED: ("at", "task"),
    Intention.NOTHING: (),
}
INTENTIONS = {
    Intention.ATTACK: "will attack",
    Intention.CAST: "will cast a spell",
    Intention.CANTRIPS: "will cast cantrips",
    Intention.UNDECIDED: "is undecided",
    Intention.NOTHING: "will do nothing",
}


def excuse(who: Fighter, round_: int) -> tuple[str, str] | None:
    """Why it declares nothing, and by which rule."""
    if who.down:
        return "down", "S12"
    if who.stats.unaware and round_ == 1:
        return "unaware", "S19"
    return None


def standing(table: SegmentsTable) -> Mapping[int, Declaration]:
    """What everyone who can declare will do, whether it has said so or not."""
    fight = table.fight
    made = {declared.who: declared for declared in fight.declarations}
    return {
        who.id: made.get(who.id)
        or Declaration(who.id, Intention.UNDECIDED if who.id in fight.casters else Intention.ATTACK)
        for who in table.present
        if not who.event and not excuse(who, fight.round)
    }


@verb()
def declare(
    table: SegmentsTable,
    who: Present,
    choice: Annotated[Intention, Choice(tuple(Intention)), "Choice"],
    *,
    at: Annotated[tuple[int, ...], FACES, "Rolls", "d10s from the table. The rest are rolled"] = (),
    task: Annotated[str | int, TASK, "Task", "Done first, in the idle segments"] = "",
    chosen: Annotated[int | None, SEGMENT, "Chosen segment"] = None,
    spell: SpellName = "",
    start: Annotated[int | None, SEGMENT, "Start"] = None,
    delay: Annotated[int | None, DELAY, "Delay"] = None,
    level: SpellLevel = None,
    then: Annotated[str, Choice(("cast", "melee"), {"cast": "Second spell", "melee": "Melee attack"}), "Then"] = "",
    spell2: Annotated[str, Text(), "Second spell"] = "",
    delay2: Annotated[int | None, DELAY, "Its delay"] = None,
    level2: Annotated[int | None, SPELL_LEVEL, "Its level"] = None,
) -> None:
    """Declare a creature's round: attack, cast, cantrips, undecided or nothing."""
    if not table.fight.between:
        raise Refusal("This round's declarations are closed.", "S1")
    if choice is not Intention.NOTHING and (reason := excuse(who, table.fight.round)):
        raise Refusal(f"{who} is {reason[0]}, and declares nothing.", reason[1])
    arguments: dict[str, Any] = {"at": at, "task": str(task), "chosen": chosen, "then": then}
    arguments |= {"spell": spell, "start": start, "delay": delay, "level": level}
    arguments |= {"spell2": spell2, "delay2": delay2, "level2": level2} if then == "cast" else {}
    given = {key: value for key, value in arguments.items() if value not in (None, "", ())}
    if strays := [key for key in given if key not in ARGUMENTS[choice]]:
        raise Refusal(f"A declaration of “{choice}” takes no {listed(strays, 'or')}.", "S1")
    declared, plan = Declaration(who.id, choice, **given), Plan.of(table, who)
    if choice.magic:
        require_free(table, who)
        (_check_spells if choice is Intention.CAST else _check_cantrips)(plan, declared)
    others = (each for each in table.fight.declarations if each.who != who.id)
    table.change_fight(declarations=(*others, declared))
    _announce(table, plan, declared)


def _check_free(plan: Plan, declared: Declaration, segment: int | None, rule: str) -> None:
    segment = segment or SEGMENTS_IN_A_ROUND
    if (carried := plan.carried_spell) and segment < first_free(plan):
        raise Refusal(f"{plan.who}'s {carried} is under way through {plan.spoken(carried.at)}.", rule)
    if segment < first_free(plan, declared.task):
        raise Refusal(f"{plan.who} is not free by segment {segment}: {task_of(declared.task)}.", "S17")


def _check_spells(plan: Plan, declared: Declaration) -> None:
    _check_free(plan, declared, declared.start, "S7")
    if declared.then and plan.who.stats.caster_level < TWO_SPELLS_FROM_LEVEL:
        raise Refusal(f"A second spell, or an attack in its place, takes caster level {TWO_SPELLS_FROM_LEVEL}.", "S8")
    if declared.then and max(declared.delay, declared.delay2) > STANDARD_DELAY:
        raise Refusal(f"To do two things in a round, each spell needs a delay of {STANDARD_DELAY} or less.", "S8")


def _check_cantrips(plan: Plan, declared: Declaration) -> None:
    if not plan.who.stats.cantrips_a_round:
        raise Refusal(f"{plan.who} has no cantrips.", "S3")
    if declared.chosen is None:
        raise Refusal("Choose the segment of one cantrip, such as chosen=4.", "S13")
    _check_free(plan, declared, declared.chosen, "S13")


def _announce(table: SegmentsTable, plan: Plan, declared: Declaration) -> None:
    who = plan.who
    task = f", after {task_of(declared.task).doing}" if declared.task else ""
    rolls = f", and has rolled {listed(declared.at)}" if declared.at else ""
    book(plan, declared, table.options, no_dice)
    lands = [plan.spoken(action.at) for action in plan.to_come if not action.carried]
    when = f": it lands on {listed(lands)}" if lands and declared.choice is Intention.CAST else ""
    table.say(f"{who} {INTENTIONS[declared.choice]}{task}{rolls}{when}.", "S1")
    table.events.extend(event for event in plan.events if event.tone is Tone.NOTICE)
    if len(declared.at) > (usual := max(to_roll(who, declared.choice), len(who.stats.fixed))):
        table.say(f"{who} usually rolls {counted(usual, 'd10')}. Every face given counts.", "S4", Tone.NOTICE)
