"""A link holds the reasons on marks as numbers that fill in a few patterns, since most reasons differ only in those.

A pattern is a saved sentence in which a `Blank` stands for each number and for each creature's name. A reason is the
index of its pattern, and then what fills the blanks.
"""

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import Any

from pyapp.engine.commands import require
from pyapp.formats.data import bounded
from pyapp.formats.data.reasons import with_each_why
from pyapp.formats.data.records import structure
from pyapp.formats.saves.snapshot import Snapshot

_GARBLED = "a reason is garbled"


class Blank(IntEnum):
    NUMBER = 0
    NAME = 1
    """The creature's id fills this."""
    OWNER = 2
    """This is the name of the creature whose mark it is, so it needs no filling."""


def shorten(snapshot: Snapshot) -> Snapshot:
    """Give the snapshot with numbers for its reasons, and with their `patterns`."""
    ids = {creature["name"]: creature["id"] for creature in snapshot.get("creatures", ())}
    patterns: list[Any] = []

    def blanked(part: Any, owner: Any, fillings: list[int]) -> Any:
        if isinstance(part, list):
            return [part[0], *(blanked(each, owner, fillings) for each in part[1:])]
        if isinstance(part, int):
            fillings.append(part)
            return Blank.NUMBER
        if part not in ids:
            return part
        if ids[part] == owner:
            return Blank.OWNER
        fillings.append(ids[part])
        return Blank.NAME

    def as_numbers(why: Any, owner: Any) -> list[int]:
        numbers: list[int] = []
        for reason in why:
            fillings: list[int] = []
            pattern = blanked(reason, owner, fillings)
            if pattern not in patterns:
                patterns.append(pattern)
            numbers += [patterns.index(pattern), *fillings]
        return numbers

    return {"patterns": patterns, **with_reasons(snapshot, as_numbers)}


def expand(data: Any) -> Snapshot:
    """Give the snapshot that was shortened, still to be checked."""
    require(isinstance(data, dict) and isinstance(data.get("patterns"), list), "it holds no encounter")
    creatures = data.get("creatures", [])
    require(isinstance(creatures, list) and all(isinstance(each, dict) for each in creatures), "it has no creatures")
    names = {structure(each.get("id"), int): structure(each.get("name"), str) for each in creatures}
    patterns, size = data["patterns"], 0

    def filled(part: Any, owner: int, numbers: Iterator[int]) -> Any:
        nonlocal size
        if isinstance(part, list):
            part = [filled(each, owner, numbers) for each in part]
        elif isinstance(part, int):
            number = owner if part == Blank.OWNER else next(numbers, None)
            require(part in tuple(Blank) and number is not None, _GARBLED)
            require(part == Blank.NUMBER or number in names, _GARBLED)
            part = number if part == Blank.NUMBER else names[number or 0]
        # A short link can repeat a long pattern very often.
        size += 10 + (len(part) if isinstance(part, str) else 0)
        bounded.require_size(size, "link")
        return part

    def as_sentences(why: Any, owner: Any) -> list[Any]:
        numbers, reasons = iter(structure(why, tuple[int, ...])), []
        for index in numbers:
            require(0 <= index < len(patterns), _GARBLED)
            reasons.append(filled(patterns[index], structure(owner, int), numbers))
        return reasons

    return with_reasons({key: each for key, each in data.items() if key != "patterns"}, as_sentences)


def with_reasons(snapshot: Snapshot, change: Callable[[Any, Any], Any]) -> Snapshot:
    """Change each `why` of the fight. `change` is also given the id of the creature that owns the place or booking."""
    return {key: with_each_why(each, change) if key == "fight" else each for key, each in snapshot.items()}
