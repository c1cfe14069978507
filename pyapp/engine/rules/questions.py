"""Commands that answer, and change nothing."""

from typing import Annotated

from attrs import frozen

from pyapp.engine.commands.amounts import read_amount
from pyapp.engine.commands.command import words
from pyapp.engine.commands.kinds import Text
from pyapp.engine.commands.refusals import Refusal, unknown
from pyapp.engine.commands.verbs import When, verb
from pyapp.engine.core.ruleset import Fact
from pyapp.engine.core.table import AnyTable
from pyapp.engine.rules.roster import Anyone, AnyonePresent
from pyapp.engine.state.encounter import AnyCreature


def _effects(table: AnyTable, creature: AnyCreature) -> str:
    return ", ".join(f"{e} {e.rounds}" if e.rounds else str(e) for e in table.effects_on(creature)) or "none"


def _counters(table: AnyTable, creature: AnyCreature) -> str:
    return ", ".join(f"{c.label} {c.left}/{c.most}" for c in creature.counters) or "none"


def facts(table: AnyTable) -> dict[str, Fact]:
    return {
        "hp": lambda _, creature: creature.current_hp,
        "temp": lambda _, creature: creature.temp,
        "ac": table.system.armor_class,
        "down": lambda _, creature: creature.down,
        "effects": _effects,
        "counters": _counters,
        "public-name": lambda _, creature: creature.public_name,
        **table.system.facts,
    }


@frozen
class FactName(Text):
    def suggestions(self, table: AnyTable) -> tuple[str, ...]:
        return tuple(facts(table))


def _require_started(table: AnyTable) -> None:
    if not table.started:
        raise Refusal("The fight has not started.")


@verb(when=When.ALWAYS)
def now(table: AnyTable) -> str:
    """Who acts now?"""
    _require_started(table)
    moment = table.system.now(table)
    if moment.between_rounds:
        return f"round {moment.round}: declare"
    if moment.at is None:
        return "nobody"
    acting = ", ".join(table.creature(creature_id).name for creature_id in moment.acting)
    return f"round {moment.round} at {moment.at}: {acting or 'nobody'}"


@verb(when=When.ALWAYS)
def order(table: AnyTable) -> str:
    """The order, first to last."""
    _require_started(table)
    return ", ".join(table.system.order(table)) or "none"


@verb(when=When.ALWAYS)
def roster(table: AnyTable) -> str:
    """Every creature, in the order added."""
    return ", ".join(creature.name for creature in table.everyone if not creature.event) or "none"


@verb(when=When.ALWAYS)
def show(table: AnyTable, who: Anyone, fact: Annotated[str, FactName(), "Fact"]) -> str:
    """One fact about a creature, such as hp, ac or effects."""
    known = facts(table)
    if fact.casefold() not in known:
        raise unknown(f"{table.system.name} fact called", fact, known)
    if fact.casefold() == "bonus" and who.origin and table.system.bonus_field in who.origin.blanks:
        return "unknown"
    return "".join(words(known[fact.casefold()](table, who))) or "unknown"


@verb(when=When.ALWAYS)
def why(table: AnyTable, who: AnyonePresent) -> str:
    """Why a creature's marks are where they are."""
    _require_started(table)
    marks = [mark for lane in table.system.lanes(table) if lane.owner == who for mark in lane.marks]
    reasons = (reason for mark in marks for reason in mark.why)
    return "\n".join(dict.fromkeys(reasons)) or "none"


@verb(when=When.ALWAYS)
def elapsed(table: AnyTable) -> str:
    """Game time gone by, in seconds."""
    return str(table.system.elapsed(table) if table.started else 0)


@verb(when=When.ALWAYS)
def roll(table: AnyTable, dice: Annotated[str, Text(), "Dice"]) -> str:
    """Roll dice, such as 2d6+3, and change nothing."""
    total = table.total(read_amount(dice), "Roll")
    return table.events[-1].text.removeprefix("Roll: ") if table.events else str(total)


VERBS = (roll, now, order, roster, show, why, elapsed)
