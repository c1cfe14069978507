"""Read a Markdown note, which may mix stat blocks with the encounters and tables that list them."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.bestiaries.names import name_key
from pyapp.formats.importers import obsidian, text
from pyapp.formats.importers.batch import Batch, Lookup, combined
from pyapp.formats.importers.spreadsheet import markdown, tables

_FROM_THE_ROW = ["hp", "max_hp", "temp_hp", "ac", "initiative"]


def read(source: str, bestiary: Lookup | None, fields: Mapping[str, str]) -> Batch | None:
    """Read what the note lists, and then each of its stat blocks that no list names."""
    note = obsidian.Note.of(source)
    found = markdown.find(note.prose, fields)
    if not (note.has_blocks or found):
        return None
    rosters = [table for table in found if table.header.lists_creatures]
    written = text.read(markdown.without(rosters, note.prose))
    if not (note.has_blocks or written or rosters):
        rosters = found

    defined = _once_each(note.stat_blocks(bestiary, has_written_block=bool(written)), written)
    definitions = _Definitions(defined.blocks, note.names_in_yaml(), bestiary)
    encounters = note.encounters(definitions.lookup)
    listed = tables.read(rosters) if rosters else None
    if listed:
        listed = evolve(listed, blocks=tuple(map(definitions.complete, listed.blocks)))
    unlisted = tuple(block for block in defined.blocks if not definitions.was_used(block))
    return combined(encounters, listed, evolve(defined, blocks=unlisted))


class _Definitions:
    """The note's own stat blocks come before the bestiary's monsters of the same names."""

    def __init__(self, blocks: Iterable[StatBlock], claimed: Iterable[str], bestiary: Lookup | None) -> None:
        self._own = {name_key(block.name): block for block in reversed(list(blocks))}
        self._claimed = set(map(name_key, claimed))
        self._bestiary = bestiary
        self._used: set[str] = set()

    def lookup(self, name: str) -> StatBlock | None:
        key = name_key(name)
        self._used.add(key)
        # The bestiary must not stand in for a stat block of the note's that could not be read.
        if key in self._own or key in self._claimed:
            return self._own.get(key)
        return self._bestiary(name) if self._bestiary else None

    def was_used(self, block: StatBlock) -> bool:
        key = name_key(block.name)
        return key in self._used and self._own[key] is block

    def complete(self, row: StatBlock) -> StatBlock:
        """Fill in a table's row from the stat block that it names."""
        block = self._own.get(name_key(row.name))
        if block is None:
            return row
        self._used.add(name_key(row.name))
        given: dict[str, Any] = {key: value for key in _FROM_THE_ROW if (value := getattr(row, key)) is not None}
        doubts = [doubt for doubt in block.doubts if doubt.field not in given]
        doubts += [doubt for doubt in row.doubts if doubt.field in ("count", "side", "hidden")]
        own: dict[str, Any] = {key: getattr(row, key) for key in ("count", "side", "hidden", "note", "fields")}
        return evolve(block, doubts=tuple(doubts), **own, **given)


def _once_each(in_yaml: Batch | None, written: Batch | None) -> Batch:
    """A note may give a creature both as YAML and as text. Where the two agree, it is one creature."""

    def identity(block: StatBlock) -> tuple[str, int | None, int | None]:
        return name_key(block.name), block.max_hp, block.ac

    if in_yaml and written:
        known = set(map(identity, in_yaml.blocks))
        written = evolve(written, blocks=tuple(block for block in written.blocks if identity(block) not in known))
    return combined(in_yaml, written)
