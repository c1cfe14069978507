"""The ready-made tasks, and the times that they take at this table (S16)."""

from typing import Annotated

from attrs import frozen

from pyapp.engine.text import Phrase
from pyapp.systems.clock.state import HOUSE_TIME

TAKES = Phrase("task-takes", "{doing} takes {time:segment}")

TASKS = {
    "draw": ("drawing a weapon", "Draw"),
    "draw-two": ("drawing two weapons", "Draw two"),
    "switch": ("switching weapons", "Switch weapons"),
    "potion": ("drinking a potion", "Potion"),
}
"""Each task's word leads to how the log speaks of it, and to the label of its button."""


@frozen
class Task:
    """Something that takes a few segments, such as drawing a weapon."""

    segments: int
    doing: str
    label: str = ""

    def __str__(self) -> str:
        return TAKES(self.doing, self.segments).text


@frozen(cache_hash=True)
class TaskTimes:
    draw: Annotated[int, HOUSE_TIME, "Draw", "One weapon"] = 2
    draw_two: Annotated[int, HOUSE_TIME, "Draw two", "Two weapons at once"] = 2
    switch: Annotated[int, HOUSE_TIME, "Switch weapons", "Put one away, and draw another"] = 4
    potion: Annotated[int, HOUSE_TIME, "Potion", "Get it out and drink it"] = 6

    def task(self, word: str | int) -> Task:
        """Give a ready-made task by its word, or a nameless one by its number of segments."""
        if str(word) not in TASKS:
            return Task(int(word), "a task")
        return Task(getattr(self, str(word).replace("-", "_")), *TASKS[str(word)])
