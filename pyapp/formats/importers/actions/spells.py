"""Turn lists of spells into actions that spend a slot or a daily use. What a spell does is not in a stat block."""

import re
from collections import Counter

from pyapp.formats.importers.actions.findings import Findings
from pyapp.formats.importers.actions.wording import flat, listed, titled

ORDINAL = r"(10|[1-9])(?:st|nd|rd|th)"

_END_OF_LIST = re.compile(r"\.(?:\s|$)(?![^()]{0,80}\))|\n(?:The|It|This|These|[A-Z]) |;(?![^()]{0,80}\))")
_SPELL = re.compile(
    r"(?:and |or )?([^\W\d][\w'/-]{1,30}(?: [\w'/-]{1,30}){0,6}?)(?-i:(?<=[a-z])[BDMS])?((?: ?\([^()]*+\))*+)"
)
_MOST_SPELLS = 40


def add_slots(found: Findings, level: int, slots: int, names: str) -> None:
    add_paid(found, f"level {level} slots", slots, names, f"level {level}")


def add_paid(found: Findings, counter: str, size: int, names: str, otherwise: str) -> None:
    """Add spells that each spend one use of a counter."""
    found.add_counter(counter, size)
    for name in _spells(names):
        found.add(name, otherwise, spends=f"{counter}:1")


def add_daily(found: Findings, uses: int, names: str, otherwise: str) -> None:
    """Add spells that each have uses of their own. A spell that is prepared twice has twice as many."""
    for name, copies in _spells(names).items():
        found.add(name, otherwise, uses=min(uses * copies, 999))


def _spells(names: str) -> Counter[str]:
    spells = Counter[str]()
    for item in listed(flat(_END_OF_LIST.split(names[:1000], maxsplit=1)[0]).rstrip("•- "))[:_MOST_SPELLS]:
        spell = _SPELL.fullmatch(item)
        if spell and not re.search(r"(?i)at.will|constant", spell[2]):
            copies = re.search(r"[(;,] ?[×x]?([1-9])[,;)]", spell[2])
            spells[titled(spell[1])] += int(copies[1]) if copies else 1
    return spells
