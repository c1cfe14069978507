"""What each creature means to do with its round (S1)."""

from collections.abc import Mapping
from typing import Annotated, Any

from attrs import frozen

from pyapp.engine.commands import Choice, ForPlayers, Number, Numbers, Refusal, Text, Words, verb
from pyapp.engine.rules.targets import Name, Names
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Tone, listed
from pyapp.systems.clock.state import D10, DELAY, SEGMENT
from pyapp.systems.segments.booking import D10s, book, first_free, no_dice, to_roll
from pyapp.systems.segments.casting_times import casting_named, delay_of
from pyapp.systems.segments.grappling import require_free
from pyapp.systems.segments.plan import TWO_SPELLS_FROM_LEVEL, Plan
from pyapp.systems.segments.state import (
    MOST_ACTIONS,
    STANDARD_DELAY,
    Declaration,
    Intention,
    Options,
    SegmentsTable,
    Stats,
)
from pyapp.systems.segments.tasks import TASK

DECLARES = Phrase(
    "declares",
    "{who} {choice:will attack|will cast a spell|will cast cantrips|is undecided|will do nothing}"
    "[, after {task}][, and has rolled {faces}][: it lands on {segments}].",
    "S1",
)
MORE_FACES = Phrase("more-faces", "{who} usually rolls {dice:d10}. Every face given counts.", "S4", Tone.NOTICE)

SPELL_LEVEL = Number(0, 99)
SpellLevel = Annotated[int | None, SPELL_LEVEL, "Level", "Adds to the Concentration DC"]
SpellName = Annotated[str, Text(), "Spell", "Its name, for the track"]

SECOND_SPELL = ("spell2", "delay2", "level2")
ARGUMENTS = {
    Intention.ATTACK: ("at", "task"),
    Intention.CAST: ("spell", "start", "delay", "level", "task", "then", *SECOND_SPELL),
    Intention.CANTRIPS: ("chosen", "at", "task"),
    Intention.UNDECIDED: ("at", "task"),
    Intention.NOTHING: (),
}


@frozen
class Declarers(Names):
    """One creature or several, all of which have arrived."""

    def read(self, words: Words, label: str, table: SegmentsTable) -> tuple[Creature, ...]:
        whole = ",".join(words)
        names = [whole] if table.named(whole) else [word for word in words if word.strip()]
        found = (Name(present=True).find(name, table) for name in names)
        return tuple({who.id: who for who in found}.values())

    def suggestions(self, table: SegmentsTable) -> tuple[str, ...]:
        return Name(present=True).suggestions(table)


def excuse(who: Creature, round_: int) -> tuple[str, str] | None:
    """Give the reason and the rule by which a creature declares nothing, if there is one."""
    if who.down:
        return "down", "S12"
    if who.stats[Stats].unaware and round_ == 1:
        return "unaware", "S19"
    return None


def standing(table: SegmentsTable) -> Mapping[int, Declaration]:
    """Give the declaration of everyone who can declare, with the default for those who have not spoken."""
    fight = table.fight
    made = {declared.who: declared for declared in fight.declarations}
    return {
        who.id: made.get(who.id)
        or Declaration(who.id, Intention.UNDECIDED if who.id in fight.casters else Intention.ATTACK)
        for who in table.present
        if not who.event and not excuse(who, fight.round)
    }


def _has_declared(table: SegmentsTable, who: Creature) -> bool:
    return any(declared.who == who.id for declared in table.fight.declarations)


@verb(players=ForPlayers("Declare your round", answered=_has_declared))
def declare(
    table: SegmentsTable,
    who: Annotated[tuple[Creature, ...], Declarers(), "Creatures", "One, or several that do the same"],
    choice: Annotated[Intention, Choice(tuple(Intention)), "Choice"],
    *,
    at: Annotated[
        tuple[int, ...], Numbers(D10(1, 10), MOST_ACTIONS), "Rolls", "d10s from the table. The rest are rolled"
    ] = (),
    task: Annotated[str | int, TASK, "Task", "Done first, in the idle segments"] = "",
    chosen: Annotated[int | None, SEGMENT, "Chosen segment", "For one cantrip. The rest are rolled"] = None,
    spell: SpellName = "",
    start: Annotated[int | None, SEGMENT, "Start", "The segment on which casting begins"] = None,
    delay: Annotated[int | None, DELAY, "Delay", "Segments from its start to its landing"] = None,
    level: SpellLevel = None,
    then: Annotated[
        str,
        Choice(("cast", "melee"), {"cast": "Second spell", "melee": "Melee attack"}),
        "Then",
        "From caster level 20",
    ] = "",
    spell2: Annotated[str, Text(), "Second spell", "Its name, for the track"] = "",
    delay2: Annotated[int | None, DELAY, "Its delay", "4 at most"] = None,
    level2: Annotated[int | None, SPELL_LEVEL, "Its level", "Adds to the Concentration DC"] = None,
) -> None:
    """Declare the round of one creature or several: attack, cast, cantrips, undecided or nothing."""
    if not table.fight.between:
        raise Refusal("This round's declarations are closed. “amend” changes one.", "S1")
    arguments: dict[str, Any] = {"at": at, "task": task, "chosen": chosen, "then": then}
    arguments |= {"spell": spell, "start": start, "delay": delay, "level": level}
    arguments |= {"spell2": spell2, "delay2": delay2, "level2": level2}
    plans = [Plan.of(table, each) for each in who]
    made = {plan.who.id: checked(table, plan, choice, arguments) for plan in plans}
    others = (each for each in table.fight.declarations if each.who not in made)
    table.change_fight(declarations=(*others, *made.values()))
    d10s = no_dice(table)
    for plan in plans:
        _announce(table, plan, made[plan.who.id], d10s)


