"""Delays, and tasks done in the idle segments (S16, S17)."""

from typing import Annotated

from pyapp.engine.commands import Card, NumberOr, Offer, Refusal, command, verb
from pyapp.engine.core import Feature
from pyapp.engine.rules.targets import Present
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase
from pyapp.systems.clock.state import SPAN
from pyapp.systems.segments.plan import Plan, adopt, follow_up, make_way
from pyapp.systems.segments.state import ActionKind, BookedAction, SegmentsTable
from pyapp.systems.segments.task_times import TAKES, TASKS, Task, TaskTimes

NOT_BEFORE = Phrase("not-before", "it cannot come before the delayed {action}", "S16")


TASK = NumberOr(SPAN.least, SPAN.most, tuple(TASKS))
Hindrance = Annotated[str | int, TASK, "Task", "Or a number of segments"]


def hold_up(plan: Plan, action: BookedAction, start: int, task: Task, rule: str) -> BookedAction:
    """Put an action off until a task is done. Of a spell, only the landing moves."""
    to, reason = start + task.segments, TAKES(task.doing, task.segments, rule=rule)
    if action.kind is ActionKind.SPELL:
        return plan.move(action, to, reason)
    return plan.move(action, to, reason, start=action.start or start, name=task.doing)


def do_while_idle(plan: Plan, task: Task) -> None:
    """Do a task from segment 1, and put off only the actions that fall before it is done (S17)."""
    for action in plan.to_come:
        if action.at <= plan.time(task.segments) and action.kind in (ActionKind.ATTACK, ActionKind.GENERAL):
            hold_up(plan, action, plan.time(1), task, "S17")


@verb()
def hinder(table: SegmentsTable, who: Present, task: Hindrance) -> None:
    """Delay a creature's next action, counting one in the open segment."""
    plan = Plan.of(table, who)
    if not plan.to_come:
        advice = " Declare a task with its round instead." if table.fight.between else ""
        raise Refusal(f"{who} has no action left to delay.{advice}", "S16")
    first = plan.to_come[0]
    delayed = hold_up(plan, first, first.at, plan.times.task(task), "S16")
    follow_up(plan, delayed)
    for action_id in [action.id for action in plan.to_come]:
        if (action := plan.find(action_id)) and action.at < delayed.at:
            follow_up(plan, plan.move(action, delayed.at, NOT_BEFORE(first)))
    make_way(plan)
    adopt(table, plan)


class Tasks(Feature):
    """The GM can hold up a creature's next action by a task, or by any number of segments (S16)."""

    verbs = (hinder,)
    options = TaskTimes
    book_times = "Task times"

    def turn_card(self, table: SegmentsTable, creature: Creature, card: Card) -> Card:
        return card.offering(*self.offers(table, creature)[-1:])

    def offers(self, table: SegmentsTable, creature: Creature) -> list[Offer]:
        if creature.event or not Plan.of(table, creature).to_come:
            return []
        tasks = {word: table.options[TaskTimes].task(word) for word in TASKS}
        usual = [
            Offer(f"{task.label} +{task.segments}", command("hinder", who=creature, task=word))
            for word, task in tasks.items()
        ]
        return [*usual, Offer("Hold up…", command("hinder", who=creature), ("task",))]
