"""A link of format 1 holds the reasons on marks as numbers that fill in a few sayings.

A saying is a sentence with blanks: `#` for a number, `@` for a creature, `~` for the mark's owner, and `^` for a
character that would be taken for a blank. A reason is the index of its saying, and then what fills the blanks.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from pyapp.engine.commands import require
from pyapp.formats.data.bounded import require_size
from pyapp.formats.data.reasons import with_each_why
from pyapp.formats.data.records import structure

_BLANK = re.compile(r"[#@~^|]")
"""`|` parts the sayings."""


class Longhand:
    """This reader turns a link's numbers back into worded reasons, within the size limit."""

    def __init__(self, names: Sequence[str], sayings: Sequence[str]) -> None:
        self._names, self._sayings = names, sayings
        self._longest_name = max(map(len, names), default=0)
        self._size = 0

    def read(self, numbers: Sequence[int], owner: str) -> list[str]:
        rest = iter(numbers)
        return [self._filled(_item(self._sayings, index), rest, owner) for index in rest]

    def _filled(self, saying: str, numbers: Iterator[int], owner: str) -> str:
        # Counted before it is filled in, since a short link can repeat a long saying very often.
        self._size += 10 + len(saying) + saying.count("~") * len(owner) + saying.count("@") * self._longest_name
        require_size(self._size, "link")

        def filling(blank: re.Match[str]) -> str:
            if blank[0] == "~":
                return owner
            number = list(islice(numbers, 1))
            require(number, "a reason is garbled")
            if blank[0] == "^":
                return chr(number[0] % 128)
            return str(number[0]) if blank[0] == "#" else _item(self._names, number[0])

        return _BLANK.sub(filling, saying)


def _item(items: Sequence[str], index: int) -> str:
    require(0 <= index < len(items), "a reason is garbled")
    return items[index]


def expand(written: Any, unfold: Callable[[Any], Any]) -> Any:
    """Give the snapshot that a link holds, still to be checked."""
    require(isinstance(written, list) and len(written) == 2, "it holds no encounter")
    sayings, data = structure(written[0], str), unfold(written[1])
    require(isinstance(data, dict), "it holds no encounter")
    creatures = data.get("creatures", [])
    require(isinstance(creatures, list) and all(isinstance(each, dict) for each in creatures), "it has no creatures")
    names = {structure(each.get("id"), int): structure(each.get("name"), str) for each in creatures}
    longhand = Longhand(list(names.values()), sayings.split("|"))

    def lengthen(why: Any, owner: Any) -> list[str]:
        return longhand.read(structure(why, tuple[int, ...]), names.get(structure(owner, int), ""))

    return data | {"fight": with_each_why(data.get("fight"), lengthen)}
