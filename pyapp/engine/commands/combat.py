"""The kinds of value that attacks, saves and defences hold. Each is kept as the text that a GM would type."""

import re
from typing import Any, NamedTuple

from attrs import frozen

from pyapp.engine.commands.base import Words
from pyapp.engine.commands.kinds import Kind, Number, Text
from pyapp.engine.commands.refusals import ParseError, quoted, unknown

MOST_PARTS = 10
MOST_ENTRIES = 40

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SAVES = {**{ability: ability for ability in ABILITIES}, "fort": "con", "ref": "dex", "will": "wis"}
"""This gives the ability by which each save goes."""
PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL, "acid", "cold", "electricity", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant",
    "sonic", "thunder",
)  # fmt: skip

_IN_FULL = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma", "fortitude", "reflex")
_WORD = r"[^\W\d_][\w'-]*(?: [^\W\d_][\w'-]*){0,3}"
_PART = re.compile(rf"((?:[\dd+\-−– ])*\d)(?:[: ]+({_WORD}))?")
_DEFENCE = re.compile(rf"({_WORD})(?:[: ]+(\d{{1,4}}))?((?: ?/ ?{_WORD})*)")
_SAVE = re.compile(r"([a-z]+)[: ]*(?:dc ?)?([-+−]?\d+)")


def _entries(words: Words, label: str, most: int = MOST_ENTRIES) -> list[str]:
    """Part a list at its commas, since a form gives it as one text."""
    entries = [" ".join(each.casefold().split()) for each in re.split("[,;]", ",".join(words)) if each.strip()]
    if len(entries) > most:
        raise ParseError(f"{label} takes at most {most} entries, not {len(entries):,}.")
    return [Text().read((entry,), label, None) for entry in entries]


def split_pair(text: str) -> tuple[str, int]:
    """Split a save such as `dex:15`, or a cost such as `legendary actions:2`."""
    name, _, number = text.rpartition(":")
    return name, int(number)


@frozen
class Save(Kind):
    """A save and a number, such as `dex:15`."""

    number: Number

    def read(self, words: Words, label: str, table: Any) -> Any:
        typed = " ".join(" ".join(words).casefold().split())
        if not (found := _SAVE.fullmatch(typed)):
            raise ParseError(f"{label} is a save and a number, such as dex:15, not {quoted(typed)}.")
        name = next((short for short in SAVES if found[1] in _IN_FULL and found[1].startswith(short)), found[1])
        if name not in SAVES:
            raise unknown("save called", found[1], SAVES)
        return f"{name}:{self.number.amount((found[2],), label).plus}"


@frozen
class Saves(Save):
    """Several saves with their bonuses, such as `dex:5,con:3`."""

    def read(self, words: Words, label: str, table: Any) -> tuple[str, ...]:
        saves = [Save.read(self, (entry,), label, table) for entry in _entries(words, label)]
        return tuple({SAVES[split_pair(save)[0]]: save for save in saves}.values())


@frozen
class Parts(Kind):
    """Damage in parts, each with an optional type: `2d10+8:piercing,2d6:fire`."""

    def read(self, words: Words, label: str, table: Any) -> tuple[str, ...]:
        parts = []
        for entry in _entries(words, label, MOST_PARTS):
            if not (found := _PART.fullmatch(entry)):
                raise ParseError(f"{label}: {quoted(entry)} is not dice and a type, such as 2d6+3:fire.")
            dice = Number(-99_999, 99_999).amount((found[1],), label).text
            parts.append(f"{dice}:{found[2]}" if found[2] else dice)
        return tuple(parts)


@frozen
class Tags(Kind):
    """A list of words, such as `magic,silver`."""

    examples: tuple[str, ...] = ()

    def read(self, words: Words, label: str, table: Any) -> Any:
        entries = _entries(words, label)
        if odd := next((entry for entry in entries if not re.fullmatch(_WORD, entry)), None):
            raise ParseError(f"{label}: {quoted(odd)} is not a word, such as {self.examples[0]}.")
        return tuple(dict.fromkeys(entries))

    def suggestions(self, table: Any) -> tuple[str, ...]:
        return self.examples


@frozen
class DamageType(Tags):
    examples: tuple[str, ...] = DAMAGE_TYPES

    def read(self, words: Words, label: str, table: Any) -> str:
        types = Tags.read(self, words, label, table)
        if len(types) != 1:
            raise ParseError(f"{label} takes one type of damage, not {quoted(','.join(words))}.")
        return str(types[0])


class Defence(NamedTuple):
    """One resistance, weakness or immunity."""

    against: str
    number: int | None
    unless: tuple[str, ...]
    """Damage with any of these tags gets past it."""

    @staticmethod
    def of(text: str) -> "Defence":
        head, *unless = text.split("/")
        against, _, number = head.partition(":")
        return Defence(against, int(number) if number else None, tuple(unless))


@frozen
class Defences(Kind):
    """A list such as `fire,cold:5,physical:10/silver`."""

    numbered: bool = True

    def read(self, words: Words, label: str, table: Any) -> tuple[str, ...]:
        defences = []
        for entry in _entries(words, label):
            found = _DEFENCE.fullmatch(entry)
            if not found or (found[2] and not self.numbered):
                example = "fire, cold:5 or physical:10/silver" if self.numbered else "poison or physical/magic"
                raise ParseError(f"{label}: {quoted(entry)} is not an entry such as {example}.")
            defences.append(found[1] + (f":{int(found[2])}" if found[2] else "") + re.sub(" ?/ ?", "/", found[3]))
        return tuple(dict.fromkeys(defences))


@frozen
class Cost(Kind):
    """Uses of a counter, such as `legendary actions:2`. With no number it is one."""

    def read(self, words: Words, label: str, table: Any) -> str:
        counter, uses = re.fullmatch(r"(.*?)(?:\s*:\s*(\d+))?", Text(110).read(words, label, table)).groups()  # type: ignore[union-attr]
        if not counter:
            raise ParseError(f"{label} names a counter, as in legendary actions:2.")
        return f"{counter}:{Number(1, 999).amount((uses or '1',), label).plus}"


@frozen
class Blows(Kind):
    """The names of other actions, each as often as it is made."""

    most: int

    def read(self, words: Words, label: str, table: Any) -> tuple[str, ...]:
        names = [Text().read((name,), label, table) for word in words for name in word.split(",") if name.strip()]
        if len(names) > self.most:
            raise ParseError(f"{label} takes at most {self.most} names, not {len(names):,}.")
        return tuple(names)


@frozen
class Until(Kind):
    """The start or the end of someone's next turn: `end:target`, `start:self`, or a creature by its name."""

    def read(self, words: Words, label: str, table: Any) -> str:
        edge, _, whose = Text(110).read(words, label, table).partition(":")
        if edge.casefold() not in ("start", "end") or not whose.strip():
            raise ParseError(f"{label} is start or end, and then self, target or a name, as in end:target.")
        return f"{edge.casefold()}:{whose.strip()}"

    def suggestions(self, table: Any) -> tuple[str, ...]:
        return "end:target", "start:target", "end:self", "start:self"
