"""Cut a file into entries, each of which takes only a moment to read."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from pyapp.engine.state.spells import Spell
from pyapp.engine.state.statblock import StatBlock
from pyapp.formats import importers
from pyapp.formats.importers import foundry, foundry_combat, improved_initiative, json_files, spreadsheet, text
from pyapp.formats.importers.batch import Batch, Lookup, NoCreatures, Problem
from pyapp.formats.importers.foundry.pf2e_packs import Condition, Packs
from pyapp.formats.importers.json_document import streamed
from pyapp.formats.importers.node import Node

Found: TypeAlias = StatBlock | Spell | Condition | Problem

_PIECE = 30_000
"""A longer text is read in pieces of about this many characters."""
_TITLES_IN_A_BOOK = 10
_HEADING = re.compile(r"(?m)^(#{1,4}) ++(.*)")
_PART_OF_BLOCK = re.compile(
    r"(?i)\W*+(?:(?:bonus|legendary|lair|mythic) )?(?:actions|reactions|traits|combat|defen[cs]e|offen[cs]e|tactics"
    r"|statistics|stats|stat ?block|ecology|description|special abilities)\W*+"
)
_REFERS_TO_OTHERS = re.compile(r"(?im)^[\s>]*+(?:```|~~~) ?(?:encounter|statblock)|`encounter:|^statblock:")


class Entry(NamedTuple):
    label: str
    read: Callable[[], Sequence[Found]]
    """This gives nothing for what is no creature at all, such as a piece of equipment. It may raise `Unreadable`."""
    done: float
    """This share of the file ends with the entry."""


def entries_in(content: str, packs: Packs, bestiary: Lookup | None, fields: Mapping[str, str]) -> Iterator[Entry]:
    """Recognise a file's format. Only this call can raise `Loading`, and never the entries that it gives."""
    if len(content) < _PIECE and foundry_combat.read(content):
        return _of_batch(importers.read(content, actions=False))
    if (document := json_files.as_json(content)) is not None:
        return _of_json(document, packs)
    if len(content) > _PIECE:
        if rows := spreadsheet.entries(content, fields, header_within=50):
            return (Entry(label, partial(_one, read), n / len(rows)) for n, (label, read) in enumerate(rows, 1))
        if not _REFERS_TO_OTHERS.search(content) and len(cuts := _cuts(content)) > 2:
            pieces = ((content[start:end], end / len(content)) for start, end in pairwise(cuts))
            return (Entry("", partial(_of_piece, piece), done) for piece, done in pieces)
    try:
        return _of_batch(importers.read(content, bestiary, fields=fields, actions=False))
    except NoCreatures:
        return iter(())


def of_blocks(blocks: Sequence[Found]) -> Iterator[Entry]:
    return (Entry("", partial(tuple, [block]), number / len(blocks)) for number, block in enumerate(blocks, 1))


def _one(read: Callable[[], StatBlock]) -> list[Found]:
    return [read()]


def _of_batch(batch: Batch) -> Iterator[Entry]:
    return of_blocks([*batch.blocks, *batch.problems])


def _of_json(content: str, packs: Packs) -> Iterator[Entry]:
    number, start = 0, 0.0
    for document, end in streamed(content):
        if packs.take_language(document):
            continue
        held = improved_initiative.library_of(document) or list(json_files.entries(document))
        for place, entry in enumerate(held, 1):
            number += 1
            label = json_files.label_of(entry, number)
            yield Entry(label, partial(_of_document, entry, packs), start + (end - start) * place / len(held))
        start = end


def _of_document(entry: Node, packs: Packs) -> list[Found]:
    if not foundry.recognises(entry):
        return [] if foundry.is_folder(entry) else [json_files.read_entry(entry)]
    packs.resolve(entry)
    creatures: list[Found] = [foundry.read(entry)] if foundry.is_creature(entry) else []
    return [*creatures, *packs.spells_and_conditions(entry)]


def _cuts(content: str) -> list[int]:
    """Choose places to cut a book of stat blocks: before some of the highest headings that it has many of."""
    titles = [each for each in _HEADING.finditer(content) if not _PART_OF_BLOCK.fullmatch(each[2][:100])]
    levels = Counter(title[1] for title in titles)
    level = min((level for level, number in levels.items() if number >= _TITLES_IN_A_BOOK), default="")
    cuts = [0]
    for title in titles:
        if title[1] <= level and title.start() - cuts[-1] > _PIECE:
            cuts.append(title.start())
    return [*cuts, len(content)]


def _of_piece(piece: str) -> list[Found]:
    batch = text.read(piece)
    return [*batch.blocks, *batch.problems] if batch else []
