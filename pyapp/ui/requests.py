"""What the page asks of the desk, and what an intent makes of it."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import field, frozen
from htpy import Node

from pyapp.engine.commands.command import Words
from pyapp.engine.core.table import AnyTable


@frozen
class Request:
    intent: str
    given: Mapping[str, Any] = field(factory=dict)
    """What the button or the form was drawn with."""
    form: Mapping[str, Words] | None = None
    preview: bool = False
    """The form is still being filled in, so nothing may change."""

    @property
    def values(self) -> Mapping[str, Words]:
        return self.form or {}

    def text(self, key: str) -> str:
        return "".join(self.values.get(key, ()))


@frozen
class Upload:
    name: str
    content: bytes | None
    """None for a file too large to be worth reading."""


@frozen
class Change:
    """A change to the encounter: one undo step. It can be tried out, and it can wait for the table's dice."""

    label: str
    play: Callable[[AnyTable], str | None]
    """A question gives its answer, and changes nothing."""
    asks: bool = True


@frozen
class Reply:
    """Shown in the form that asked."""

    content: Node = None
    refused: bool = False


Intent = Callable[..., Change | Reply | None]
"""Takes the desk, the request, and the request's `given` as keywords."""


class Intents(dict[str, Intent]):
    """A module's intents, by the names that its buttons use."""

    def __call__(self, intent: Intent) -> Intent:
        self[intent.__name__.rstrip("_")] = intent
        return intent
