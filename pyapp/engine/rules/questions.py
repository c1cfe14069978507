"""Commands that answer, and change nothing."""

from typing import Annotated

from attrs import frozen

from pyapp.engine.commands import Refusal, Text, When, read_amount, unknown, verb, words
from pyapp.engine.core import Fact, Table
from pyapp.engine.core.queries import armor_class
from pyapp.engine.rules.targets import Anyone, AnyonePresent
from pyapp.engine.state import Creature
from pyapp.engine.state.statistics import Rating


def _effects(table: Table, creature: Creature) -> str:
    return ", ".join(f"{e} {e.rounds}" if e.rounds else str(e) for e in table.effects_on(creature)) or "none"


def _counters(table: Table, creature: Creature) -> str:
    return ", ".join(f"{c.label} {c.left}/{c.most}" for c in creature.counters) or "none"


def facts(table: Table) -> dict[str, Fact]:
    return {
        "hp": lambda _, creature: creature.current_hp,
        "temp": lambda _, creature: creature.temp,
        "ac": armor_class,
        "level": lambda _, creature: creature.stats[Rating].level,
        "follows": lambda _, creature: creature.follows or "nobody",
        "down": lambda _, creature: creature.down,
        "state": lambda _, creature: "down" if creature.down else "up",
        "effects": _effects,
        "counters": _counters,
        "public-name": lambda _, creature: creature.public_name,
        **table.rules.facts,
    }


@frozen
class FactName(Text):
    """The name of a fact that `show` can give."""

    def suggestions(self, table: Table) -> tuple[str, ...]:
        return tuple(facts(table))


def _require_started(table: Table) -> None:
    if not table.started:
        raise Refusal("The fight has not started.")


@verb(when=When.ALWAYS)
def now(table: Table) -> str:
    """Who acts now?"""
    _require_started(table)
    moment = table.scheduler.now(table)
    if moment.between_rounds:
        return f"round {moment.round}: declare"
    if moment.choices:
        return f"round {moment.round}: pick"
    if moment.at is None:
        return "nobody"
    acting = ", ".join(table.creature(creature_id).name for creature_id in moment.acting)
    at = f" at {moment.shown}" if moment.shown else ""
    return f"round {moment.round}{at}: {acting or 'nobody'}"


@verb(when=When.ALWAYS)
def order(table: Table) -> str:
    """The order, first to last."""
    _require_started(table)
    return ", ".join(table.scheduler.order(table)) or "none"


@verb(when=When.ALWAYS)
def roster(table: Table) -> str:
    """Every creature, in the order added."""
    return ", ".join(creature.name for creature in table.everyone if not creature.event) or "none"


@verb(when=When.ALWAYS)
def show(table: Table, who: Anyone, fact: Annotated[str, FactName(), "Fact"]) -> str:
    """One fact about a creature, such as hp, ac or effects."""
    known = facts(table)
    if fact.casefold() not in known:
        raise unknown(f"{table.rules.name} fact called", fact, known)
    if fact.casefold() == "bonus" and who.origin and table.rules.bonus_field in who.origin.blanks:
        return "unknown"
    return "".join(words(known[fact.casefold()](table, who))) or "unknown"


@verb(when=When.ALWAYS)
def why(table: Table, who: AnyonePresent) -> str:
    """Why a creature's marks are where they are."""
    _require_started(table)
    marks = [mark for lane in table.scheduler.lanes(table) if lane.owner == who for mark in lane.marks]
    reasons = (str(reason) for mark in marks for reason in mark.why)
    return "\n".join(dict.fromkeys(reasons)) or "none"


@verb(when=When.ALWAYS)
def elapsed(table: Table) -> str:
    """Game time gone by, in seconds."""
    return str(table.scheduler.elapsed(table) if table.started else 0)


@verb(when=When.ALWAYS)
def roll(table: Table, dice: Annotated[str, Text(), "Dice"]) -> str:
    """Roll dice, such as 2d6+3, and change nothing."""
    total = table.total(read_amount(dice), "Roll")
    return table.log[-1].text.removeprefix("Roll: ") if table.log else str(total)


VERBS = (roll, now, order, roster, show, why, elapsed)
