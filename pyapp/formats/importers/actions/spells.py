"""Turn lists of spells into actions that spend a slot or a daily use. What a spell does is not in a stat block.

Where a game may have a spellbook, each action also gets a `Casting` with the caster's numbers, to be worked out later.
"""

import re
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from pyapp.engine.state.actions import Casting
from pyapp.formats.importers.actions.findings import Findings
from pyapp.formats.importers.actions.wording import flat, listed, titled

ORDINAL = r"(10|[1-9])(?:st|nd|rd|th)"

_END_OF_LIST = re.compile(r"\.(?:\s|$)(?![^()]{0,80}\))|\n(?:The|It|This|These|[A-Z]) |;(?![^()]{0,80}\))")
_SPELL = re.compile(
    r"(?:and |or )?([^\W\d][\w'/-]{1,30}(?: [\w'/-]{1,30}){0,6}?)(?-i:(?<=[a-z])[BDMS])?((?: ?\([^()]*+\))*+)"
)
_MOST_SPELLS = 40


def add_slots(found: Findings, level: int, slots: int, names: str, caster: Casting | None = None) -> None:
    add_paid(found, f"level {level} slots", slots, names, f"level {level}", caster and evolve(caster, level=level))


def add_paid(
    found: Findings, counter: str, size: int, names: str, otherwise: str, caster: Casting | None = None
) -> None:
    """Add spells that each spend one use of a counter."""
    found.add_counter(counter, size)
    for name, (_, casting) in _limited(names, caster).items():
        found.add(name, otherwise, spends=f"{counter}:1", spell=casting)


def add_daily(found: Findings, uses: int, names: str, otherwise: str, caster: Casting | None = None) -> None:
    """Add spells that each have uses of their own. A spell that is prepared twice has twice as many."""
    for name, (copies, casting) in _limited(names, caster).items():
        found.add(name, otherwise, uses=min(uses * copies, 999), spell=casting)


def add_free(found: Findings, names: str, caster: Casting, *, only_marked: bool = False) -> None:
    """Add cantrips and spells that are cast at will. A block that spells one out as an action has it already."""
    for name, aside in named(names):
        if not found.has(name) and (not only_marked or re.search(r"(?i)at.will", aside)):
            found.add(name, spell=casting_of(name, aside, caster))


def named(names: str) -> Iterator[tuple[str, str]]:
    """Give each spell of a list, with what stands in brackets after it."""
    for item in listed(flat(_END_OF_LIST.split(names[:1000], maxsplit=1)[0]).rstrip("•- "))[:_MOST_SPELLS]:
        if spell := _SPELL.fullmatch(item):
            yield titled(spell[1]), spell[2]


def casting_of(name: str, aside: str, caster: Casting) -> Casting:
    """Give one spell of a caster. An aside such as “level 4 version” may change how it is cast."""
    changes: dict[str, Any] = {"name": name, "unbound": bool(re.search(r"(?i)\bno concentration", aside))}
    if level := re.search(rf"(?i)\blevel ([1-9])\b|\b{ORDINAL}[ -]level", aside):
        changes["level"] = int(level[1] or level[2])
    return evolve(caster, **changes)


def _limited(names: str, caster: Casting | None) -> dict[str, tuple[int, Casting | None]]:
    spells: dict[str, tuple[int, Casting | None]] = {}
    for name, aside in named(names):
        if not re.search(r"(?i)at.will|constant", aside):
            copies = re.search(r"[(;,] ?[×x]?([1-9])[,;)]", aside)
            total = spells.get(name, (0, None))[0] + (int(copies[1]) if copies else 1)
            spells[name] = total, caster and casting_of(name, aside, caster)
    return spells
