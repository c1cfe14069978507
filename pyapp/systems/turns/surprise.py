"""Surprise, flat-footedness and reactions (C4 to C7)."""

from typing import Annotated

from attrs import evolve

from pyapp.engine.commands.kinds import Names, Number, Numbers
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import When, verb
from pyapp.engine.core.table import Check
from pyapp.engine.rules.roster import Present
from pyapp.engine.state.encounter import COUNT, AnyCreature, modifier
from pyapp.systems.turns.rules import rules
from pyapp.systems.turns.state import Fighter, Turns


def is_flat_footed(table: Turns, creature: Fighter) -> bool:
    fight, stats = table.fight, creature.stats
    return not stats.alert and (creature.id in fight.fresh or (stats.unaware and creature.id in fight.unready))


def flat_footed_ac(creature: Fighter) -> int | None:
    """C5: it loses its Dexterity and dodge bonuses, and keeps a penalty."""
    stats = creature.stats
    if stats.flat_ac is not None or creature.ac is None:
        return stats.flat_ac
    return creature.ac - max(modifier(stats.dex), 0) - max(stats.dodge, 0)


def guard_reaction(table: Turns, creature: Fighter) -> None:
    if creature.down:
        raise Refusal(f"{creature} is down.", "G4")
    if is_flat_footed(table, creature):
        raise Refusal(f"{creature} is flat-footed, and takes no reactions.", "C5")
    if creature.id in table.fight.reacted:
        raise Refusal(f"{creature} has used its reaction, and gets another when its turn starts.")
    rules(table).guard_reaction(table, creature)


def spend_reaction(table: Turns, creature: Fighter) -> None:
    guard_reaction(table, creature)
    if rules(table).ready_is_a_reaction:
        table.change_fight(reacted=table.fight.reacted | {creature.id})


@verb()
def react(table: Turns, who: Present) -> None:
    """A creature takes a reaction or an immediate action."""
    spend_reaction(table, who)
    table.say(f"{who} takes a reaction.")


@verb(when=When.PREPARING)
def notice(
    table: Turns,
    targets: Annotated[tuple[AnyCreature, ...], Names(), "Who checks"],
    dc: Annotated[int, Number(0, 99), "DC"],
    *,
    results: Annotated[tuple[int, ...], Numbers(COUNT, 500), "Results", "As called, in the targets' order"] = (),
) -> None:
    """Check who is aware: d20 + awareness against a DC. Whoever fails is unaware."""
    if len(results) > len(targets):
        raise Refusal(f"There are {len(results)} results for {len(targets)} creatures.", "C7")
    called = dict(zip(targets, results, strict=False))
    for creature in sorted(targets, key=lambda target: target.id):
        bonus = creature.stats.awareness
        check = Check(called[creature]) if creature in called else table.check(creature, "Awareness", bonus)
        table.change_creature(creature, stats=evolve(creature.stats, unaware=check.total < dc))
        verdict = "unaware" if check.total < dc else "aware"
        table.say(f"{creature} is {verdict}: {check.explain([(bonus, 'awareness')])}, against DC {dc}.", "C7")
