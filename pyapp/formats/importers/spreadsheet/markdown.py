"""Find the tables in a Markdown note that have a column of names."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice

from pyapp.formats.importers.batch import MAX_ENTRIES, MAX_TEXT, check_count
from pyapp.formats.importers.markup import inline_text, link_labels
from pyapp.formats.importers.spreadsheet.header import Header, count_known
from pyapp.formats.importers.spreadsheet.tables import Row, Table

_RULE = r"(?=[^|\n]*+\|)[ \t>|:]*+-[-:| \t]*+"
_HEAD = re.compile(rf"(?m)^(.*+)\n{_RULE}$")
_ROW = re.compile(rf"\n(?=[^|\n]*+\|)(.++)(?!\n{_RULE}(?:\n|\Z))")


def is_rule(line: str) -> bool:
    """Tell whether this is the line of dashes below a table's header."""
    return bool(re.fullmatch(_RULE, line))


def find(text: str, fields: Mapping[str, str]) -> list[Table]:
    found = []
    line, counted_to, rows_in_all = 1, 0, 0
    for head in islice(_HEAD.finditer(text), 10 * MAX_ENTRIES) if "|" in text else ():
        headings = _cells(head[1])
        if not count_known(headings, fields):
            continue
        line += text.count("\n", counted_to, head.end())
        counted_to = position = head.end()
        lines = []
        while row := _ROW.match(text, position):
            lines.append(row[1])
            position = row.end()
            check_count(rows_in_all + len(lines))
        rows_in_all += len(lines)
        rows = [Row(number, _cells(row)) for number, row in enumerate(lines, line + 1)]
        found.append(Table(Header.of(headings, fields), [row for row in rows if "".join(row.cells).strip("-:=")]))
    return found


def without(tables: Iterable[Table], text: str) -> str:
    """Remove these tables' rows from the text, so that they are not read a second time as stat blocks."""
    taken = {row.line for table in tables for row in table.rows}
    if not taken:
        return text
    return "\n".join(line for number, line in enumerate(text.split("\n", max(taken)), 1) if number not in taken)


def _cells(line: str) -> list[str]:
    """A bar inside a link, or after a backslash, does not end a cell."""
    row = link_labels(line[:MAX_TEXT]).lstrip(" \t>").rstrip().removeprefix("|")
    return [inline_text(cell) for cell in re.split(r"(?<!\\)\|", re.sub(r"(?<!\\)\|$", "", row))]
