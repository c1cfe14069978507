"""The ways in which a command is turned down. A refused command changes nothing."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches

from pyapp.engine.commands.base import Command
from pyapp.engine.text import listed, without_unseen


class Refusal(Exception):
    """The command was understood, and breaks a rule. `instead` is a labelled command that would be accepted."""

    def __init__(self, reason: str, rule: str = "", *, instead: tuple[str, Command] | None = None) -> None:
        super().__init__(f"{reason} ({rule})" if rule else reason)
        self.instead = instead


class ParseError(Refusal):
    """The input could not be understood."""


class Missing(ParseError):
    """Something that is needed has not been given. In a form that is being filled in, that is no fault yet."""


def quoted(text: str) -> str:
    """Echo what was typed, on one line and not at any length."""
    text = " ".join(without_unseen(text).split())
    return f"“{text[:100]}…”" if len(text) > 100 else f"“{text}”"


def unknown(what: str, typed: str, known: Iterable[str]) -> ParseError:
    """Name the word that was not found, and the nearest one that would be."""
    return with_advice(f"There is no {what} {quoted(typed)}.", typed, known)


def with_advice(reason: str, typed: str, known: Iterable[str]) -> ParseError:
    """Follow a reason with the known word that is nearest to the typed one, or with all of them if they are few."""
    spellings = {word.casefold(): word for word in known}
    if near := get_close_matches(typed.casefold()[:100], spellings, n=1, cutoff=0.5):
        return ParseError(f"{reason} Did you mean {spellings[near[0]]}?")
    if 0 < len(spellings) <= 12:
        return ParseError(f"{reason} Try {listed(spellings.values(), 'or')}.")
    return ParseError(reason)


def pick(what: str, typed: str, known: Iterable[str]) -> str:
    """Find a name in any letter case. It may be cut to a unique prefix, and an exact name beats a prefix."""
    spellings = {without_unseen(word).casefold(): word for word in known}
    wanted = " ".join(without_unseen(typed).split()).casefold()
    if wanted in spellings:
        return spellings[wanted]
    begun = [word for folded, word in spellings.items() if wanted and folded.startswith(wanted)]
    if len(begun) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed(begun, 'or', most=6)}.")
    if not begun:
        raise unknown(what, typed, spellings.values())
    return begun[0]


def require(condition: object, fault: str) -> None:
    """Refuse a saved encounter whose parts do not fit together."""
    if not condition:
        raise ParseError(fault)


def permits(guard: Callable[..., object], *args: object) -> bool:
    """Ask a rule's own guard whether it would refuse, so that a button and its rule cannot disagree."""
    try:
        guard(*args)
    except Refusal:
        return False
    return True
