"""How one spell bears on a caster's other actions (S7, S8, S13)."""

from pyapp.engine.schedule.agenda import round_of, time_of
from pyapp.engine.text import Phrase, Sentence
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.state import Action, ActionKind

NEVER_LANDS = Phrase("never-lands", "the first spell never lands", "S8")
TOO_SLOW = Phrase("too-slow", "the first spell does not land by segment {segment}", "S8")
SLIPS = Phrase("slips", "it slips with the first", "S8")
UNDER_WAY = Phrase("under-way", "the {spell} carried over is under way through {segment}", "S7")

TWO_SPELLS_FROM_LEVEL = 20
FIRST_SPELL_LANDS_BY = 9


def _sequel(plan: Plan, first: Action) -> Action | None:
    return next((action for action in plan.to_come if action.follows == first.id), None)


def lose_spell(plan: Plan, spell: Action, reason: Sentence) -> None:
    plan.lose(spell, reason)
    if sequel := _sequel(plan, spell):
        plan.lose(sequel, NEVER_LANDS())


def follow_up(plan: Plan, first: Action) -> None:
    """Move a second spell along with the first, or lose it unless the first lands by segment 9 (S8)."""
    sequel = _sequel(plan, first)
    if sequel is None:
        return
    if first.at > time_of(plan.round, FIRST_SPELL_LANDS_BY):
        plan.lose(sequel, TOO_SLOW(FIRST_SPELL_LANDS_BY))
    elif sequel.kind is ActionKind.SPELL and sequel.start != first.at + 1:
        plan.move(sequel, first.at + 1 + sequel.delay, SLIPS(), start=first.at + 1)


def free_for_a_cantrip(plan: Plan, at: int) -> int:
    """Give the first segment from `at` on which the caster has neither a casting nor another cantrip (S13)."""
    while any(a.under_way(at) or (a.kind is ActionKind.CANTRIP and a.at == at) for a in plan.actions):
        at += 1
    return at


def make_way(plan: Plan) -> None:
    """Make a caster's other actions wait for a spell that was carried over (S7)."""
    carried = plan.carried_spell
    if carried is None:
        return
    after = carried.at + 1
    reason = UNDER_WAY(carried, plan.spoken(carried.at))
    for action_id in [action.id for action in plan.to_come if action is not carried]:
        # Moving a first spell may already have moved or lost its sequel.
        action = plan.find(action_id)
        if action is None or (begins := action.start if action.kind is ActionKind.SPELL else action.at) >= after:
            continue
        if round_of(after) > round_of(begins):
            lose_spell(plan, action, reason)
        elif action.kind is ActionKind.SPELL:
            follow_up(plan, plan.move(action, after + action.delay, reason, start=after))
        else:
            plan.move(action, free_for_a_cantrip(plan, after) if action.kind is ActionKind.CANTRIP else after, reason)


def slipped(plan: Plan, spell: Action) -> None:
    """Rearrange a caster's other actions after a spell's landing has moved later."""
    follow_up(plan, spell)
    make_way(plan)
