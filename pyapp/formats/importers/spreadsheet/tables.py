"""Read the rows of rosters, however they were cut into cells."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from attrs import frozen

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import Batch, BatchBuilder
from pyapp.formats.importers.spreadsheet.header import Header
from pyapp.formats.importers.spreadsheet.row import abilities_are_modifiers, creature

FORMAT = "Spreadsheet"

Entry = tuple[str, Callable[[], StatBlock]]
"""An entry names a row, and reads it when it is called."""


@frozen
class Row:
    line: int
    cells: list[str]


@frozen
class Table:
    header: Header
    rows: list[Row]


def read(tables: Iterable[Table]) -> Batch:
    found = BatchBuilder()
    for label, read_row in entries(tables):
        found.add(label, read_row)
    return found.batch(FORMAT)


def entries(tables: Iterable[Table]) -> Iterator[Entry]:
    for table in tables:
        if table.header.is_sideways(row.cells for row in table.rows):
            raise Unreadable("This sheet has a column for each creature. Transpose it, so that each has a row.")
        modifiers = abilities_are_modifiers(table.header.values(row.cells) for row in table.rows)
        for row in table.rows:
            yield f"Line {row.line}", partial(creature, table.header, row.cells, modifiers)
