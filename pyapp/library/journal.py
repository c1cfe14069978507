"""A journal is one encounter in storage, laid out so that a click writes little and a cut-off save spoils nothing.

`base` holds the oldest step whole, and each later step has a key of its own with what it changed. `head` lists the
steps, and is written last. A new base carries a copy of its head, so either of those two writes completes a save.
"""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from secrets import token_hex
from typing import Any

from attrs import evolve, frozen

from pyapp.catalogue import rules_of
from pyapp.engine.commands import require
from pyapp.engine.core import Table
from pyapp.engine.state import STEPS_KEPT, Encounter, Stage, Step
from pyapp.formats import saves
from pyapp.formats.data import bounded
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import Damaged, TooLarge, Unreadable, reading
from pyapp.formats.saves import UNDO_SAVED, Save, snapshot
from pyapp.library.storage import Folder, StorageError

NAMES_SHOWN = 5
SLACK = 50
"""This many steps are kept beyond the promised ones, so that the base is written only now and then."""


@frozen
class EncounterSummary:
    title: str = ""
    system: str = ""
    stage: Stage = Stage.PREPARED
    round: int = 0
    names: tuple[str, ...] = ()
    creatures: int = 0

    @staticmethod
    def of(encounter: Encounter) -> "EncounterSummary":
        table = Table(rules_of(encounter), encounter)
        names = tuple(creature.name for creature in table.everyone[:NAMES_SHOWN])
        round_ = table.scheduler.round(table)
        return EncounterSummary(encounter.title, encounter.system, encounter.stage, round_, names, len(table.everyone))


@frozen
class Head:
    version: int
    revision: str
    saved: int
    """It was saved at this time, in milliseconds since 1970."""
    summary: EncounterSummary
    steps: tuple[int, ...]
    """These numbers are the keys of the steps. The first is the base."""
    undone: int
    dice: Any


@frozen
class Base:
    head: Head
    log: Any
    step: Any


