"""S18: making up one's mind in mid-round."""

from typing import Annotated

from pyapp.engine.commands.kinds import Choice
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules.roster import Present
from pyapp.systems.segments.declaring import SpellLevel, SpellName
from pyapp.systems.segments.grappling import require_free
from pyapp.systems.segments.plan import Plan, adopt
from pyapp.systems.segments.state import Action, ActionKind, SegmentsTable
from pyapp.systems.segments.stats import STANDARD_DELAY

TIMINGS = ("delayed", "last", "now")


def chance_to_decide(plan: Plan, now: int) -> Action | None:
    return next((action for action in plan.to_come if action.deed is ActionKind.GENERAL and action.at == now), None)


def has_a_spell(plan: Plan) -> bool:
    """S7: one of this round's, or one that is still under way."""
    return plan.carried_spell is not None or any(a.deed is ActionKind.SPELL and not a.carried for a in plan.actions)


def landing(plan: Plan, deed: ActionKind, timing: str) -> int:
    delay = STANDARD_DELAY if deed is ActionKind.SPELL else plan.who.stats.weapon_delay
    return {"delayed": plan.earliest + delay, "last": plan.round_end, "now": plan.earliest}[timing]


@verb()
def decide(
    table: SegmentsTable,
    who: Present,
    choice: Annotated[str, Choice(("attack", "cast")), "Choice"],
    lands: Annotated[str, Choice(TIMINGS), "Lands", "After a delay, on segment 10, or at once"],
    *,
    level: SpellLevel = None,
    spell: SpellName = "",
) -> None:
    """Turn a general action that has come up into one attack or spell."""
    plan, now = Plan.of(table, who), table.fight.now
    chance = chance_to_decide(plan, now)
    if chance is None:
        raise Refusal(f"{who} has no general action in the open segment.", "S18")
    deed = ActionKind.SPELL if choice == "cast" else ActionKind.ATTACK
    if deed is ActionKind.SPELL:
        require_free(table, who)
        if has_a_spell(plan):
            raise Refusal(f"{who} already has a spell in this round.", "S7")
    elif level is not None or spell:
        raise Refusal("An attack has no spell and no level.", "S18")
    at = landing(plan, deed, lands)
    why = plan.say(f"{who} decides to {choice}: it lands {'at once' if at == now else f'on {plan.spoken(at)}'}.", "S18")
    casting = {"name": spell, "delay": at - now, "level": 1 if level is None else level}
    details = {"start": now, **(casting if deed is ActionKind.SPELL else {"name": ""})}
    if at == now:
        plan.change(chance, why, deed=deed, carried=False, **details)
    else:
        plan.change(chance, why, deed=ActionKind.DECISION)
        plan.book(deed, at, why, **details)
    for other in plan.to_come:
        if other.deed is ActionKind.GENERAL:
            plan.actions.remove(other)
            plan.say(f"That uses up {who}'s general action on {plan.spoken(other.at)}.", "S18")
    adopt(table, plan)
