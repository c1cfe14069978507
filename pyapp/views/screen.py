"""What is on the page, slot by slot, and the least that has to be sent to change it."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen
from htpy import Node, fragment

ROWS_REMEMBERED = 2048

Rows = dict[str, str]
"""The HTML of each child, by key and in order."""


@frozen
class Attributes:
    values: Mapping[str, str]


Part = str | Rows | Attributes
Screen = dict[str, Part]
"""By the id of the slot's element."""


def html(*nodes: Node) -> str:
    return str(fragment[nodes])


def patches(old: Screen, new: Screen) -> Iterator[dict[str, Any]]:
    for slot, part in new.items():
        before = old.get(slot)
        if isinstance(part, dict):
            before = before if isinstance(before, dict) else {}
            changed = {key: row for key, row in part.items() if before.get(key) != row}
            keys = list(part)
            reordered = slot not in old or keys != list(before)
            if changed or reordered:
                yield {"slot": slot, "rows": changed, "keys": keys if reordered else None}
        elif part != before:
            yield {"slot": slot, "html": part} if isinstance(part, str) else {"slot": slot, "set": dict(part.values)}
