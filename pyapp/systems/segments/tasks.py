"""Delays, and tasks done in the idle segments (S16, S17)."""

from typing import Annotated

from attrs import frozen

from pyapp.engine.commands.kinds import NumberOr
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules.roster import Present
from pyapp.engine.text.prose import counted
from pyapp.systems.clock.state import SPAN
from pyapp.systems.segments.plan import Plan, adopt
from pyapp.systems.segments.spells import follow_up, make_way
from pyapp.systems.segments.state import Action, ActionKind, SegmentsTable


@frozen
class Task:
    segments: int
    doing: str
    label: str = ""

    def __str__(self) -> str:
        return f"{self.doing} takes {counted(self.segments, 'segment')}"


TASKS = {
    "draw": Task(2, "drawing a weapon", "Draw"),
    "draw-two": Task(2, "drawing two weapons", "Draw two"),
    "switch": Task(4, "switching weapons", "Switch weapons"),
    "potion": Task(6, "drinking a potion", "Potion"),
}
TASK = NumberOr(SPAN.least, SPAN.most, tuple(TASKS))


def task_of(word: str | int) -> Task:
    return TASKS.get(str(word)) or Task(int(word), "a task")


def hold_up(plan: Plan, action: Action, start: int, task: Task, rule: str) -> Action:
    """Of a spell, only the landing moves."""
    to = start + task.segments
    if action.deed is ActionKind.SPELL:
        return plan.move(action, to, str(task), rule)
    return plan.move(action, to, str(task), rule, start=action.start or start, name=task.doing)


def do_while_idle(plan: Plan, task: Task) -> None:
    """S17: it starts on segment 1, and moves only what falls before it is done."""
    for action in plan.to_come:
        if action.at <= plan.time(task.segments) and action.deed in (ActionKind.ATTACK, ActionKind.GENERAL):
            hold_up(plan, action, plan.time(1), task, "S17")


@verb()
def hinder(
    table: SegmentsTable, who: Present, task: Annotated[str | int, TASK, "Task", "Or a number of segments"]
) -> None:
    """Delay a creature's next action, counting one in the open segment."""
    plan = Plan.of(table, who)
    if not plan.to_come:
        advice = " Declare a task with its round instead." if table.fight.between else ""
        raise Refusal(f"{who} has no action left to delay.{advice}", "S16")
    first = plan.to_come[0]
    delayed = hold_up(plan, first, first.at, task_of(task), "S16")
    follow_up(plan, delayed)
    for action_id in [action.id for action in plan.to_come]:
        if (action := plan.find(action_id)) and action.at < delayed.at:
            follow_up(plan, plan.move(action, delayed.at, f"it cannot come before the delayed {first}", "S16"))
    make_way(plan)
    adopt(table, plan)
