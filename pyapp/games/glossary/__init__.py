"""The glossary says what each game's conditions do. The page downloads its entries on first use."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import NamedTuple

_HOMES = {
    "5e2014": "fifth:FIFTH_2014",
    "5e2024": "fifth:FIFTH_2024",
    "pf2": "pathfinder2:PATHFINDER_2",
    "pf1": "pathfinder1:PATHFINDER_1",
    "3.5": "pathfinder1:THREE_FIVE",
}

VALUED: Mapping[str, tuple[str, ...]] = {
    "5e2014": ("exhaustion",),
    "5e2024": ("exhaustion",),
    "pf2": (
        *("frightened", "sickened", "clumsy", "enfeebled", "slowed", "stunned", "stupefied", "drained"),
        *("wounded", "doomed", "dying"),
    ),
}
"""These conditions have a value, as frightened 2 has. The most usual come first."""


class Entry(NamedTuple):
    """An entry gives a condition's rule in two parts: what Segue applies by itself, and what is left to the GM."""

    applied: str = ""
    left: str = ""


def glossary(game: str) -> Mapping[str, Entry]:
    """Give a game's entries by their labels. In `plain` conditions are only labels, so it has none."""
    entries: Mapping[str, Entry] = resolve_name(f"{__name__}.{_HOMES[game]}") if game in _HOMES else {}
    return entries
