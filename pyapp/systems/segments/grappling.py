"""No magic while grappled or bound (S15)."""

from collections.abc import Mapping
from typing import Any

from pyapp.engine.commands import Refusal
from pyapp.engine.core import Feature
from pyapp.engine.state import Creature, Effect
from pyapp.engine.text import Phrase
from pyapp.systems.segments.plan import Plan, adopt, lose_spell
from pyapp.systems.segments.state import ActionKind, BookedAction, SegmentsTable

IS_HELD = Phrase("is-held", "{who} is {how}", "S15")

RESTRAINTS = ("grappled", "bound")


def restrained(table: SegmentsTable) -> dict[int, str]:
    """Give `grappled` or `bound` for each creature that is so, by its id."""
    holds = (effect for effect in table.encounter.effects if effect.label.casefold() in RESTRAINTS)
    return {target: effect.label.casefold() for effect in holds for target in effect.targets}


def require_free(table: SegmentsTable, who: Creature) -> None:
    if how := restrained(table).get(who.id):
        raise Refusal(f"{who} is {how}, and casts no spell and no cantrip.", "S15")


def in_doubt(action: BookedAction, now: int) -> bool:
    """Tell whether this is a spell yet to start, which is cast only if its caster gets free first."""
    return action.kind is ActionKind.SPELL and action.start > now


def stop_new_castings(table: SegmentsTable) -> None:
    """Lose the spells that a grappled or bound caster would start in the segment that opens."""
    holds = restrained(table)
    for action in table.fight.agenda.bookings if holds else ():
        if action.who in holds and action.kind is ActionKind.SPELL and action.start == table.fight.now:
            plan = Plan.of(table, table.creature(action.who))
            if plan.find(action.id):
                lose_spell(plan, action, IS_HELD(plan.who, holds[action.who]))
                adopt(table, plan)


class Grappling(Feature):
    """A creature that is grappled or bound casts no spell and no cantrip (S15)."""

    conditions = RESTRAINTS

    def on_effect_began(self, table: SegmentsTable, effect: Effect, given: Mapping[str, Any]) -> None:
        """Lose a held caster's spell under way and its cantrips to come, but not what lands in the open segment."""
        now, how = table.fight.now, effect.label.casefold()
        if how not in RESTRAINTS:
            return
        plans = [Plan.of(table, table.creature(target)) for target in effect.targets]
        for plan in plans:
            for action in plan.to_come:
                lost = action.at > now and (action.kind is ActionKind.CANTRIP or action.under_way(now))
                # A first spell takes the second with it.
                if lost and plan.find(action.id):
                    lose_spell(plan, action, IS_HELD(plan.who, how))
        adopt(table, *plans)
