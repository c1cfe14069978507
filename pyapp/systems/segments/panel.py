"""What the GM can do while a segment is open."""

from collections.abc import Iterator

from pyapp.engine.commands import Card, Offer, command
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, segment_of
from pyapp.engine.text import listed
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.rounds import acting
from pyapp.systems.segments.state import Action, ActionKind, SegmentsTable


def turn_cards(table: SegmentsTable) -> Iterator[Card]:
    for who in acting(table):
        plan = Plan.of(table, who)
        lines = [_doing(plan, action) for action in plan.actions if action.at == table.fight.now]
        lines += ["It is down, and still acts in this segment."] if who.down else []
        yield Card(who.name, who.id, tuple(lines))


def clock_card(table: SegmentsTable) -> Iterator[Card]:
    fight = table.fight
    if table.everyone and not fight.wounds and (fight.between or segment_of(fight.now) < SEGMENTS_IN_A_ROUND):
        yield Card("Clock", offers=(Offer(f"Step to segment {segment_of(fight.now + 1)}", command("step")),))


def _doing(plan: Plan, action: Action) -> str:
    match action.kind:
        case ActionKind.SPELL:
            return f"{action.name or 'The spell'} lands, at level {action.level}."
        case ActionKind.EVENT:
            return "It happens now."
        case ActionKind.DECISION:
            coming = listed(f"{each} on {plan.spoken(each.at)}" for each in plan.to_come)
            return f"It has decided: {coming or 'nothing is left'}."
    alike = [each for each in plan.actions if each.kind is action.kind]
    return f"{action.kind.capitalize()} {alike.index(action) + 1} of {len(alike)}."
