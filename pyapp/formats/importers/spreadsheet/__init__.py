"""Read a roster whose cells are parted by a separator: CSV, or cells pasted from a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain, islice

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import MAX_ENTRIES, Batch, BatchBuilder, check_count
from pyapp.formats.importers.spreadsheet import markdown, monsters, tables
from pyapp.formats.importers.spreadsheet.header import Header, count_known

MAX_LINES = 200_000

_SEPARATORS = "\t,;|"
_LONGEST_ROW = 1_000_000
_END = "\0"


def read(text: str, fields: Mapping[str, str], header_within: int) -> Batch | None:
    """Read a roster whose header is among the first so many lines."""
    rows = _rows_from_header(text, fields, header_within)
    if rows is None:
        return None
    format_, unread = _entries(rows, fields, MAX_ENTRIES)
    found = BatchBuilder()
    for label, read_row in unread:
        found.add(label, read_row)
    return found.batch(format_)


def entries(text: str, fields: Mapping[str, str], header_within: int) -> list[tables.Entry]:
    """Cut a sheet of any length into rows, and leave the reading of each to the caller."""
    rows = _rows_from_header(text, fields, header_within)
    return [] if rows is None else _entries(rows, fields, MAX_LINES)[1]


def _rows_from_header(text: str, fields: Mapping[str, str], header_within: int) -> Iterator[tables.Row] | None:
    start = _find_header(text, fields, header_within)
    if start is None:
        return None
    skipped, separator = start
    # Excel may write a million empty rows below the last one.
    body = text.split("\n", skipped)[-1]
    end = body.find("\n", len(body.rstrip(f"{separator}\n ")))
    return _rows(body if end < 0 else body[:end], separator, first_line=skipped + 1)


def _entries(rows: Iterator[tables.Row], fields: Mapping[str, str], most: int) -> tuple[str, list[tables.Entry]]:
    headings = next(rows).cells
    if monsters.recognises(headings):
        listed = (row for row in islice(rows, most + 1) if row.cells != headings)
        return monsters.FORMAT, [
            (f"Line {row.line}", partial(monsters.creature, headings, row.cells)) for row in listed
        ]
    found = [tables.Table(Header.of(headings, fields), [])]
    for count, row in enumerate(rows, 1):
        header = found[-1].header
        if header.is_another_header(row.cells):
            found.append(tables.Table(Header.of(row.cells, fields), []))
        elif not _is_comment(row.cells, header):
            found[-1].rows.append(row)
        check_count(count, most)
    return tables.FORMAT, list(tables.entries(found))


def _find_header(text: str, fields: Mapping[str, str], within: int) -> tuple[int, str] | None:
    """Return the number of lines before the header, and its separator."""
    content = text.lstrip("\n")
    blank = len(text) - len(content)
    lines = [line[:10_000] for line in content.split("\n", within + 1)[: within + 1]]
    lone_name = None
    for number, (line, below) in enumerate(zip(lines[:within], [*lines[1:], ""], strict=False)):
        if markdown.is_rule(below):
            continue
        splits = {mark: next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for mark in _SEPARATORS}
        known, separator = max((count_known(cells, fields), mark) for mark, cells in splits.items())
        if known > 1:
            return blank + number, separator
        # With no other known column, `Name` must come first: lower down it may be part of a stat block.
        # It may also be a title, so the lines below it must have had their chance.
        if known and "name" in line.lower() and number == 0 and within > 1:
            lone_name = blank, separator if len(splits[separator]) > 1 else "\t"
    return lone_name


def _rows(text: str, separator: str, first_line: int) -> Iterator[tables.Row]:
    """Yield each row that holds anything. An unclosed quote takes in the end mark."""
    reader = csv.reader(chain(_lines(text, first_line), [_END]), delimiter=separator, skipinitialspace=True)
    line = first_line
    try:
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                raise Unreadable(f"Line {line} opens a quotation mark that is never closed.")
            if "".join(row).strip("-:= \t\n\u00a0"):
                yield tables.Row(line, [cell.strip().strip("* " if separator == "|" else "") for cell in row])
            line = first_line + reader.line_num
    except csv.Error as error:
        raise Unreadable(f"Line {line} cannot be read as a row: {error}.") from error


def _lines(text: str, first_line: int) -> Iterator[str]:
    for number, line in enumerate(io.StringIO(text), first_line):
        if number > MAX_LINES:
            raise Unreadable(f"This sheet has more than {MAX_LINES:,} lines. Import it in parts.")
        if len(line) > _LONGEST_ROW:
            raise Unreadable(f"Line {number} is longer than {_LONGEST_ROW:,} characters, so it cannot be a row.")
        yield line


def _is_comment(cells: list[str], header: Header) -> bool:
    """A row that begins as a comment does is a creature, such as `# 1 Fan`, if it has the header's columns."""
    fills_columns = len(cells) == len(header.headings) and (len(cells) == 1 or any(cells[1:]))
    return cells[0].startswith(("# ", "//")) and not fills_columns
