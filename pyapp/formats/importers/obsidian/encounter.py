"""Read the `encounter` blocks and inline encounters of Obsidian's Initiative Tracker."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

from attrs import evolve

from pyapp.engine.state.statblock import Doubt, StatBlock
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import MAX_ENTRIES, Batch, BatchBuilder, Lookup
from pyapp.formats.importers.markup import link_labels
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.numbers import parse_count, parse_int
from pyapp.formats.importers.validation import explain_blanks, validated

_COUNTED = re.compile(r"(?i)(\d{1,6}|\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?)\s?:\s?(.+)")
_NEXT_CREATURE = re.compile(r"(?i),(?!\s*+(?:[-+−\dd\s]*+|~|null|hidden|ally|friendly)\s*+(?:,|$))")
_NUMBERS = {"max_hp": ("hp",), "ac": ("ac",), "initiative": ("modifier", "mod")}
_FRIENDLY = {"ally", "friendly"}
_FLAGS = {"hidden", *_FRIENDLY}
_YES = {"true", "yes", "on"}


def read(sources: list[str], inline: list[str], lookup: Lookup) -> Batch:
    found = BatchBuilder()
    encounters: list[Node] = []
    for number, source in enumerate(sources, 1):
        # PyYAML is slow to import in a browser, and only Obsidian's formats need it.
        from pyapp.formats.importers.obsidian.yaml_document import documents

        try:
            encounters += documents(source)
        except Unreadable as error:
            found.report(f"Encounter {number}", str(error))
    entries = chain(_entries(encounters), *map(_inline_entries, inline))
    for number, entry in enumerate(entries, 1):
        found.add(f"Creature {number}", partial(_creature, entry, lookup))
    return found.batch("Obsidian encounter")


def _inline_entries(code: str) -> Iterator[Node]:
    """Commas part the creatures of an inline encounter, as well as each creature's numbers."""
    return (Node(entry) for entry in _NEXT_CREATURE.split(link_labels(code), MAX_ENTRIES) if entry.strip())


def _entries(encounters: list[Node]) -> Iterator[Node]:
    for encounter in encounters:
        creatures = encounter.with_lower_keys()["creatures"]
        if creatures.text:
            yield creatures
        for entry in [creatures] if creatures.items() else creatures:
            # `3: Goblin` and `2: Wolf` may share one mapping.
            counts = entry.items() if not entry.with_lower_keys().first("creature", "name") else []
            yield from [Node({key: value.value}) for key, value in counts] or [entry]


def _creature(entry: Node, lookup: Lookup) -> StatBlock:
    count, fields = _counted(entry)
    kind = fields.first("creature", "name").text
    if not kind:
        raise Unreadable("It has no name.")
    block = lookup(kind) or StatBlock(name=kind)
    given = {
        field: node for field, keys in _NUMBERS.items() if (node := fields.first(*keys)).text not in ("", "~", "null")
    }
    numbers: dict[str, Any] = {
        field: given[field].number if field in given else getattr(block, field) for field in _NUMBERS
    }
    flags = {flag for flag in _FLAGS if fields[flag].text.lower() in _YES}
    unread = [
        Doubt(field, f"“{node.text[:40]}” is not a whole number.")
        for field, node in given.items()
        if node.number is None
    ]
    block = evolve(
        block,
        name=fields["name"].text or kind,
        count=count,
        side="party" if flags & _FRIENDLY else None,
        hidden="hidden" in flags,
        hp=None,
        doubts=(*(doubt for doubt in block.doubts if doubt.field not in given), *unread),
        **numbers,
    )
    reason = f"The encounter does not give it, and “{kind[:100]}” was not found in the note or the bestiary."
    return validated(explain_blanks(block, reason))


def _counted(entry: Node) -> tuple[int | str, Node]:
    pairs = entry.items()
    if len(pairs) == 1 and pairs[0][0].lower() not in ("creature", "name"):
        return parse_count(pairs[0][0]), _fields(pairs[0][1])
    if counted := _COUNTED.fullmatch(entry.text):
        return parse_count(counted[1]), _fields(Node(counted[2]))
    return 1, _fields(entry)


def _fields(entry: Node) -> Node:
    """Convert any of the ways to write a creature into the mapping form."""
    if isinstance(entry.value, dict):
        return entry.with_lower_keys()
    head, *rest = list(entry) or [Node(part) for part in entry.text.split(",")]
    # YAML reads a link, such as `[[Monsters/Imp|Imp]]`, as a list in a list.
    names = [link_labels(f"[[{name.text}]]") if "|" in name.text else name.text for name in head] or [head.text]
    values = [value.text for value in rest if value.text.lower() not in _FLAGS]
    if values and values[0][:1].isalpha() and values[0] != "null" and not re.match(r"d\d", values[0]):
        raise Unreadable(f'“{values[0][:40]}” is not hit points. Write a name with a comma as [["Rat, Giant"]].')
    if parse_int(names[0]) is not None:
        raise Unreadable("It starts with a number. Write a count as “3: Goblin”.")
    flags = {value.text.lower(): "true" for value in rest if value.text.lower() in _FLAGS}
    named = dict(zip(("creature", "name"), names, strict=False))
    return Node(named | dict(zip(("hp", "ac", "mod"), values, strict=False)) | flags)
