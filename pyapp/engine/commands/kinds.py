"""The kinds of value that a field or an argument can hold. Each reads its own from what was typed."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from pyapp.engine.commands.amounts import Amount, read_amount
from pyapp.engine.commands.command import Words
from pyapp.engine.commands.refusals import ParseError, Refusal, pick, quoted, unknown
from pyapp.engine.text.prose import listed

if TYPE_CHECKING:
    from pyapp.engine.core.table import AnyTable
    from pyapp.engine.state.encounter import AnyCreature


class Kind(ABC):
    @abstractmethod
    def read(self, words: Words, label: str, table: "AnyTable") -> Any:
        """The value, or a refusal that names the field by its label."""

    def suggestions(self, table: "AnyTable") -> tuple[str, ...]:
        """Words to complete, or to choose from in a form."""
        return ()


def _items(words: Words) -> list[str]:
    """A form gives a list as one text, parted by commas or spaces."""
    return re.findall(r"[^,;\s]+", " ".join(words))


@frozen
class Number(Kind):
    """A whole number. Dice are rolled on the spot."""

    least: int
    most: int

    def read(self, words: Words, label: str, table: "AnyTable") -> int:
        return max(self.least, table.total(self.amount(words, label), label))

    def amount(self, words: Words, label: str) -> Amount:
        try:
            amount = read_amount(",".join(words))
        except ParseError as error:
            raise ParseError(f"{label}: {error}") from None
        if not self.least <= amount.most <= self.most:
            nearest = min(max(amount.most, self.least), self.most)
            raise ParseError(
                f"{label} must be from {self.least} to {self.most}, not {amount.text}. The nearest is {nearest}."
            )
        return amount


@frozen
class Unrolled(Number):
    """A number or dice, kept as text to be rolled each time that it is needed."""

    def read(self, words: Words, label: str, table: "AnyTable") -> Any:
        return self.amount(words, label).text


@frozen
class Copies(Number):
    """`x3`."""

    def read(self, words: Words, label: str, table: "AnyTable") -> int:
        return super().read((",".join(words).strip().lstrip("xX×"),), label, table)


@frozen
class NumberOr(Number):
    """A number, or one of some words."""

    options: tuple[str, ...]

    def read(self, words: Words, label: str, table: "AnyTable") -> Any:
        if re.search(r"\d", words[0]):
            return super().read(words, label, table)
        return Choice(self.options).read(words, label, table)

    def suggestions(self, table: "AnyTable") -> tuple[str, ...]:
        return self.options


@frozen
class Numbers(Kind):
    each: Number
    most: int = 20

    def read(self, words: Words, label: str, table: "AnyTable") -> tuple[int, ...]:
        items = _items(words)
        if len(items) > self.most:
            raise ParseError(f"{label} takes at most {self.most} numbers, not {len(items)}.")
        return tuple(self.each.read((item,), label, table) for item in items)


@frozen
class Choice(Kind):
    """One of some words: the members of a `StrEnum`, or plain strings. `captions` are what a form calls them."""

    options: tuple[str, ...]
    captions: Mapping[str, str] | None = field(default=None, hash=False)

    def read(self, words: Words, label: str, table: "AnyTable") -> Any:
        typed = ",".join(words).strip()
        for option in self.options:
            if option.casefold() == typed.casefold():
                return option
        raise unknown(label.lower(), typed, self.options)

    def suggestions(self, table: "AnyTable") -> tuple[str, ...]:
        return self.options


@frozen
class Choices(Choice):
    """Any of some words, in the order of the options."""

    def read(self, words: Words, label: str, table: "AnyTable") -> tuple[str, ...]:
        chosen = {Choice.read(self, (item,), label, table) for item in _items(words)}
        return tuple(option for option in self.options if option in chosen)


@frozen
class Flag(Kind):
    def read(self, words: Words, label: str, table: "AnyTable") -> bool:
        typed = ",".join(words).strip()
        if typed.casefold() not in ("yes", "no"):
            raise ParseError(f"{label} is yes or no, not {quoted(typed)}.")
        return typed.casefold() == "yes"

    def suggestions(self, table: "AnyTable") -> tuple[str, ...]:
        return ("yes", "no")


@frozen
class Text(Kind):
    """Any text. `examples` are offered, and do not bind."""

    longest: int = 100
    examples: tuple[str, ...] = ()
    lines: bool = False

    def read(self, words: Words, label: str, table: "AnyTable") -> str:
        text = ",".join(words)
        text = text.strip() if self.lines else " ".join(text.split())
        if len(text) > self.longest:
            raise ParseError(f"{label} is too long: {len(text):,} characters, and the most is {self.longest:,}.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") and not letter.isspace() for letter in text):
            raise ParseError(f"{label} holds a control character.")
        return text

    def suggestions(self, table: "AnyTable") -> tuple[str, ...]:
        return self.examples


@frozen
class Condition(Text):
    """The label of an effect: any text, with the game's own conditions offered."""

    def suggestions(self, table: "AnyTable") -> tuple[str, ...]:
        return table.system.conditions


@frozen
class Name(Kind):
    """A creature. `events` admits events too, and `present` turns away one that has yet to arrive."""

    events: bool = False
    present: bool = False

    def read(self, words: Words, label: str, table: "AnyTable") -> Any:
        whole = ",".join(words)
        if len(words) > 1 and table.named(whole) is None:
            raise ParseError(f"Name one creature here, not {listed(map(quoted, words), most=4)}.")
        return self._find(whole, table)

    def _find(self, typed: str, table: "AnyTable") -> "AnyCreature":
        creature = table.named(typed)
        if creature is None:
            names = {each.name: each for each in table.everyone}
            creature = names[pick("creature named", typed, names)]
        if creature.event and not self.events:
            raise Refusal(f"{creature} is an event, not a creature.", "P3")
        if self.present and not table.is_present(creature):
            raise Refusal(f"{creature} does not arrive until round {creature.arrives}.", "G6")
        return creature

    def suggestions(self, table: "AnyTable") -> tuple[str, ...]:
        return tuple(
            creature.name
            for creature in table.everyone
            if (self.events or not creature.event) and (not self.present or table.is_present(creature))
        )


@frozen
class Names(Name):
    def read(self, words: Words, label: str, table: "AnyTable") -> tuple["AnyCreature", ...]:
        found = (self._find(word, table) for word in words if word.strip())
        return tuple({creature.id: creature for creature in found}.values())


@frozen
class TurnEdge(Kind):
    """`start:NAME` or `end:NAME`."""

    def read(self, words: Words, label: str, table: "AnyTable") -> tuple[str, "AnyCreature"]:
        edge, _, name = ",".join(words).partition(":")
        if edge.casefold() not in ("start", "end") or not name:
            raise ParseError(f"{label} is start:NAME or end:NAME, not {quoted(','.join(words))}.")
        return edge.casefold(), Name(events=True).read((name,), label, table)

    def suggestions(self, table: "AnyTable") -> tuple[str, ...]:
        return tuple(f"{edge}:{creature}" for creature in table.everyone for edge in ("start", "end"))
