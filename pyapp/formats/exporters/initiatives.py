"""Give every turn a number of its own, since tabletops sort downward and break ties in their own way."""

from collections.abc import Sequence
from itertools import accumulate, groupby

from pyapp.engine.track import Axis, Mark


def initiatives(axis: Axis, marks: Sequence[Mark], hidden: Sequence[bool], *, rounded: bool = False) -> list[float]:
    """Give falling numbers to marks that are in order. A count stays as it is, and segment 3 of this round is -3.

    For a tracker that shows them `rounded`, as dnd5e's does, the decimals stay below a half.
    """
    origin = max(axis.first - 1, 0)
    return [
        number
        for at, tied in groupby(zip(marks, hidden, strict=True), lambda each: each[0].at)
        for number in _parted(origin - at, [unseen for _, unseen in tied], rounded)
    ]


def _parted(whole: int, hidden: Sequence[bool], rounded: bool) -> list[float]:
    """Part tied turns, as 18.2 and 18.1 or -3.1 and -3.2. A hidden one keeps close to a neighbour, leaving no gap."""
    seen = [index for index, unseen in enumerate(hidden) if not unseen] or [0]
    # Counted in the last decimal place, so that no rounding error shows in a tracker.
    step = _power_above(2 * len(hidden))
    one = step * _power_above(2 * len(seen) if rounded else len(seen))
    numbers = []
    for index, so_far in enumerate(accumulate(int(not unseen) for unseen in hidden)):
        neighbour = max(so_far - 1, 0)
        steps = 0 if len(seen) == 1 else -(neighbour + 1) if whole < 0 else len(seen) - neighbour
        part = steps * step + seen[neighbour] - index
        numbers.append((whole * one + part) / one if part else whole)
    return numbers


def _power_above(number: int) -> int:
    return int(10 ** len(str(number)))
