"""Undo and redo. Encounters never change, so undo is the value before and cannot forget anything."""

from attrs import frozen

from pyapp.engine.commands import Refusal
from pyapp.engine.state.dice import Rolled
from pyapp.engine.state.encounter import Encounter
from pyapp.engine.state.results import Played, Result
from pyapp.engine.text import Sentence

STEPS_KEPT = 200


@frozen(eq=False)
class Step:
    """An encounter, and the command that led to it."""

    encounter: Encounter
    label: str = ""
    log: tuple[Sentence, ...] = ()
    rolls: tuple[Rolled, ...] = ()
    played: Played | None = None


@frozen(eq=False)
class History:
    steps: tuple[Step, ...]
    """These run oldest first. The last is the present, and the first cannot be undone."""
    undone: tuple[Step, ...] = ()
    """The last is the next to redo."""
    old_log: tuple[Sentence, ...] = ()
    """This is what the steps that are no longer kept said."""

    @property
    def present(self) -> Step:
        return self.steps[-1]

    @property
    def log(self) -> tuple[Sentence, ...]:
        return self.old_log + tuple(line for step in self.steps for line in step.log)

    @property
    def results(self) -> list[tuple[int, Result]]:
        """Give the last command's results and those of the checks settled since, each with its step's index (A6)."""
        found: list[tuple[int, Result]] = []
        for index in range(len(self.steps) - 1, 0, -1):
            played = self.steps[index].played
            found[:0] = ((index, result) for result in played.results) if played else ()
            if not (played and played.settles):
                break
        return found

    def then(self, step: Step) -> "History":
        if len(self.steps) <= STEPS_KEPT:
            return History((*self.steps, step), (), self.old_log)
        return History((*self.steps[1:], step), (), self.old_log + self.steps[0].log)

    def undo(self) -> "History":
        if len(self.steps) == 1:
            raise Refusal("There is nothing to undo.")
        return History(self.steps[:-1], (*self.undone, self.present), self.old_log)

    def redo(self) -> "History":
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        return History((*self.steps, self.undone[-1]), self.undone[:-1], self.old_log)