class Journal:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._head: Head | None = None
        self._head_text: str | None = None
        """This is the head as this tab last read or wrote it."""
        self._numbers: Mapping[Step, int] = {}
        self._short_of_room = False

    def head(self) -> Head:
        data = self._part("head")
        with reading("save"):
            require(isinstance(data, dict), "its head is garbled")
            snapshot.known_version(data.get("version"), "save")
            return structure(data, Head)

    def changed_elsewhere(self) -> bool:
        text = self.folder.get("head")
        if text == self._head_text:
            return False
        try:
            # A tab that only made room leaves the revision as it was.
            return self._head is None or self.head().revision != self._head.revision
        except Unreadable:
            return True

    def read(self) -> Save:
        text, head = self.folder.get("head"), self.head()
        with reading("save"):
            base = structure(self._part("base"), Base)
            if base.head.steps[:1] != head.steps[:1]:
                head = base.head
            require(0 < len(head.steps) <= STEPS_KEPT + 1 and isinstance(head.dice, dict), "its head is garbled")
        steps = [base.step, *(self._part(str(number)) for number in head.steps[1:])]
        save = saves.read({**head.dice, "steps": steps, "undone": head.undone, "log": base.log}, head.version, "save")
        # Steps of an earlier version cannot be built on, so the next save writes them all anew.
        current = head.version == snapshot.VERSION
        self._numbers = dict(zip(saves.timeline(save.history), head.steps, strict=True)) if current else {}
        self._head, self._head_text = head, text
        return save

    def write(self, save: Save, like: Head | None = None) -> None:
        """Write a save with its promised undo steps. A copy keeps the time and revision of the head it is `like`."""
        self._catch_up()
        steps = save.history.steps
        promised = max(0, len(steps) - 1 - UNDO_SAVED)
        if self._head and self._head.version < snapshot.VERSION:
            # An upgrade writes every step anew, and keeps all that were stored if there is room.
            with suppress(StorageError, TooLarge):
                return self._write(save, max(0, promised - SLACK), like)
        base = next((index for index, step in enumerate(steps) if step in self._numbers), None)
        if base is None or self._head is None or self._numbers[steps[base]] != self._head.steps[0]:
            return self._write(save, promised, like)
        undone_too_far = base > promised and not self._short_of_room
        if undone_too_far or base + SLACK <= promised:
            # Where there is no room for a new base, the old one will do.
            with suppress(StorageError, TooLarge):
                return self._write(save, max(0, promised - SLACK // 2) if undone_too_far else promised, like)
        return self._write(save, base, like)

    def write_present(self, save: Save, like: Head | None = None) -> None:
        """Write a save with nothing to undo or redo, which takes the least room."""
        self._catch_up()
        self._short_of_room = True
        history = evolve(save.history, undone=())
        self._write(evolve(save, history=history), len(history.steps) - 1, like)

    def drop_undo_steps(self) -> None:
        """Write the stored encounter again without its undo steps."""
        self.write_present(self.read(), like=self.head())

    def _catch_up(self) -> None:
        if (text := self.folder.get("head")) != self._head_text:
            self._head, self._head_text, self._numbers = self.head(), text, {}

    def _part(self, key: str) -> Any:
        text = self.folder.get(key)
        if text is None:
            raise Damaged("save", "a part of it is missing")
        return bounded.loads(text, "save")

    def _write(self, save: Save, first: int, like: Head | None) -> None:
        steps = saves.timeline(save.history)[first:]
        before = self._head.steps if self._head else ()
        numbers = self._numbered(steps, before)
        revision, saved = (like.revision, like.saved) if like else (token_hex(8), time.time_ns() // 1_000_000)
        summary, undone = EncounterSummary.of(save.history.present.encounter), len(save.history.undone)
        head = Head(snapshot.VERSION, revision, saved, summary, numbers, undone, saves.write_dice(save))
        head_data = unstructure(head)
        text = bounded.dumps(head_data)
        # The key of a step that has become the base is no longer needed.
        old_keys, new_keys = set(before[1:]), set(numbers[1:])
        try:
            for index in range(1, len(steps)):
                if numbers[index] not in old_keys:
                    self._put(str(numbers[index]), saves.write_step(steps[index], steps[index - 1]))
            if before[:1] == numbers[:1]:
                self.folder.set("head", text)
            else:
                log, step = saves.write_log(save.history, first), saves.write_step(steps[0], None)
                self._put("base", {"head": head_data, "log": log, "step": step})
        except (StorageError, TooLarge):
            self._remove(new_keys - old_keys)
            raise
        self._head, self._numbers = head, dict(zip(steps, numbers, strict=True))
        self._remove(old_keys - new_keys)
        if before[:1] != numbers[:1]:
            self._announce(text, new_keys)
        self._head_text = text

    def _announce(self, head_text: str, keys: set[int]) -> None:
        """Write the head of a new base. Other tabs and the list of entries go by that."""
        try:
            self.folder.set("head", head_text)
        except StorageError:
            self._numbers = {}
            if self._head_text is None:
                # With no head at all, nothing would ever find the rest.
                self._head = None
                self._remove({*keys, "base"})
            raise

    def _numbered(self, steps: Sequence[Step], taken: Sequence[int]) -> tuple[int, ...]:
        """Give each step the number of its key. A step keeps its key, unless that was the base and no longer is."""
        fresh = count(max(taken, default=0) + 1)
        first, *later = map(self._numbers.get, steps)
        kept = [first, *(None if number in taken[:1] else number for number in later)]
        return tuple(next(fresh) if number is None else number for number in kept)

    def _put(self, key: str, data: object) -> None:
        text = bounded.dumps(data)
        bounded.require_size(len(text.encode()), "encounter")
        self.folder.set(key, text)

    def _remove(self, keys: set[Any]) -> None:
        for key in keys:
            self.folder.remove(str(key))
