"""Read the rows of rosters, however they were cut into cells."""

from collections.abc import Iterable
from functools import partial

from attrs import frozen

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import Batch, BatchBuilder
from pyapp.formats.importers.spreadsheet.header import Header
from pyapp.formats.importers.spreadsheet.row import abilities_are_modifiers, creature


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
    for table in tables:
        if table.header.is_sideways(row.cells for row in table.rows):
            raise Unreadable("This sheet has a column for each creature. Transpose it, so that each has a row.")
        modifiers = abilities_are_modifiers(table.header.values(row.cells) for row in table.rows)
        for row in table.rows:
            found.add(f"Line {row.line}", partial(creature, table.header, row.cells, modifiers))
    return found.batch("Spreadsheet")
