"""A save is an encounter with its log and its steps. The first step is whole, and each later one is a change."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve, field, frozen

from pyapp.engine.commands import require
from pyapp.engine.state import STEPS_KEPT, Encounter, History, Rolled, Step
from pyapp.engine.state.results import Played
from pyapp.engine.text import Phrase, Sentence, Tone
from pyapp.formats.data import changes, records
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import TooLarge, reading
from pyapp.formats.migrations import version1
from pyapp.formats.saves import files, snapshot

TEXT_LEFT_OUT = Phrase(
    "text-left-out", "The text of the stat blocks was too much for one file, and was left out.", tone=Tone.NOTICE
)

PLAYED_ELSEWHERE = Phrase("played-elsewhere", "The fight was played on elsewhere, and has been brought up to date.")

Lineage = Mapping[str, int]
"""This gives an encounter its identity. It counts the changes that each copy has made, by the copy's tag."""

UNDO_SAVED = 50
LOG_SAVED = 2000
"""A save keeps this many lines of the log from before the oldest step."""


@frozen
class Save:
    """A save holds the history of an encounter, and the state of its dice."""

    history: History
    queue: tuple[int, ...] = ()
    undone_rolls: tuple[Rolled, ...] = ()
    lineage: Lineage = field(factory=dict, hash=False)
    """A save has this only on its way to or from a link, a file or storage."""
    version: int = field(default=snapshot.VERSION, eq=False)
    """It has just been read from this version of the format."""


@frozen
class SavedStep:
    change: Any
    label: str = ""
    log: tuple[Any, ...] = ()
    """Its sentences are read after its encounter, which loads the features that can word them."""
    rolls: tuple[Rolled, ...] = ()
    played: Any = None


@frozen
class Saved:
    """This is a save as it is written, before its steps are replayed."""

    steps: tuple[SavedStep, ...]
    """These run oldest first. The last few may be `undone`."""
    undone: int = 0
    log: tuple[Any, ...] = ()
    queue: tuple[int, ...] = ()
    undone_rolls: tuple[Rolled, ...] = ()
    lineage: Lineage = field(factory=dict)


def timeline(history: History) -> tuple[Step, ...]:
    """Give the steps in the order in which they were played, undone or not."""
    return history.steps + history.undone[::-1]


def write_step(step: Step, before: Step | None) -> dict[str, Any]:
    change = changes.between(before and snapshot.write(before.encounter), snapshot.write(step.encounter))
    return {**unstructure(SavedStep(None, step.label, step.log, step.rolls, step.played)), "change": change}


def write_log(history: History, first: int) -> Any:
    """Write what was said before the step of that index."""
    log = [*history.old_log[-LOG_SAVED:], *(line for step in history.steps[:first] for line in step.log)]
    return unstructure(log[-LOG_SAVED:], tuple[Sentence, ...])


def write_dice(save: Save) -> dict[str, Any]:
    return {"queue": list(save.queue), "undone_rolls": unstructure(save.undone_rolls, tuple[Rolled, ...])}


def write_lineage(lineage: Lineage) -> dict[str, Any]:
    return {"lineage": dict(lineage)} if lineage else {}


def write_file(save: Save) -> str:
    """Write a save. One that would pass the limit loses its undo steps and, if need be, its stat block text."""
    history = save.history
    present = History((history.present,), old_log=history.log[: len(history.log) - len(history.present.log)])
    for attempt in (history, present):
        with suppress(TooLarge):
            return _file(evolve(save, history=attempt))
    return _file(evolve(save, history=History((_without_text(history.present.encounter),), old_log=history.log)))


def _file(save: Save) -> str:
    steps = timeline(save.history)
    written = [write_step(step, before) for step, before in zip(steps, (None, *steps), strict=False)]
    content = {"steps": written, "undone": len(save.history.undone), "log": write_log(save.history, 0)}
    return files.write("encounter", content | write_dice(save) | write_lineage(save.lineage))


def _without_text(encounter: Encounter) -> Step:
    creatures = (evolve(each, origin=each.origin and evolve(each.origin, text="")) for each in encounter.creatures)
    return Step(evolve(encounter, creatures=tuple(creatures)), log=(TEXT_LEFT_OUT(),))


def read_file(file: str | bytes) -> Save:
    version, content = files.read(file, "encounter")
    return read(content, version, "file")


def read(data: object, version: int, what: str) -> Save:
    with reading(what):
        saved = structure(version1.save(data) if version == 1 else data, Saved)
        require(0 <= saved.undone < len(saved.steps) <= STEPS_KEPT + 1, "it has an impossible number of steps")
        require(all(face > 0 for face in saved.queue), "a queued roll is impossible")
        rolls = (*saved.undone_rolls, *(rolled for step in saved.steps for rolled in step.rolls))
        require(all(map(_is_possible, rolls)), "a roll is impossible")
        steps, log = _replay(saved.steps, version, what), _read_log(saved.log)
    done = len(steps) - saved.undone
    return Save(History(steps[:done], steps[done:][::-1], log), saved.queue, saved.undone_rolls, saved.lineage, version)


def _replay(saved: Sequence[SavedStep], version: int, what: str) -> tuple[Step, ...]:
    steps: list[Step] = []
    data = encounter = None
    with records.sharing():
        for step in saved:
            data = changes.applied(data, step.change)
            encounter = snapshot.read(data, version, what, valid=encounter)
            played = None if step.played is None else structure(step.played, Played)
            steps.append(Step(encounter, step.label, _read_log(step.log), step.rolls, played))
    return tuple(steps)


def _read_log(lines: Sequence[Any]) -> tuple[Sentence, ...]:
    return structure(list(lines), tuple[Sentence, ...])


def _is_possible(rolled: Rolled) -> bool:
    """Tell whether a saved roll could have been made. An undone one is used again for whichever roll has its key."""
    roll = rolled.roll
    if not rolled.key.rpartition("/")[0].endswith(f"/{roll.dice}d{roll.deck or roll.sides}"):
        return False
    if rolled.called is None:
        return len(rolled.faces) == roll.dice and all(1 <= face <= roll.sides for face in rolled.faces)
    return abs(rolled.called) <= 9999 if roll.bonus is not None else 1 <= rolled.called <= roll.sides
