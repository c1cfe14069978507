"""A number as a GM types it: `7`, `-2` or `2d6+3`."""

import re

from attrs import frozen

from pyapp.engine.commands.refusals import ParseError, quoted

MOST_DICE = 1000
MOST_SIDES = 1000
LONGEST = 100

_TERM = r"(?:\d{0,9}d\d{1,9}|\d{1,9})"
_AMOUNT = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", re.ASCII)
_TERMS = re.compile(r"([+-]?)(?:(\d*)d(\d+)|(\d+))")
_AS_TYPED = str.maketrans("\N{MINUS SIGN}\N{EN DASH}D", "--d")


@frozen
class Handful:
    """The `2d6` of an amount."""

    dice: int
    sides: int
    sign: int


@frozen
class Amount:
    text: str
    handfuls: tuple[Handful, ...]
    plus: int

    @property
    def most(self) -> int:
        return self.plus + sum(h.dice * h.sides if h.sign > 0 else -h.dice for h in self.handfuls)


def read_amount(typed: str) -> Amount:
    if len(typed) > LONGEST:
        raise ParseError(f"{quoted(typed)} is too long for a number: at most {LONGEST} characters.")
    # Only spaces beside a sign go: "1 2" is not 12.
    text = re.sub(r" *([+-]) *", r"\1", typed.translate(_AS_TYPED).strip())
    # A sheet that adds a negative modifier writes `1d4 + -1`.
    text = re.sub(r"(?<=\d)([+-])([+-])", lambda signs: "+" if signs[1] == signs[2] else "-", text)
    if not _AMOUNT.fullmatch(text):
        raise ParseError(f"{quoted(typed)} is not a whole number, nor dice such as 2d6+3.")
    handfuls, plus = [], 0
    for sign, dice, sides, number in _TERMS.findall(text):
        if number:
            plus += int(sign + number)
        else:
            handfuls.append(Handful(int(dice or 1), int(sides), int(sign + "1")))
    if sum(h.dice for h in handfuls) > MOST_DICE:
        raise ParseError(f"{quoted(typed)} is too many dice: at most {MOST_DICE:,}.")
    if not all(h.dice and 1 <= h.sides <= MOST_SIDES for h in handfuls):
        raise ParseError(f"{quoted(typed)} needs at least one die, of 1 to {MOST_SIDES:,} sides.")
    return Amount(text, tuple(handfuls), plus)