def checked(table: SegmentsTable, plan: Plan, choice: Intention, arguments: Mapping[str, Any]) -> Declaration:
    """Make a declaration from the arguments of `declare`, or refuse one that breaks a rule."""
    who, idle = plan.who, () if arguments["then"] == "cast" else SECOND_SPELL
    if choice is not Intention.NOTHING and (reason := excuse(who, table.fight.round)):
        raise Refusal(f"{who} is {reason[0]}, and declares nothing.", reason[1])
    arguments = {**arguments, "task": str(arguments["task"])}
    given = {key: value for key, value in arguments.items() if value not in (None, "", ()) and key not in idle}
    if strays := [key for key in given if key not in ARGUMENTS[choice]]:
        raise Refusal(f"A declaration of “{choice}” takes no {listed(strays, 'or')}.", "S1")
    declared = Declaration(who.id, choice, **_printed_numbers(who, given) | given)
    if choice.magic:
        require_free(table, who)
        (_check_spells if choice is Intention.CAST else _check_cantrips)(plan, declared)
    return declared


def _printed_numbers(who: Creature, given: Mapping[str, Any]) -> dict[str, Any]:
    """Give the delay and the level of each declared spell that is among its caster's actions (M7)."""
    found: dict[str, int] = {}
    for spell, delay, level in (("spell", "delay", "level"), SECOND_SPELL):
        if casting := casting_named(who, given.get(spell, "")):
            found |= {delay: delay_of(casting.time), level: casting.level}
    return found


def _check_free(plan: Plan, declared: Declaration, segment: int | None, rule: str) -> None:
    segment = segment or SEGMENTS_IN_A_ROUND
    if (carried := plan.carried_spell) and segment < first_free(plan):
        raise Refusal(f"{plan.who}'s {carried} is under way through {plan.spoken(carried.at)}.", rule)
    if segment < first_free(plan, declared.task):
        raise Refusal(f"{plan.who} is not free by segment {segment}: {plan.times.task(declared.task)}.", "S17")


def _check_spells(plan: Plan, declared: Declaration) -> None:
    _check_free(plan, declared, declared.start, "S7")
    if declared.then and plan.who.stats[Stats].caster_level < TWO_SPELLS_FROM_LEVEL:
        raise Refusal(f"A second spell, or an attack in its place, takes caster level {TWO_SPELLS_FROM_LEVEL}.", "S8")
    if declared.then and max(declared.delay, declared.delay2) > STANDARD_DELAY:
        raise Refusal(f"To do two things in a round, each spell needs a delay of {STANDARD_DELAY} or less.", "S8")


def _check_cantrips(plan: Plan, declared: Declaration) -> None:
    if not plan.who.stats[Stats].cantrips_a_round:
        raise Refusal(f"{plan.who} has no cantrips.", "S3")
    if declared.chosen is None:
        raise Refusal("Choose the segment of one cantrip, such as chosen=4.", "S13")
    _check_free(plan, declared, declared.chosen, "S13")


def _announce(table: SegmentsTable, plan: Plan, declared: Declaration, d10s: D10s) -> None:
    who, task = plan.who, plan.times.task(declared.task).doing if declared.task else None
    book(plan, declared, table.options[Options], d10s)
    casting = declared.choice is Intention.CAST
    lands = [plan.spoken(action.at) for action in plan.to_come if casting and not action.carried]
    table.say(DECLARES(who, list(Intention).index(declared.choice), task, declared.at or None, lands or None))
    table.log.extend(sentence for sentence in plan.log if sentence.tone is Tone.NOTICE)
    if len(declared.at) > (usual := max(to_roll(who, declared.choice), len(who.stats[Stats].fixed))):
        table.say(MORE_FACES(who, usual))
