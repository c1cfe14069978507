"""Unique names and numbered copies (G8)."""

import re
from typing import Any

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.engine.core import Feature, Table
from pyapp.engine.state.encounter import LONGEST_NAME, Creature, Series
from pyapp.engine.text import Phrase

NUMBERED = Phrase("numbered", "{who} is now {name}.", "G8")

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")


def has_copies(table: Table, kind: str) -> bool:
    return kind.casefold() in table.encounter.series


def next_copy(table: Table, kind: str) -> tuple[str, int]:
    """Give the name and the number of one more copy, spelled like the others."""
    kind = next((c.kind for c in table.everyone if c.copy and c.kind.casefold() == kind.casefold()), kind)
    number = _series(table, kind).last + 1
    while table.named(f"{kind} {number}"):
        number += 1
    name = f"{kind} {number}"
    if len(name) > LONGEST_NAME:
        raise Refusal(f"With its number, the name would pass {LONGEST_NAME} characters.")
    _record(table, kind, last=number)
    return name, number


def claim(table: Table, name: str) -> tuple[str, int | None]:
    """Take a name as typed. `Goblin 1` starts a series of copies, and `Agent 47` is only a name."""
    if taken := table.named(name):
        raise Refusal(f"There is already a creature named {taken}.", "G8")
    numbered = _NUMBERED.fullmatch(name)
    if numbered is None:
        return name, None
    kind, number = numbered[1], int(numbered[2])
    if number > 1 and not has_copies(table, kind):
        return name, None
    series = _series(table, kind)
    if number in series.retired:
        raise Refusal(f"A copy's number is never used twice. The next is {kind} {series.last + 1}.", "G8")
    _record(table, kind, last=max(number, series.last))
    return name, number


def number_the_original(table: Table, original: Creature) -> None:
    name, number = next_copy(table, original.name)
    # The players know it without a number, and one would tell them that there are more.
    known = table.started and not original.hidden and original.arrives is None
    origin = original.origin
    if origin and origin.party and not origin.member:
        # Its party has known it by its name alone, and must go on knowing it.
        origin = evolve(origin, member=original.name)
    table.change_creature(original, name=name, copy=number, seen_as=0 if known else None, origin=origin)
    table.say(NUMBERED(original, name))
    table.tell(Feature.on_edited, original)


def share(table: Table, name: str) -> str:
    """Give the name under which to add one more creature. If the name is taken, both get numbers."""
    taken = table.named(name)
    if taken and taken.copy is None:
        number_the_original(table, taken)
    return taken.kind if taken else name


def retire(table: Table, creature: Creature) -> None:
    """Give up a copy's number, so that it is not used again."""
    if creature.copy:
        _record(table, creature.kind, retired=(*_series(table, creature.kind).retired, creature.copy))


def number_for_players(table: Table) -> None:
    """Give copies that come into view the next numbers that the players know, so that a hidden one leaves no gap."""
    for creature in table.everyone:
        if creature.copy and creature.seen_as is None and not creature.hidden and creature.arrives is None:
            alone = [each for each in table.everyone if each.seen_as == 0 and each.kind == creature.kind]
            for seen in (*alone, creature):
                number = _series(table, creature.kind).last_seen + 1
                _record(table, creature.kind, last_seen=number)
                table.change_creature(seen, seen_as=number)


def _series(table: Table, kind: str) -> Series:
    return table.encounter.series.get(kind.casefold(), Series())


def _record(table: Table, kind: str, **numbers: Any) -> None:
    table.change(series={**table.encounter.series, kind.casefold(): evolve(_series(table, kind), **numbers)})
