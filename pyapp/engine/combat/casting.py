"""A spell that takes concentration ends the one before, and lasts while its caster keeps it up (M4, M5)."""

import re

from attrs import evolve

from pyapp.engine.combat.concentrating import ConcentrationChecks
from pyapp.engine.combat.spells import at_level, levels
from pyapp.engine.core import Table
from pyapp.engine.rules import effects
from pyapp.engine.state import Creature, Effect, Side
from pyapp.engine.state.actions import Action

_LEVEL = re.compile(r"level (\d{1,2})")


def as_cast(table: Table, who: Creature, action: Action, level: int | None) -> tuple[Action, bool]:
    """Give a spell at the level that was chosen, and tell whether this is a new casting of it."""
    if (going := kept_up_at(table, who, action)) is None:
        return action if level is None else at_level(who, action, level), True
    action = at_level(who, action, going) if going in levels(who, action) else action
    return evolve(action, spends="", uses=None, recharge=None), False


def kept_up_at(table: Table, who: Creature, action: Action) -> int | None:
    """Give the level of a spell that is still going and can be used again for nothing, or else None (M5)."""
    if not (action.spell and action.spell.repeats) or action.is_legendary:
        return None
    marks = (_LEVEL.fullmatch(each.detail) for each in table.effects_on(who) if each.label == action.spell.name)
    return next((int(mark[1]) for mark in marks if mark), None)


def begin(table: Table, who: Creature, action: Action, *, has_targets: bool) -> None:
    """Start a spell that lasts. Unless its targets carry the spell, the caster gets an effect with its name."""
    casting = action.spell
    if not (casting and (casting.concentration or casting.repeats)):
        return
    for feature in table.rules.features_of(ConcentrationChecks) if casting.concentration else ():
        feature.turn_to_another_spell(table, who)
    if casting.repeats or not (has_targets and action.is_tied):
        for earlier in effects.copies(table, who, casting.name.casefold()):
            effects.end(table, earlier, "M4", only=[who.id])
        detail = f"level {casting.level}" if casting.repeats else ""
        secret = who.side is not Side.PARTY and not table.encounter.reveal.spells
        mark = Effect(0, casting.name, (), detail=detail, rounds=casting.rounds, secret=secret)
        effects.put_on(
            table, [who], mark, None, {"by": who, "at": None, "concentration": casting.concentration and who}
        )
