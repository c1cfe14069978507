"""Find the difference between two values of plain data, so that a step is stored as what it changed.

A change is `[VALUE]` for a new value, `[]` for none, `{KEY: CHANGE}` for a record, or `["list", PIECE...]`.
A piece is `[VALUE]` for a new item, `[START, STOP]` for a run of old ones, or `[INDEX, {KEY: CHANGE}]`.
"""

from typing import Any

from pyapp.engine.commands import ParseError, require

_MISFIT = "a step does not follow from the one before"


def between(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        change = {key: between(old.get(key), each) for key, each in new.items() if key not in old or old[key] != each}
        return change | {key: [] for key in old if key not in new}
    if isinstance(old, list) and isinstance(new, list) and old and new and isinstance(new[0], dict):
        return ["list", *_pieces(old, new)]
    return [new]


def _pieces(old: list[Any], new: list[Any]) -> list[list[Any]]:
    """Describe a new list by the old. An item that stayed is the same object; another is likely an old one changed."""
    stayed = {id(item): index for index, item in enumerate(old)}
    kept = set(map(id, new))
    gone = (index for index, item in enumerate(old) if id(item) not in kept)
    pieces: list[list[Any]] = []
    run = [0, -1]
    for item in new:
        index = stayed.pop(id(item), None)
        if index is None and (index := next(gone, None)) is None:
            pieces.append([item])
        elif old[index] is not item and old[index] != item:
            pieces.append([index, between(old[index], item)])
        elif index == run[1] and pieces[-1] is run:
            run[1] += 1
        else:
            pieces.append(run := [index, index + 1])
    return pieces


def applied(old: Any, change: Any) -> Any:
    """Give the new value, which shares with the old one all that did not change."""
    match change:
        case [value]:
            return value
        case dict() if isinstance(old, dict):
            new = old | {key: applied(old.get(key), each) for key, each in change.items() if each != []}
            return {key: value for key, value in new.items() if change.get(key) != []}
        case ["list", *pieces] if isinstance(old, list):
            return _joined(old, pieces)
    raise ParseError(_MISFIT)


def _joined(old: list[Any], pieces: list[Any]) -> list[Any]:
    new, used = [], list[int]()
    for piece in pieces:
        match piece:
            case [value]:
                new.append(value)
            case [int(start), int(stop)] if 0 <= start < stop <= len(old):
                new += old[start:stop]
                used += range(start, stop)
            case [int(index), dict(change)] if 0 <= index < len(old):
                new.append(applied(old[index], change))
                used.append(index)
            case _:
                raise ParseError(_MISFIT)
        require(len(used) <= len(old), _MISFIT)
    # No item is used twice, so a small file cannot grow into a huge encounter.
    require(len(set(used)) == len(used), _MISFIT)
    return new
