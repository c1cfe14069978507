"""A browser may clear storage that it has not promised to keep, so the page tells how old the last backup is."""

import time

from pyapp.engine.text import counted
from pyapp.library import Library
from pyapp.library.deleted import DAY

SETTING = "backed_up"
OVERDUE_DAYS = 3
"""Safari clears a site's storage after seven days without a visit, and a group often plays once a week."""


def days_ago(then: float) -> str:
    days = int((time.time() - then) // DAY)
    return f"{counted(days, 'day')} ago" if days > 0 else "less than a day ago"


def age(library: Library) -> str:
    last = _last(library)
    return f"Last backup: {days_ago(last)}." if last else "You have no backup yet."


def warning(library: Library) -> str:
    return f"This browser may clear what Segue keeps in it. {age(library)}"


def is_overdue(library: Library) -> bool:
    """Tell whether work that the browser may clear has gone for days without a backup."""
    last, long_ago = _last(library), time.time() - OVERDUE_DAYS * DAY
    if library.persistent or last > long_ago:
        return False
    return any(last < saved < long_ago for saved in library.times_saved().values())


def _last(library: Library) -> int:
    text = library.get_setting(SETTING)
    return int(text) if text.isdecimal() else 0
