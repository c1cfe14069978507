"""A journal is one encounter in storage, laid out so that a click writes little.

`base` holds the oldest step whole, and each later step has a key of its own with what it changed. `head` lists the
steps, and has all that the first screen shows. The base carries a copy of the head that it was written with.
"""

import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count, islice, takewhile
from secrets import token_hex
from typing import Any

from attrs import Factory, evolve, frozen

from pyapp.catalogue import game_of, rules_of
from pyapp.engine.commands import require
from pyapp.engine.core import Table
from pyapp.engine.state import STEPS_KEPT, Encounter, Side, Stage, Step
from pyapp.formats import saves
from pyapp.formats.data import bounded
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import CutShort, Damaged, TooLarge, Unreadable, reading
from pyapp.formats.saves import UNDO_SAVED, Lineage, Save, snapshot
from pyapp.library.lineage import tag_of
from pyapp.library.storage import Folder, StorageError

NAMES_SHOWN = 5
FOES_KEPT = 12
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
    game: str = ""
    campaign: str = ""
    foes: tuple[str, ...] | None = None
    """Each is a kind with its number, such as `Goblin ×6`. A head that was written without them has None."""

    @staticmethod
    def of(encounter: Encounter, foes: tuple[str, ...] | None = None) -> "EncounterSummary":
        table = Table(rules_of(encounter), encounter)
        names = tuple(creature.name for creature in table.everyone[:NAMES_SHOWN])
        round_ = table.scheduler.round(table)
        return EncounterSummary(
            encounter.title,
            encounter.system,
            encounter.stage,
            round_,
            names,
            len(table.everyone),
            game_of(encounter),
            encounter.campaign,
            _foes_in(encounter) if foes is None else foes,
        )


def _foes_in(encounter: Encounter) -> tuple[str, ...]:
    kinds = Counter(each.kind for each in encounter.creatures if each.side is Side.FOE and not each.event)
    return tuple(f"{kind} ×{number}" if number > 1 else kind for kind, number in islice(kinds.items(), FOES_KEPT))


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
    lineage: Lineage = Factory(dict)
    salt: str = ""
    """This and the encounter's id make the tag under which this copy counts its changes."""
    created: int = 0

    @property
    def full_lineage(self) -> Lineage:
        """Give the lineage. A released save has none, and is known by its revision."""
        return self.lineage or {tag_of(self.revision): 1}


@frozen
class Base:
    head: Head
    log: Any
    step: Any


