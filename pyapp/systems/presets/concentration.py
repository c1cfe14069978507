"""Concentration in 5e (P2)."""

from collections.abc import Iterator
from typing import Annotated

from pyapp.engine.commands.command import command
from pyapp.engine.commands.offers import Card, Offer, Style
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import When, verb
from pyapp.engine.core.table import Check
from pyapp.engine.rules import effects
from pyapp.engine.rules.roster import Who
from pyapp.engine.state.encounter import COUNT, Effect
from pyapp.engine.text.messages import Tone
from pyapp.engine.text.prose import listed
from pyapp.systems.presets.fifth_state import Adventurer, Fifth, Save
from pyapp.systems.turns.state import without


def kept_up(table: Fifth, creature: Adventurer) -> list[Effect]:
    tied = table.fight.concentration
    return [effect for effect in table.encounter.effects if tied.get(effect.id) == creature.id]


def tie(table: Fifth, effect: Effect, creature: Adventurer) -> None:
    if creature.down:
        raise Refusal(f"{creature} is down, and cannot concentrate.", "P2")
    if others := {each.label for each in kept_up(table, creature)} - {effect.label}:
        table.say(f"{creature} is also concentrating on {listed(sorted(others))}.", "P2", Tone.NOTICE)
    table.change_fight(concentration={**table.fight.concentration, effect.id: creature.id})


def untie(table: Fifth, effect: Effect) -> None:
    """Saves are owed only while there is something to lose."""
    tied = without(table.fight.concentration, effect.id)
    saves = tuple(save for save in table.fight.saves if save.creature in tied.values())
    table.change_fight(concentration=tied, saves=saves)


def disturb(table: Fifth, creature: Adventurer, dc: int) -> None:
    if kept_up(table, creature):
        table.change_fight(saves=(*table.fight.saves, Save(creature.id, dc)))
        table.say(f"{creature} needs a Constitution save against DC {dc} to keep concentrating.", "P2", Tone.NOTICE)


def lose(table: Fifth, creature: Adventurer) -> None:
    for effect in kept_up(table, creature):
        effects.end(table, effect, "P2")


def oldest_save(table: Fifth, creature: Adventurer) -> Save | None:
    return next((save for save in table.fight.saves if save.creature == creature.id), None)


def open_check(table: Fifth, creature: Adventurer) -> str:
    save = oldest_save(table, creature)
    return f"DC {save.dc}" if save else "none"


@verb(when=When.ALWAYS)
def concentrate(table: Fifth, who: Who, total: Annotated[int | None, COUNT, "Total"] = None) -> None:
    """Settle a creature's oldest concentration save, with a called total or a roll."""
    save = oldest_save(table, who)
    if save is None:
        raise Refusal(f"{who} owes no concentration save.", "P2")
    check = table.check(who, "Concentration", who.stats.con_save) if total is None else Check(total)
    owed = list(table.fight.saves)
    owed.remove(save)
    table.change_fight(saves=tuple(owed))
    kept = check.total >= save.dc
    rolled = check.explain([(who.stats.con_save, "Con")])
    table.say(f"{who} {'keeps' if kept else 'loses'} concentration: {rolled}, against DC {save.dc}.", "P2")
    if not kept:
        lose(table, who)


@verb(when=When.ALWAYS)
def release(table: Fifth, who: Who) -> None:
    """A creature stops concentrating."""
    if not kept_up(table, who):
        raise Refusal(f"{who} is not concentrating.", "P2")
    table.say(f"{who} stops concentrating.", "P2")
    lose(table, who)


def cards(table: Fifth) -> Iterator[Card]:
    for creature in map(table.creature, dict.fromkeys(save.creature for save in table.fight.saves)):
        at_stake = listed(dict.fromkeys(effect.label for effect in kept_up(table, creature)))
        settle = command("concentrate", who=creature)
        offers = (Offer("Save", settle, ("total",), Style.INLINE), Offer(f"Roll {creature.stats.con_save:+}", settle))
        lines = (f"Constitution save, {open_check(table, creature)}. A failure ends {at_stake}.",)
        yield Card(f"{creature} is hurt while concentrating", creature.id, lines, offers, urgent=True)
