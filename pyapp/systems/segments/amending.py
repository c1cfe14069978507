"""Changing or cancelling what has not landed (S20)."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from pyapp.engine.commands import Offer, Refusal, command, verb
from pyapp.engine.core import Feature
from pyapp.engine.rules.targets import Present
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Tone, counted
from pyapp.systems.clock.overrides import Which
from pyapp.systems.segments import declaring, panel, spells, turns
from pyapp.systems.segments.booking import book, dice_of
from pyapp.systems.segments.grappling import restrained
from pyapp.systems.segments.plan import Plan, adopt, follow_up, lose_spell
from pyapp.systems.segments.state import ActionKind, BookedAction, Declaration, Intention, Options, SegmentsTable

AMENDED = Phrase("amended", "{who}'s declaration is changed[, and it gives up {actions}].", "S20", Tone.OVERRIDE)
DROPPED = Phrase("action-on", "the {action} on {segment}")
CANCELLED = Phrase("cancelled", "it is cancelled", "S20")
LANDED_ALREADY = Phrase("landed-already", "one has landed already", "S20")
PASSED = Phrase("segment-passed", "that segment has passed", "S20")


def _amend(table: SegmentsTable, who: Creature, choice: Intention, **arguments: Any) -> None:
    if table.fight.between:
        declaring.declare.rule(table, (who,), choice, **arguments)
        return
    plan = Plan.of(table, who)
    replaced = _of_this_round(plan)
    plan.say(AMENDED(who, [DROPPED(action, plan.spoken(action.at)) for action in replaced] or None))
    plan.actions = [action for action in plan.actions if action not in replaced]
    landed = Counter(action.kind for action in plan.actions if not action.carried)
    kept = {action.id for action in plan.actions}
    declared = declaring.checked(table, plan, choice, arguments)
    book(plan, declared, table.options[Options], dice_of(table))
    for action_id in [action.id for action in sorted(plan.actions, key=lambda each: each.at) if action.id not in kept]:
        # Moving a first spell may already have moved or lost its sequel.
        if (action := plan.find(action_id)) and landed[action.kind]:
            landed[action.kind] -= 1
            plan.lose(action, LANDED_ALREADY())
        elif action and action.at < plan.earliest:
            follow_up(plan, plan.move(action, plan.earliest, PASSED()))
    adopt(table, plan)
    spells.remember(table, [declared])
    casters = table.fight.casters
    table.change_fight(casters=casters | {who.id} if choice.magic else casters - {who.id})
    if who.id in turns.due(table.fight):
        turns.start_turns(table, [who.id])


@verb()
def cancel(table: SegmentsTable, who: Present, *, action: Which = 1) -> None:
    """Override: cancel one of a creature's actions that has not landed."""
    plan = Plan.of(table, who)
    if action > len(plan.to_come):
        raise Refusal(f"{who} has {counted(len(plan.to_come), 'action')} to come.", "S20")
    lose_spell(plan, plan.to_come[action - 1], CANCELLED())
    adopt(table, plan)


amend = evolve(
    declaring.declare,
    name="amend",
    summary="Override: declare anew in mid-round, in place of what has not landed.",
    rule=_amend,
    params=(cancel.params[0], *declaring.declare.params[1:]),
    players=None,
)
"""It takes the arguments of `declare`, for one creature."""


def _of_this_round(plan: Plan) -> list[BookedAction]:
    return [action for action in plan.to_come if not action.carried]


def _as_it_stands(plan: Plan, choice: Intention) -> Declaration:
    """Give a declaration to start a form from, so that one wrong number is all there is to type again."""
    castings = [action for action in _of_this_round(plan) if action.kind is ActionKind.SPELL]
    if choice is not Intention.CAST or not castings:
        return Declaration(plan.who.id, choice)
    first, *_ = castings
    start = min(first.start, plan.round_end) - plan.time(0)
    declared = Declaration(plan.who.id, choice, spell=first.name, start=start, delay=first.delay, level=first.level)
    match [action for action in plan.to_come if action.follows == first.id]:
        case [second] if second.kind is ActionKind.SPELL:
            return evolve(declared, then="cast", spell2=second.name, delay2=second.delay, level2=second.level)
        case [_]:
            return evolve(declared, then="melee")
    return declared


class Amending(Feature):
    """The GM can change a declaration after it has closed, or cancel an action, until it lands (S20)."""

    verbs = (amend, cancel)

    def offers(self, table: SegmentsTable, creature: Creature) -> Iterator[Offer]:
        if table.fight.between or creature.event or declaring.excuse(creature, table.fight.round):
            return
        plan = Plan.of(table, creature)
        for choice in panel.choices(plan, restrained=creature.id in restrained(table)):
            if choice is not Intention.NOTHING:
                label = f"Change to {panel.LABELS[choice].lower()}…"
                yield panel.form("amend", label, plan, _as_it_stands(plan, choice), table.options[Options])
            elif _of_this_round(plan):
                yield Offer("Cancel the rest", command("amend", who=creature, choice=choice))
