"""Death saves of a 5e party member who is down."""

from collections.abc import Iterator
from typing import Annotated

from attrs import evolve

from pyapp.engine.commands.command import command
from pyapp.engine.commands.kinds import NumberOr
from pyapp.engine.commands.offers import Card, Offer, Style
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules.health import mend
from pyapp.engine.rules.roster import Who
from pyapp.engine.state.encounter import Side
from pyapp.engine.text.messages import Tone
from pyapp.systems.presets.fifth_state import Adventurer, DeathSaves, Fifth


def tally(table: Fifth, creature: Adventurer) -> DeathSaves | None:
    """None for a creature that is not dying."""
    if creature.down and creature.side is Side.PARTY:
        return table.fight.death_saves.get(creature.id, DeathSaves())
    return None


def standing(table: Fifth, creature: Adventurer) -> str:
    saves = tally(table, creature)
    if saves is None:
        return "none"
    if saves.settled:
        return "dead" if saves.failures >= 3 else "stable"
    return f"{saves.successes} passed, {saves.failures} failed"


def _record(table: Fifth, creature: Adventurer, saves: DeathSaves, cause: str) -> None:
    table.change_fight(death_saves={**table.fight.death_saves, creature.id: saves})
    table.say(f"{creature} {cause}: {standing(table, creature)}.", tone=Tone.NOTICE if saves.settled else Tone.PLAIN)


def hurt_while_down(table: Fifth, creature: Adventurer) -> None:
    """One failure. A creature that was stable starts dying again."""
    saves = tally(table, creature)
    if saves and saves.failures < 3:
        saves = DeathSaves(rolled_in=saves.rolled_in) if saves.settled else saves
        _record(table, creature, evolve(saves, failures=saves.failures + 1), "is hurt while down")


@verb("deathsave")
def death_save(
    table: Fifth,
    who: Who,
    face: Annotated[int | str | None, NumberOr(1, 20, ("pass", "fail", "stable")), "Die"] = None,
) -> None:
    """A death save: the d20's face, pass, fail, or stable. With none, it is rolled."""
    saves = tally(table, who)
    if saves is None:
        raise Refusal(f"{who} is not a party member who is down.")
    if saves.settled:
        raise Refusal(f"{who} is {standing(table, who)}.")
    face = table.roll(20, who, "Death save") if face is None else face
    if face == 20:
        mend(table, who, 1 - (who.current_hp or 0), " from a 20 on a death save")
    elif face == "stable":
        _record(table, who, DeathSaves(successes=3), "is tended")
    else:
        passed = face == "pass" if isinstance(face, str) else face >= 10
        failures = 0 if passed else 2 if face == 1 else 1
        saves = DeathSaves(saves.successes + passed, saves.failures + failures, table.fight.order.round)
        rolled = f" with {face}" if isinstance(face, int) else ""
        _record(table, who, saves, f"{'passes' if passed else 'fails'} a death save{rolled}")


def with_death_save(table: Fifth, creature: Adventurer, card: Card) -> Card:
    saves = tally(table, creature)
    if saves is None:
        return card
    card = evolve(card, lines=(f"Down. Death saves: {standing(table, creature)}.",))
    if saves.settled or saves.rolled_in == table.fight.order.round:
        return card
    save = command("deathsave", who=creature)
    return evolve(card, offers=(Offer("Death save", save, ("face",), Style.INLINE), Offer("Roll", save)), urgent=True)


def offers(table: Fifth, creature: Adventurer) -> Iterator[Offer]:
    saves = tally(table, creature)
    if saves and not saves.settled:
        for label, face in (("Passed death save", "pass"), ("Failed death save", "fail"), ("Stabilize", "stable")):
            yield Offer(label, command("deathsave", who=creature, face=face))
