"""What all games with rules on dying share: being stable, being dead, and the commands for them (D1)."""

from collections.abc import Iterator
from typing import Annotated

from attrs import evolve

from pyapp.engine.combat import checks
from pyapp.engine.combat.checks import OpenCheck
from pyapp.engine.commands import NumberOr, Offer, Refusal, Verb, When, command, verb
from pyapp.engine.core import Table
from pyapp.engine.rules.health import note_fall_or_rise, revive
from pyapp.engine.rules.targets import Who
from pyapp.engine.state import Creature, Side
from pyapp.engine.state.encounter import Life
from pyapp.engine.text import Phrase, Sentence, Tone

DIES = Phrase("dies", "{who} dies: {cause}.", tone=Tone.NOTICE)
STABLE = Phrase("is-stable", "{who} is stable.", "D1", Tone.NOTICE)
DYING_AGAIN = Phrase("dying-again", "{who} is dying again.", "D1", Tone.NOTICE)

KIND = "dying"
_WORDS = ("pass", "fail", "stable")


def is_dying(creature: Creature) -> bool:
    return creature.down and creature.side is Side.PARTY and creature.life is Life.USUAL


def state_of(table: Table, creature: Creature) -> str:
    """Answer `show NAME state`. Only party members are dying, stable or dead."""
    if creature.life is not Life.USUAL and (creature.side is Side.PARTY or creature.life is Life.DISABLED):
        return creature.life
    return "dying" if is_dying(creature) else "down" if creature.down else "up"


def die(table: Table, creature: Creature, cause: Sentence) -> None:
    """Kill a party member, or put anyone else down."""
    before = table.creature(creature.id)
    life = Life.DEAD if before.side is Side.PARTY else Life.USUAL
    table.change_creature(before, life=life, current_hp=min(before.current_hp or 0, 0))
    table.say(DIES(before, cause, rule=cause.rule))
    note_fall_or_rise(table, before)


def stabilize(table: Table, creature: Creature) -> None:
    table.change_creature(creature, life=Life.STABLE)
    table.say(STABLE(creature))


def start_dying_again(table: Table, creature: Creature) -> None:
    table.change_creature(creature, life=Life.USUAL)
    table.say(DYING_AGAIN(creature))


@verb("deathsave", when=When.ALWAYS, settles=True)
def death_save(
    table: Table, who: Who, face: Annotated[int | str | None, NumberOr(1, 20, _WORDS), "Die"] = None
) -> None:
    """A check against dying: what was rolled, pass, fail, or stable. With none, it is rolled."""
    if not (who.down and who.side is Side.PARTY):
        raise Refusal(f"{who} is not a party member who is down.")
    if not is_dying(who):
        raise Refusal(f"{who} is {who.life}.")
    if face == "stable":
        stabilize(table, who)
    else:
        oldest = next((check for check, _ in checks.owed(table, who, KIND)), OpenCheck(0, who.id, KIND))
        checks.settle(table, oldest, face)


def verbs_taking(label: str, least: int, most: int) -> tuple[Verb, ...]:
    """Give the commands for a game whose check against dying is not called by the face of a d20."""
    who, face = death_save.params
    return evolve(death_save, params=(who, evolve(face, kind=NumberOr(least, most, _WORDS), label=label))), revive


VERBS: tuple[Verb, ...] = (death_save, revive)
FACTS = {"state": state_of}


def badges(table: Table) -> Iterator[tuple[int, str]]:
    fallen = (who for who in table.everyone if who.life is not Life.USUAL or is_dying(who))
    return ((who.id, state) for who in fallen if (state := state_of(table, who)) != "down")


def offers(creature: Creature) -> Iterator[Offer]:
    if is_dying(creature):
        yield Offer("Stabilize", command("deathsave", who=creature, face="stable"))
    if creature.dead:
        yield Offer("Revive", command("revive", who=creature))
