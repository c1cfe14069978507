"""The reasons on marks, as numbers. Most say the same few things about different creatures and counts.

A saying is a sentence with blanks: `#` for a number, `@` for a creature, `~` for the mark's owner, and `^` for a
character that would be taken for a blank. A reason is the index of its saying, and then what fills the blanks.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from pyapp.engine.commands.refusals import require
from pyapp.formats.data.bounded import require_size

_BLANK = re.compile(r"[#@~^|]")
"""`|` parts the sayings."""


class Shorthand:
    def __init__(self, names: Sequence[str]) -> None:
        self.sayings: dict[str, int] = {}
        self._names = {name: index for index, name in enumerate(names)}
        longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        self._variable = re.compile(rf"(?<!\w)({longest_first})(?!\w)|(?<![\w(])([1-9][0-9]{{0,5}}|0)(?!\w)|[#@~^|]")

    def write(self, reason: str, owner: str) -> list[int]:
        fillings = []

        def blank(found: re.Match[str]) -> str:
            name, number = found.groups()
            if name == owner:
                return "~"
            fillings.append(self._names[name] if name else int(number) if number else ord(found[0]))
            return "@" if name else "#" if number else "^"

        saying = self._variable.sub(blank, reason)
        return [self.sayings.setdefault(saying, len(self.sayings)), *fillings]


class Longhand:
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
