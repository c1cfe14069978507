"""How one spell bears on a caster's other actions (S7, S8, S13)."""

from pyapp.engine.schedule.agenda import round_of, time_of
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.state import Action, ActionKind

TWO_SPELLS_FROM_LEVEL = 20
FIRST_SPELL_LANDS_BY = 9


def _sequel(plan: Plan, first: Action) -> Action | None:
    return next((action for action in plan.to_come if action.follows == first.id), None)


def lose_spell(plan: Plan, spell: Action, reason: str, rule: str) -> None:
    plan.lose(spell, reason, rule)
    if sequel := _sequel(plan, spell):
        plan.lose(sequel, "the first spell never lands", "S8")


def follow_up(plan: Plan, first: Action) -> None:
    """S8: a second spell slips with the first, and is lost unless that lands by segment 9."""
    sequel = _sequel(plan, first)
    if sequel is None:
        return
    if first.at > time_of(plan.round, FIRST_SPELL_LANDS_BY):
        plan.lose(sequel, f"the first spell does not land by segment {FIRST_SPELL_LANDS_BY}", "S8")
    elif sequel.deed is ActionKind.SPELL and sequel.start != first.at + 1:
        plan.move(sequel, first.at + 1 + sequel.delay, "it slips with the first", "S8", start=first.at + 1)


def free_for_a_cantrip(plan: Plan, at: int) -> int:
    """S13: that segment or the next on which the caster has neither a casting nor another cantrip."""
    while any(a.under_way(at) or (a.deed is ActionKind.CANTRIP and a.at == at) for a in plan.actions):
        at += 1
    return at


def make_way(plan: Plan) -> None:
    """S7: everything else waits for a spell that was carried over."""
    carried = plan.carried_spell
    if carried is None:
        return
    after = carried.at + 1
    reason = f"the {carried} carried over is under way through {plan.spoken(carried.at)}"
    for action_id in [action.id for action in plan.to_come if action is not carried]:
        # Moving a first spell may already have moved or lost its sequel.
        action = plan.find(action_id)
        if action is None or (begins := action.start if action.deed is ActionKind.SPELL else action.at) >= after:
            continue
        if round_of(after) > round_of(begins):
            lose_spell(plan, action, reason, "S7")
        elif action.deed is ActionKind.SPELL:
            follow_up(plan, plan.move(action, after + action.delay, reason, "S7", start=after))
        else:
            plan.move(
                action, free_for_a_cantrip(plan, after) if action.deed is ActionKind.CANTRIP else after, reason, "S7"
            )


def slipped(plan: Plan, spell: Action) -> None:
    """Whatever follows from a spell's landing later."""
    follow_up(plan, spell)
    make_way(plan)
