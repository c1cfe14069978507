"""This module defines the result of an import, and the limits that every reader keeps."""

from collections.abc import Callable
from typing import TypeAlias

from attrs import define, field, frozen

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.data.unreadable import Unreadable

MAX_BYTES = 20 * 2**20
MAX_DEPTH = 100
MAX_ENTRIES = 10_000
MAX_TEXT = 30_000
TOO_DEEP = f"This is nested more than {MAX_DEPTH} levels deep."

Lookup: TypeAlias = Callable[[str], StatBlock | None]


@frozen
class Problem:
    """A problem names an entry that was left out, and says why."""

    entry: str
    reason: str

    def __str__(self) -> str:
        return f"{self.entry}: {self.reason}"


@frozen
class Batch:
    format: str
    blocks: tuple[StatBlock, ...]
    problems: tuple[Problem, ...] = ()


@define
class BatchBuilder:
    """The builder gathers a batch entry by entry, so that the rest are read when one entry cannot be."""

    _blocks: list[StatBlock] = field(factory=list)
    _problems: list[Problem] = field(factory=list)

    def add(self, entry: str, read: Callable[[], StatBlock]) -> None:
        self._check_limit()
        try:
            self._blocks.append(read())
        except Unreadable as error:
            self.report(entry, str(error))

    def report(self, entry: str, reason: str) -> None:
        self._check_limit()
        self._problems.append(Problem(entry[:100], reason))

    def batch(self, *formats: str) -> Batch:
        return Batch(", ".join(dict.fromkeys(formats)), tuple(self._blocks), tuple(self._problems))

    def _check_limit(self) -> None:
        if len(self._blocks) + len(self._problems) >= MAX_ENTRIES:
            raise Unreadable(f"This holds more than {MAX_ENTRIES:,} entries. Import it in parts.")
