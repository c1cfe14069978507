"""A table may give a task or a recovery another time than its book does (S16, U8)."""

from pyapp.engine.core import Table
from pyapp.engine.rules.roster import values_in


def house_times(table: Table) -> tuple[tuple[str, int], ...]:
    """Give each time that is not the book's, by its option's key."""
    times = values_in(table.options, [each.options for each in table.features if each.book_times])
    return tuple((param.key, time) for param, time in times.items() if isinstance(time, int) and time != param.default)
