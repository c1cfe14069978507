"""Read numbers as rulebooks print them and as people type them."""

import re

from pyapp.engine.state import encounter
from pyapp.formats.data.unreadable import Unreadable

MAX_COUNT = 1000
MINUS_SIGNS = str.maketrans(dict.fromkeys("−–‒‑‐﹣－", "-"))

# Both refuse to stop in the middle of a number or of dice, so `2d6` is never read as 2.
NUMBER = r"(?:\d{1,3},\d{3}|\d{1,6})(?!\d|d\d|\.\d)"
SIGNED = rf"(?:[+-] ?)?{NUMBER}"

_INTEGER = re.compile(rf"({SIGNED})|([+-]?\d{{1,6}})[.,]0{{1,2}}")
_DICE = re.compile(r"\d{0,3}d\d{1,3}(?:[+-]\d{1,3})?")


def parse_int(text: str) -> int | None:
    """Return the integer that is all of the text, such as `+ 2`, `−1`, `1,200` or `7.0`."""
    match = _INTEGER.fullmatch(text.strip().translate(MINUS_SIGNS))
    return int(re.sub("[ ,]", "", match[1] or match[2])) if match else None


def find(pattern: str, text: str) -> int | None:
    """Return the number in the pattern's first group, where it first matches."""
    match = re.search(pattern, text, re.IGNORECASE | re.MULTILINE)
    return parse_int(match[1]) if match else None


def fixed_number(text: str) -> int | None:
    """Read the number that a value begins with, unless it goes on as a formula: `11 + the spell's level` is not 11."""
    formula = r" ?[+×x] | ?\+|[-/]\d| (?:plus|times|per)\b| \([^()]*only\)"
    return find(rf"\A({SIGNED})(?!{formula})", text.strip().translate(MINUS_SIGNS))


def total(*parts: int | None) -> int | None:
    """A sum is unknown if any part of it is."""
    known = [part for part in parts if part is not None]
    return sum(known) if len(known) == len(parts) else None


def times(first: int | None, second: int | None) -> int | None:
    return None if first is None or second is None else first * second


def modifier(score: int | None) -> int | None:
    return None if score is None else encounter.modifier(score)


def signed(number: int | None) -> str:
    return "" if number is None else f"{number:+}"


def ordinal(number: int) -> str:
    """Write a level or a rank, up to 20, as `1st` or `11th`."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")


def parse_count(text: str) -> int | str:
    """Read how many of a creature there are: a number, or dice for the caller to roll."""
    bare = "".join(text.lower().split()).removeprefix("dice:").strip("x×")
    if _DICE.fullmatch(bare):
        return bare
    count = parse_int(bare)
    if count is None or not 1 <= count <= MAX_COUNT:
        raise Unreadable(f"“{text[:40]}” is not a count. Give a number from 1 to {MAX_COUNT}, or dice such as 1d4.")
    return count
