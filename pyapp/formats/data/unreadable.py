"""The ways in which input cannot be read. `what` is a word for it, such as link, file or save."""

from collections.abc import Iterator
from contextlib import contextmanager

from pyapp.engine.commands.refusals import Refusal


class Unreadable(Refusal):
    """The message names the cause, in words for the game master."""


class CutShort(Unreadable):
    def __init__(self, what: str) -> None:
        super().__init__(f"This {what} is cut short: its end is missing. Copy the whole of it again.")


class Damaged(Unreadable):
    def __init__(self, what: str, fault: str) -> None:
        super().__init__(f"This {what} is damaged: {fault.rstrip('.')}.")


class TooNew(Unreadable):
    def __init__(self, what: str) -> None:
        super().__init__(f"This {what} is from a newer version of Segue. Update Segue, and open it again.")


class NotSegues(Unreadable):
    def __init__(self, what: str) -> None:
        super().__init__(f"This is not a Segue {what}.")


class TooLarge(Unreadable):
    def __init__(self, what: str, limit: str) -> None:
        super().__init__(f"This {what} is too large: the limit is {limit}.")


class WrongKind(Unreadable):
    """It is Segue's, and holds something other than what was asked for."""


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Whatever a check or a rule refuses meanwhile is damage."""
    try:
        yield
    except Unreadable:
        raise
    except Refusal as refusal:
        raise Damaged(what, str(refusal)) from None
