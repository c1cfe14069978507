"""The kinds of value that a field or an argument can hold. Each reads its own from what was typed."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from pyapp.engine.commands.amounts import Amount, read_amount
from pyapp.engine.commands.base import Words
from pyapp.engine.commands.refusals import ParseError, quoted, with_advice
from pyapp.engine.text import Phrase, can_be_seen, counted, without_unseen

AT_LEAST_ONE = Phrase("at-least-one", "Rolled hit points are at least 1.", "G3")

MOST_NAMES_OFFERED = 30


class Kind(ABC):
    @abstractmethod
    def read(self, words: Words, label: str, table: Any) -> Any:
        """Read a value, or refuse by the field's label. The table, which is defined above this package, rolls dice."""

    def suggestions(self, table: Any) -> tuple[str, ...]:
        """Give words to complete, or to choose from in a form."""
        return ()


def items_in(words: Words) -> list[str]:
    """Split a list, which a form gives as one text parted by commas or spaces."""
    return re.findall(r"[^,;\s]+", " ".join(words))


@frozen
class Number(Kind):
    """A whole number. Dice are rolled on the spot."""

    least: int
    most: int

    def read(self, words: Words, label: str, table: Any) -> int:
        return max(self.least, int(table.total(self.amount(words, label), label)))

    def amount(self, words: Words, label: str) -> Amount:
        try:
            amount = read_amount(",".join(words))
        except ParseError as error:
            raise ParseError(f"{label}: {error}") from None
        if not self.least <= amount.most <= self.most:
            nearest = min(max(amount.most, self.least), self.most)
            limits = f"from {self.least} to {self.most}"
            raise ParseError(f"{label} must be {limits}, not {amount.text}. The nearest is {nearest}.")
        return amount


@frozen
class Health(Number):
    """Hit points. Dice give at least 1, so that no creature comes already down (G3)."""

    def read(self, words: Words, label: str, table: Any) -> int:
        points = super().read(words, label, table)
        if points < 1 and self.amount(words, label).handfuls:
            table.say(AT_LEAST_ONE())
            return 1
        return points


@frozen
class Unrolled(Number):
    """A number or dice, kept as text to be rolled each time that it is needed."""

    def read(self, words: Words, label: str, table: Any) -> Any:
        return self.amount(words, label).text


@frozen
class Copies(Number):
    """A number of copies, typed as `x3`."""

    unrolled: bool = False
    """It is kept as text, so that any dice are rolled as the copies are added."""

    def read(self, words: Words, label: str, table: Any) -> Any:
        return self.amount(words, label).text if self.unrolled else super().read(words, label, table)

    def amount(self, words: Words, label: str) -> Amount:
        return super().amount((",".join(words).strip().lstrip("xX×"),), label)


@frozen
class NumberOr(Number):
    """A number, or one of some words."""

    options: tuple[str, ...]

    def read(self, words: Words, label: str, table: Any) -> Any:
        if re.search(r"\d", words[0]):
            return super().read(words, label, table)
        return Choice(self.options).read(words, label, table)

    def suggestions(self, table: Any) -> tuple[str, ...]:
        return self.options


@frozen
class Numbers(Kind):
    """A list of at most `most` numbers."""

    each: Number
    most: int = 20

    def read(self, words: Words, label: str, table: Any) -> tuple[int, ...]:
        items = items_in(words)
        if len(items) > self.most:
            raise ParseError(f"{label} takes at most {counted(self.most, 'number')}, not {len(items)}.")
        return tuple(self.each.read((item,), label, table) for item in items)


@frozen
class Choice(Kind):
    """One of some words: the members of a `StrEnum`, or plain strings. `captions` are what a form calls them."""

    options: tuple[str, ...]
    captions: Mapping[str, str] | None = field(default=None, hash=False)

    def read(self, words: Words, label: str, table: Any) -> Any:
        typed = ",".join(words).strip()
        for option in self.options:
            if option.casefold() == typed.casefold():
                return option
        raise with_advice(f"{label} cannot be {quoted(typed)}.", typed, self.options)

    def suggestions(self, table: Any) -> tuple[str, ...]:
        return self.options


@frozen
class Choices(Choice):
    """Any of some words, in the order of the options. `hints` say what each does."""

    hints: Mapping[str, str] = field(factory=dict, hash=False)

    def read(self, words: Words, label: str, table: Any) -> tuple[str, ...]:
        chosen = {Choice.read(self, (item,), label, table) for item in items_in(words)}
        return tuple(option for option in self.options if option in chosen)


@frozen
class Flag(Kind):
    def read(self, words: Words, label: str, table: Any) -> bool:
        typed = ",".join(words).strip()
        if typed.casefold() not in ("yes", "no"):
            raise ParseError(f"{label} is yes or no, not {quoted(typed)}.")
        return typed.casefold() == "yes"

    def suggestions(self, table: Any) -> tuple[str, ...]:
        return ("yes", "no")


@frozen
class Text(Kind):
    """Any text. `examples` are offered, and do not bind."""

    longest: int = 100
    examples: tuple[str, ...] = ()
    lines: bool = False

    def read(self, words: Words, label: str, table: Any) -> str:
        typed = ",".join(words)
        text = self.tidied(without_unseen(typed), label)
        if typed.strip() and not can_be_seen(text):
            raise ParseError(f"{label} has no character that can be seen.")
        return text

    def tidied(self, text: str, label: str) -> str:
        """Even out the spaces, and refuse what no save may hold. An older save may hold characters that are unseen."""
        text = text.strip() if self.lines else " ".join(text.split())
        if len(text) > self.longest:
            raise ParseError(f"{label} is too long: {len(text):,} characters, and the most is {self.longest:,}.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") and not letter.isspace() for letter in text):
            raise ParseError(f"{label} holds a control character.")
        return text

    def suggestions(self, table: Any) -> tuple[str, ...]:
        return self.examples


class Spaced(Text):
    """A text whose words need no quotes around them, since only numbers and fields come after it."""


class Other(Text):
    """The name of another creature, which is kept as text."""

    def suggestions(self, table: Any) -> tuple[str, ...]:
        """Offer the first few, the party's first. Any other can be typed."""
        creatures = sorted((each for each in table.everyone if not each.event), key=lambda each: each.side != "party")
        return tuple(creature.name for creature in creatures[:MOST_NAMES_OFFERED])