class Journal:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.lineage: Lineage = {}
        self.recovered = False
        """The save that was read is damaged, and only its good steps were given."""
        self._salt = token_hex(4)
        self._parts: dict[str, str] = {}
        """Storage held these texts when this tab last read or wrote them."""
        self._head: Head | None = None
        self._present: Encounter | None = None
        self._numbers: Mapping[Step, int] = {}
        self._short_of_room = False

    @property
    def known_head(self) -> str | None:
        return self._parts.get("head")

    def head(self) -> Head:
        return _read_head(self.folder.get("head"))

    def changed_elsewhere(self) -> bool:
        """Tell whether storage holds a save that this tab has not seen. A lost or garbled head is none."""
        if self.folder.get("head") in (self.known_head, None):
            return False
        try:
            self.head()
        except Unreadable as unreadable:
            return self.known_head is None or not isinstance(unreadable, Damaged)
        return True

    def check(self) -> bool:
        """Tell whether storage still holds what this tab put there. If not, the next save writes it all again."""
        if all(self.folder.get(key) == text for key, text in self._parts.items()):
            return True
        self._numbers = {}
        return False

    def read(self) -> Save:
        """Read the save or, if a step is damaged, the steps before that one."""
        parts = {key: text for key, text in self.folder.contents().items() if not key.startswith("from/")}
        try:
            head, self.recovered = self.head(), False
        except Damaged:
            head, self.recovered = _likely_head(parts), True
        base = _read_base(parts)
        if base.head.steps[:1] != head.steps[:1]:
            # A released Segue wrote a new base and then its head, and could be stopped in between.
            head = base.head
        try:
            save = _replayed(head, base, parts, len(head.steps))
        except Damaged:
            save, self.recovered = _good_steps(head, base, parts), True
        self._parts, self._head, self._present = parts, head, save.history.present.encounter
        self.lineage, self._salt = head.full_lineage, head.salt or self._salt
        if self.recovered:
            # It is still the same encounter, but which changes it has seen is not known.
            self.lineage = dict.fromkeys(self.lineage, 0) | {token_hex(4): 1}
        # Steps of an earlier version cannot be built on, so the next save writes them all anew.
        sound = head.version == snapshot.VERSION and not self.recovered
        self._numbers = dict(zip(saves.timeline(save.history), head.steps, strict=True)) if sound else {}
        return evolve(save, lineage=self.lineage)

    def write(self, save: Save, saved: int | None = None) -> None:
        """Write a save. Without a lineage of its own it counts as a change made here. It may lose its undo steps."""
        if self.folder.get("head") != self.known_head:
            self._numbers = {}
        present, tag = save.history.present.encounter, tag_of([self.folder.prefix, self._salt])
        moved = {} if present is self._present else {tag: self.lineage.get(tag, 0) + 1}
        save = evolve(save, lineage=save.lineage or {**self.lineage, **moved})
        for first in self._bases(save.history.steps):
            with suppress(StorageError, TooLarge):
                return self._write(save, first, saved)
        self._short_of_room = True
        history = evolve(save.history, undone=())
        try:
            self._write(evolve(save, history=history), len(history.steps) - 1, saved)
        except TooLarge as refusal:
            raise StorageError(str(refusal)) from None

    def _bases(self, steps: Sequence[Step]) -> list[int]:
        """List the indexes of the steps that could be the base, the best first."""
        promised = max(0, len(steps) - 1 - UNDO_SAVED)
        if self._head and self._head.version < snapshot.VERSION:
            # An upgrade keeps all the steps that were stored.
            return [max(0, promised - SLACK), promised]
        base = next((index for index, step in enumerate(steps) if step in self._numbers), None)
        if base is None or self._head is None or self._numbers[steps[base]] != self._head.steps[0]:
            return [promised]
        if base > promised and not self._short_of_room:
            return [max(0, promised - SLACK // 2), base]
        return [promised, base] if base + SLACK <= promised else [base]

    def _write(self, save: Save, first: int, saved: int | None) -> None:
        history = save.history
        steps = saves.timeline(history)[first:]
        before = self._head.steps if self._head else ()
        numbers = self._numbered(steps, before)
        summary, saved = self._summary(history.present.encounter), saved or time.time_ns() // 1_000_000
        created = self._head.created or self._head.saved if self._head else saved
        dice, undone = saves.write_dice(save), len(history.undone)
        head = Head(
            snapshot.VERSION, token_hex(8), saved, summary, numbers, undone, dice, save.lineage, self._salt, created
        )
        # The key of a step that has become the base is no longer needed.
        keys, written = {"head", "base", *map(str, numbers[1:])}, {"head": unstructure(head)}
        for index in range(1, len(steps)):
            if numbers[index] not in before:
                written[str(numbers[index])] = saves.write_step(steps[index], steps[index - 1])
        if before[:1] != numbers[:1]:
            log, step = saves.write_log(history, first), saves.write_step(steps[0], None)
            written["base"] = {"head": written["head"], "log": log, "step": step}
        texts = {key: _text(data) for key, data in written.items()}
        self.folder.apply({**dict.fromkeys(self._parts.keys() - keys), **texts})
        self._parts = {key: text for key, text in self._parts.items() if key in keys} | texts
        self._head, self._numbers = head, dict(zip(steps, numbers, strict=True))
        self._present, self.lineage = history.present.encounter, save.lineage

    def _summary(self, present: Encounter) -> EncounterSummary:
        # Most steps change no creature, and then a crowd is not counted again.
        same = self._present is not None and self._present.creatures is present.creatures
        return EncounterSummary.of(present, self._head.summary.foes if same and self._head else None)

    def _numbered(self, steps: Sequence[Step], taken: Sequence[int]) -> tuple[int, ...]:
        """Give each step the number of its key. A step keeps its key, unless that was the base and no longer is."""
        fresh = count(max(taken, default=0) + 1)
        first, *later = map(self._numbers.get, steps)
        kept = [first, *(None if number in taken[:1] else number for number in later)]
        return tuple(next(fresh) if number is None else number for number in kept)


def _text(data: object) -> str:
    text = bounded.dumps(data)
    bounded.require_size(len(text.encode()), "encounter")
    return text


def _data(text: str | None) -> Any:
    if text is None:
        raise Damaged("save", "a part of it is missing")
    try:
        return bounded.loads(text, "save")
    except CutShort:
        raise Damaged("save", "a part of it is cut short") from None


@lru_cache(1024)
def _read_head(text: str | None) -> Head:
    data = _data(text)
    with reading("save"):
        require(isinstance(data, dict), "its head is garbled")
        snapshot.known_version(data.get("version"), "save")
        head = structure(data, Head)
        require(0 <= head.undone < len(head.steps) <= STEPS_KEPT + 1, "its head is garbled")
        require(isinstance(head.dice, dict), "its head is garbled")
        return head


def _read_base(parts: Mapping[str, str]) -> Base:
    with reading("save"):
        base = structure(_data(parts.get("base")), Base)
        require(base.head.steps and isinstance(base.head.dice, dict), "its head is garbled")
        return base


def _likely_head(parts: Mapping[str, str]) -> Head:
    """Stand in for a damaged head with the base's copy, followed by the steps that were written since."""
    old = _read_base(parts).head
    kept = takewhile(lambda number: str(number) in parts, old.steps[1:])
    since = sorted(number for number in map(int, filter(str.isdecimal, parts)) if number > max(old.steps))
    return evolve(old, steps=(old.steps[0], *kept, *since), undone=0)


def _replayed(head: Head, base: Base, parts: Mapping[str, str], length: int) -> Save:
    """Read the first so many steps."""
    steps = [base.step, *(_data(parts.get(str(number))) for number in head.steps[1:length])]
    undone = max(0, head.undone - (len(head.steps) - length))
    return saves.read({**head.dice, "steps": steps, "undone": undone, "log": base.log}, head.version, "save")


def _good_steps(head: Head, base: Base, parts: Mapping[str, str]) -> Save:
    def is_damaged(length: int) -> bool:
        with suppress(Damaged):
            _replayed(head, base, parts, length)
            return False
        return True

    good = bisect_left(range(1, len(head.steps) + 1), True, key=is_damaged)
    return _replayed(head, base, parts, max(1, good))
