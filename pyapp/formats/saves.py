"""An encounter with its log and its undo steps: the first step whole, and each later one as what it changed."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from attrs import frozen

from pyapp.engine.dice import Rolled
from pyapp.engine.events import Event
from pyapp.engine.history import STEPS_KEPT, History, Step
from pyapp.engine.refusals import require
from pyapp.formats import changes, records, snapshot
from pyapp.formats.records import structure, unstructure
from pyapp.formats.unreadable import reading

UNDO_SAVED = 50
LOG_SAVED = 2000
"""Lines from before the oldest step."""


@frozen
class Save:
    history: History
    queue: tuple[int, ...] = ()
    undone_rolls: tuple[Rolled, ...] = ()


@frozen
class SavedStep:
    change: Any
    label: str = ""
    events: tuple[Event, ...] = ()
    rolls: tuple[Rolled, ...] = ()


@frozen
class Saved:
    steps: tuple[SavedStep, ...]
    """Oldest first. The last few may be `undone`."""
    undone: int = 0
    log: tuple[Event, ...] = ()
    queue: tuple[int, ...] = ()
    undone_rolls: tuple[Rolled, ...] = ()


def timeline(history: History) -> tuple[Step, ...]:
    """The steps in the order in which they were played, undone or not."""
    return history.steps + history.undone[::-1]


def write_step(step: Step, before: Step | None) -> dict[str, Any]:
    change = changes.between(before and snapshot.write(before.encounter), snapshot.write(step.encounter))
    return {**unstructure(SavedStep(None, step.label, step.events, step.rolls)), "change": change}


def write_log(history: History, first: int) -> Any:
    """What was said before the step of that index."""
    log = [*history.old_log[-LOG_SAVED:], *(event for step in history.steps[:first] for event in step.events)]
    return unstructure(log[-LOG_SAVED:], tuple[Event, ...])


def write_dice(save: Save) -> dict[str, Any]:
    return {"queue": list(save.queue), "undone_rolls": unstructure(save.undone_rolls, tuple[Rolled, ...])}


def write(save: Save, *, undo: bool = True) -> dict[str, Any]:
    history = save.history
    first = 0 if undo else len(history.steps) - 1
    steps = timeline(history) if undo else (history.present,)
    return {
        "steps": [write_step(steps[0], None), *(write_step(step, before) for before, step in pairwise(steps))],
        "undone": len(history.undone) if undo else 0,
        "log": write_log(history, first),
        **write_dice(save),
    }


def read(data: object, version: int, what: str) -> Save:
    with reading(what):
        saved = structure(data, Saved)
        require(0 <= saved.undone < len(saved.steps) <= STEPS_KEPT + 1, "it has an impossible number of steps")
        require(all(face > 0 for face in saved.queue), "a queued roll is impossible")
        rolls = (*saved.undone_rolls, *(rolled for step in saved.steps for rolled in step.rolls))
        require(all(map(_is_possible, rolls)), "a roll is impossible")
        steps = _replay(saved.steps, version, what)
    done = len(steps) - saved.undone
    return Save(History(steps[:done], steps[done:][::-1], saved.log), saved.queue, saved.undone_rolls)


def _replay(saved: Sequence[SavedStep], version: int, what: str) -> tuple[Step, ...]:
    steps: list[Step] = []
    data = encounter = None
    with records.sharing():
        for step in saved:
            data = changes.applied(data, step.change)
            encounter = snapshot.read(data, version, what, sound=encounter)
            steps.append(Step(encounter, step.label, step.events, step.rolls))
    return tuple(steps)


def _is_possible(rolled: Rolled) -> bool:
    """An undone roll is used again for whichever roll has its key."""
    roll = rolled.roll
    if not rolled.key.rpartition("/")[0].endswith(f"/{roll.dice}d{roll.sides}"):
        return False
    if rolled.called is None:
        return len(rolled.faces) == roll.dice and all(1 <= face <= roll.sides for face in rolled.faces)
    return abs(rolled.called) <= 9999 if roll.bonus is not None else 1 <= rolled.called <= roll.sides
