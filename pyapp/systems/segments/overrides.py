"""The GM's last word (G9)."""

from collections.abc import Iterator

from pyapp.engine.commands import Offer, Refusal, command, verb
from pyapp.engine.rules.targets import AnyonePresent
from pyapp.engine.schedule.agenda import stamp
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Tone, counted
from pyapp.engine.track import Mark
from pyapp.systems.clock.overrides import To, Which, ways_to_move
from pyapp.systems.segments import turns
from pyapp.systems.segments.plan import Plan, adopt
from pyapp.systems.segments.state import Action, ActionKind, SegmentsTable

BY_THE_GM = Phrase("by-the-gm", "", "G9", Tone.OVERRIDE)
ACTS = Phrase("acts-on", "{who} acts on {segment}.", "G9", Tone.OVERRIDE)


def _put(table: SegmentsTable, plan: Plan, action: Action | None, to: int) -> None:
    """Move an action to a segment. A creature with no action left is given one."""
    if action:
        plan.move(action, to, BY_THE_GM(), start=min(action.start, to))
    elif table.fight.between:
        raise Refusal(f"{plan.who} has no action yet. Declare its segments, or close the declarations first.", "S1")
    else:
        why = plan.say(ACTS(plan.who, plan.spoken(to)))
        plan.book(ActionKind.EVENT if plan.who.event else ActionKind.ATTACK, to, why)
    adopt(table, plan)
    if to == table.fight.now:
        turns.start_turns(table, [plan.who.id])


@verb()
def place(table: SegmentsTable, who: AnyonePresent, to: To, *, action: Which = 1) -> None:
    """Override: move one of a creature's actions to a segment."""
    plan = Plan.of(table, who)
    actions = plan.to_come
    if action > max(len(actions), 1):
        raise Refusal(f"{who} has {counted(len(actions), 'action')} to come, not {action}.", "G9")
    _put(table, plan, actions[action - 1] if actions else None, to)


@verb()
def give(table: SegmentsTable, who: AnyonePresent) -> None:
    """Override: bring a creature's next action to now."""
    plan = Plan.of(table, who)
    action = next(iter(plan.to_come), None)
    if action and action.at == table.fight.now:
        raise Refusal(f"{who} is already acting.", "G9")
    _put(table, plan, action, table.fight.earliest)


def for_mark(table: SegmentsTable, who: Creature, mark: Mark) -> Iterator[Offer]:
    now = table.fight.now
    for number, action in enumerate(Plan.of(table, who).to_come, 1):
        if action.key == mark.key:
            yield from ways_to_move(table, who, action.at, number)
            if action.at > now and not table.fight.between:
                yield Offer("Act now", command("place", who=who, to=stamp(now), action=number))
            if not who.event:
                yield Offer("Cancel it", command("cancel", who=who, action=number))


def for_creature(table: SegmentsTable, who: Creature) -> Iterator[Offer]:
    fight, to_come = table.fight, Plan.of(table, who).to_come
    if not fight.between and all(action.at > fight.now for action in to_come):
        yield Offer("Act now", command("give", who=who))
    if to_come or not fight.between:
        yield Offer("Move an action…", command("place", who=who), ("to", "action") if to_come[1:] else ("to",))
