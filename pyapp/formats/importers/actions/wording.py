"""These are the patterns that the readers of all games share. Every repeat is bounded, so that none can run away."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from pyapp.formats.importers.numbers import MINUS_SIGNS

Fields: TypeAlias = dict[str, Any]
"""These are some of an action's fields, by name."""

MOST_ENTRIES = 150
LONGEST_ENTRY = 3000

_MODIFIER = r"(?: ?[+-] ?\d{1,3}(?![\dd]))"
ROLL = rf"(?<![\d.,])[1-9]\d?d[1-9]\d{{0,2}}(?!\d){_MODIFIER}?+(?! ?[+×] ?[\d(@?])"
DICE = rf"(?:{ROLL}|(?<![\d.,])\d{{1,3}}(?![\dd]){_MODIFIER}?+(?! ?[+×] ?[\d(@?]))"
"""Dice that go on, as `1d6 + 2 + PB` does, are not matched in part."""
BONUS = r"[+-] ?\d{1,2}(?![\dd])"
SMALL_WORDS = "of|the|and|or|in|to|a|an|with|from|for|on|at|by|into|without"
TITLE = rf"[A-ZÀ-Þ][\w'/-]{{0,30}}+(?: (?:(?:{SMALL_WORDS}) ){{0,2}}[A-ZÀ-Þ][\w'/-]{{0,30}}+){{0,5}}"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3} | {word: n for n, word in enumerate(_NUMBERS, 1)}

_ROUNDS = {"round": 1, "minute": 10, "hour": 600}
_MOST_ROUNDS = 9999
_TYPESETTING = {**MINUS_SIGNS, **str.maketrans({"’": "'", "\xa0": " ", "\r": None, "*": None, "_": None})}
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?= |$)|(?<=\bft)\.(?= [A-Z]|$)")


def tidied(text: str) -> str:
    """Remove emphasis and empty lines, and write dashes and apostrophes in one way."""
    for odd, plain in _TYPESETTING.items():
        if chr(odd) in text:
            text = text.replace(chr(odd), str(plain or ""))
    text = text if text.isascii() else re.sub(r"[^\D0-9]", "?", text)  # Dice are written in ASCII digits.
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def flat(text: str) -> str:
    return " ".join(text.split())


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(text)]


def part(dice: str, kind: str | None) -> str:
    """Spell one part of some damage, such as `2d6+3:fire`."""
    dice = dice.replace(" ", "")
    return f"{dice}:{kind.lower()}" if kind else dice


def number(text: str) -> int:
    return COUNTS.get(text.lower()) or int(text.replace(" ", ""))


def titled(name: str) -> str:
    words = name.split()
    small = SMALL_WORDS.split("|")
    return " ".join(word if place and word in small else word[0].upper() + word[1:] for place, word in enumerate(words))


def any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(words)})"


def listed(text: str, separators: str = "[,;]") -> list[str]:
    """Part a list at the separators that stand outside brackets."""
    items, depth, start = [], 0, 0
    for mark in re.finditer(rf"[()]|{separators}", text):
        if mark[0] in "()":
            depth = max(depth + (1 if mark[0] == "(" else -1), 0)
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip()]


def duration(text: str) -> Fields:
    """Read how long a condition lasts from the words after it."""
    edge = re.search(r"until the (start|beginning|end) of (its|their|(?:the |that )?[\w' -]{1,40}?'s?) next turn", text)
    if edge:
        is_target = re.fullmatch(r"its|their|(?:the|that) (?:target|creature|victim)'s", edge[2])
        return {"until": f"{'end' if edge[1] == 'end' else 'start'}:{'target' if is_target else 'self'}"}
    span = re.search(r"\bfor ([1-9]\d{0,2}|one|an?) (round|minute|hour)", text)
    rounds = number(span[1]) * _ROUNDS[span[2]] if span else 0
    return {"rounds": rounds} if 0 < rounds <= _MOST_ROUNDS else {}


def three_saves(text: str) -> dict[str, int]:
    """Read the Fortitude, Reflex and Will saves of Pathfinder and 3.5."""
    names = {"fort": "Fort(?:itude)?", "ref": "Ref(?:lex)?", "will": "Will"}
    found = {
        short: re.search(rf"\b{name}(?::?\s?(?=[+-])|:? (?=\d\d?$))([+-]? ?\d\d?)(?![\dd])", text, re.MULTILINE)
        for short, name in names.items()
    }
    return {short: number(match[1]) for short, match in found.items() if match}
