"""S15: no magic while grappled or bound."""

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.state.encounter import Effect
from pyapp.systems.segments.plan import Plan, adopt
from pyapp.systems.segments.spells import lose_spell
from pyapp.systems.segments.state import Action, ActionKind, Fighter, SegmentsTable

RESTRAINTS = ("grappled", "bound")


def restrained(table: SegmentsTable) -> dict[int, str]:
    """Who is, and how."""
    holds = (effect for effect in table.encounter.effects if effect.label.casefold() in RESTRAINTS)
    return {target: effect.label.casefold() for effect in holds for target in effect.targets}


def require_free(table: SegmentsTable, who: Fighter) -> None:
    if how := restrained(table).get(who.id):
        raise Refusal(f"{who} is {how}, and casts no spell and no cantrip.", "S15")


def in_doubt(action: Action, now: int) -> bool:
    """A spell that has yet to start is cast only if its caster gets free first."""
    return action.deed is ActionKind.SPELL and action.start > now


def seize(table: SegmentsTable, effect: Effect) -> None:
    """Becoming so loses the spell under way and the cantrips to come, but not what lands in the open segment."""
    now, how = table.fight.now, effect.label.casefold()
    if how not in RESTRAINTS:
        return
    plans = [Plan.of(table, table.creature(target)) for target in effect.targets]
    for plan in plans:
        for action in plan.to_come:
            lost = action.at > now and (action.deed is ActionKind.CANTRIP or action.under_way(now))
            # A first spell takes the second with it.
            if lost and plan.find(action.id):
                lose_spell(plan, action, f"{plan.who} is {how}", "S15")
    adopt(table, *plans)


def stop_new_castings(table: SegmentsTable) -> None:
    """As a segment opens."""
    holds = restrained(table)
    for action in table.fight.agenda.bookings if holds else ():
        if action.who in holds and action.deed is ActionKind.SPELL and action.start == table.fight.now:
            plan = Plan.of(table, table.creature(action.who))
            if plan.find(action.id):
                lose_spell(plan, action, f"{plan.who} is {holds[action.who]}", "S15")
                adopt(table, plan)
