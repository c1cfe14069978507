"""These are the ways in which input cannot be read. `what` is a word for the input, such as link, file or save."""

from collections.abc import Iterator
from contextlib import contextmanager

from pyapp.engine.commands import Refusal, quoted


class UnknownPart(Refusal):
    """The data is well formed, and holds a field or a name that this version of Segue does not have."""

    def __init__(self, part: str, name: str) -> None:
        super().__init__(f"an unknown {part} {quoted(ascii(name)[1:-1])}")


class Unreadable(Refusal):
    """The input cannot be read. The message names the cause, in words for the game master."""


class CutShort(Unreadable):
    def __init__(self, what: str) -> None:
        super().__init__(f"This {what} is cut short: its end is missing. Copy the whole of it again.")


class Damaged(Unreadable):
    def __init__(self, what: str, fault: str) -> None:
        super().__init__(f"This {what} is damaged: {fault.rstrip('.')}.")


class TooNew(Unreadable):
    def __init__(self, what: str, detail: str = "") -> None:
        super().__init__(f"This {what} is from a newer version of Segue{detail}. Update Segue, and open it again.")


class NotSegues(Unreadable):
    def __init__(self, what: str) -> None:
        super().__init__(f"This is not a Segue {what}.")


class TooLarge(Unreadable):
    def __init__(self, what: str, limit: str) -> None:
        super().__init__(f"This {what} is too large: the limit is {limit}.")


class WrongKind(Unreadable):
    """The input is Segue's, and holds something other than what was asked for."""


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Report whatever a check or a rule refuses meanwhile as damage, unless it is only unknown."""
    try:
        yield
    except Unreadable:
        raise
    except UnknownPart as unknown:
        # Links and messages have passed a checksum, so nobody has edited them. A file has none.
        detail = "" if what in ("link", "message") else f", or was edited: it has {unknown}"
        raise TooNew(what, detail) from None
    except Refusal as refusal:
        raise Damaged(what, str(refusal)) from None
