"""Small pieces of English for the log and the page."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and", *, most: int | None = None) -> str:
    """List items as `A, B and C`. Past `most` items, the rest are only counted."""
    names = [str(item) for item in items]
    if most is not None and len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} others"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def round_named(number: int) -> str:
    return f"round {number}" if number else "the surprise round"


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    return f"{minutes} min {seconds} s".removesuffix(" 0 s") if minutes else f"{seconds} s"
