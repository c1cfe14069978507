"""Write the order as one chat message."""

from itertools import accumulate

from pyapp.engine.core import Ruleset
from pyapp.engine.state import History
from pyapp.formats.exporters.listing import Row, heading, rows, running_view
from pyapp.formats.exporters.markdown import escaped

LONGEST_MESSAGE = 2000
_ROOM_FOR_THE_CUTS = 50


def write(rules: Ruleset, history: History) -> str:
    view = running_view(rules, history)
    title, order = f"**{escaped(heading(view))}**", rows(view)
    lines = [_line(row) for row in order]
    room = LONGEST_MESSAGE + 1 - _length(title)  # The last line has no line break.
    if sum(map(_length, lines)) > room:
        first = next((index for index, row in enumerate(order) if row.acting), 0)
        lines = _cut(lines, first, room - _ROOM_FOR_THE_CUTS)
    return "\n".join([title, *lines])


def _line(row: Row) -> str:
    """Write a row behind a bullet, so that a name never starts a line."""
    remarks = f" ({', '.join(row.remarks)})" if row.remarks else ""
    return f"{'▶' if row.acting else '•'} {escaped(f'{row.when} {row.name}{remarks}')}"


def _cut(lines: list[str], first: int, room: int) -> list[str]:
    """Keep as many lines as fit, from the one that acts."""
    last = first + sum(total <= room for total in accumulate(map(_length, lines[first:])))
    before = [f"… {first} earlier"] if first else []
    after = [f"… {len(lines) - last} more"] if last < len(lines) else []
    return [*before, *lines[first:last], *after]


def _length(line: str) -> int:
    """Measure a line with its line break, in UTF-16 units: the stricter way to count."""
    return len(line.encode("utf-16-le")) // 2 + 1
