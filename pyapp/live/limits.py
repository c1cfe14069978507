"""These limits say how much a live table takes in, and how long it waits."""

from collections import deque

from pyapp.formats.data.bounded import MEGABYTE

LARGEST_STATE = MEGABYTE
LARGEST_PLAYER_MESSAGE = 8000
"""These limits are in bytes, and hold both as a message travels and unpacked."""

FROM_ALL_IN_A_SECOND = 100
FROM_ONE_IN_A_SECOND = 20
MOST_DEVICES = 64

HEARTBEAT = 3
TIMEOUT = 10
"""After this many seconds, silence counts as absence."""
ABANDONED = 60
"""After this many seconds without an answer, a phone says that the table it was following is gone."""


def within(seconds: float, since: float | None, now: float) -> bool:
    """Tell whether `since` is less than `seconds` ago. A clock that was set back makes nothing recent."""
    return since is not None and 0 <= now - since < seconds


class Rate:
    def __init__(self, in_a_second: int) -> None:
        self._times = deque[float](maxlen=in_a_second)

    def admits(self, now: float) -> bool:
        if len(self._times) == self._times.maxlen and within(1, self._times[0], now):
            return False
        self._times.append(now)
        return True
