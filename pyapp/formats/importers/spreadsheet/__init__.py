"""Read a roster from a spreadsheet: CSV, pasted cells or a Markdown table."""

import csv
import io
from collections.abc import Iterator
from functools import partial
from itertools import chain

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import Batch, BatchBuilder
from pyapp.formats.importers.spreadsheet.header import Header, is_header, known_columns
from pyapp.formats.importers.spreadsheet.row import abilities_are_modifiers, creature

_SEPARATORS = "\t,;|"
_HEADER_WITHIN = 50
_END = "\0"


def read(text: str) -> Batch | None:
    start = _find_header(text)
    if start is None:
        return None
    skipped, separator = start
    (_, headings), *rows = _rows(text.split("\n", skipped)[-1], separator, first_line=skipped + 1)
    tables: list[tuple[Header, list[tuple[int, list[str]]]]] = [(Header.of(headings), [])]
    for line, cells in rows:
        if is_header(cells):
            tables.append((Header.of(cells), []))
        elif not cells[0].startswith(("# ", "//")):
            tables[-1][1].append((line, cells))

    found = BatchBuilder()
    for header, body in tables:
        modifiers = abilities_are_modifiers(header.fields(cells) for _, cells in body)
        for line, cells in body:
            found.add(f"Line {line}", partial(creature, header, cells, modifiers))
    return found.batch("Spreadsheet")


def _find_header(text: str) -> tuple[int, str] | None:
    """Return the number of lines before the header, and its separator."""
    lines = text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]
    lone_name = None
    for number, line in enumerate(lines):
        splits = {
            mark: next(csv.reader([line[:10_000]], delimiter=mark, skipinitialspace=True)) for mark in _SEPARATORS
        }
        known, separator = max((len(known_columns(cells)), mark) for mark, cells in splits.items())
        if known > 1:
            return number, separator
        # With no other known column, `Name` must come first: lower down it may be part of a stat block.
        if known and "name" in line.lower() and not any(lines[:number]):
            lone_name = number, separator if len(splits[separator]) > 1 else "\t"
    return lone_name


def _rows(text: str, separator: str, first_line: int) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that holds anything, with its line number. An unclosed quote takes in the end mark."""
    reader = csv.reader(chain(io.StringIO(text), [_END]), delimiter=separator, skipinitialspace=True)
    line = first_line
    try:
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                raise Unreadable(f"Line {line} opens a quotation mark that is never closed.")
            cells = [cell.strip().strip("*").strip() for cell in row]
            if any(cell.strip("-:=") for cell in cells):
                yield line, cells
            line = first_line + reader.line_num
    except csv.Error as error:
        raise Unreadable(f"Line {line} cannot be read as a row: {error}.") from error
