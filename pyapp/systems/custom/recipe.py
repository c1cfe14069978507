"""A recipe is the set of options that defines a turn order. Not all of them go together."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from attrs import frozen

from pyapp.engine.commands import (
    Choice,
    Flag,
    Kind,
    Number,
    ParseError,
    Refusal,
    When,
    Words,
    quoted,
    read_amount,
    require,
    verb,
)
from pyapp.engine.commands.kinds import items_in
from pyapp.engine.commands.refusals import with_advice
from pyapp.engine.core import Feature, Table
from pyapp.engine.rules.roster import read_into
from pyapp.engine.state import COUNT, Records
from pyapp.engine.text import Phrase
from pyapp.systems.recipes import RECIPES

CHOSEN = Phrase("recipe-chosen", "The recipe is now {name}.")

MOST_DICE = 20
NO_ROLL, CARDS, TEN = "none", "cards", "ten"
DECKS = {CARDS: 54, TEN: 10}


class By(StrEnum):
    CREATURE = "creature"
    SIDE = "side"


class First(StrEnum):
    HIGH = "high"
    LOW = "low"


class Next(StrEnum):
    """How it is settled who is next."""

    SCORE = "score"
    AROUND = "around"
    PICK = "pick"
    ALTERNATE = "alternate"


class Opens(StrEnum):
    PARTY = "party"
    FOES = "foes"
    OTHER = "other"


class Tie(StrEnum):
    """One step in settling a tie (R3)."""

    TIEBREAK = "tiebreak"
    BONUS = "bonus"
    PARTY = "party"
    FOES = "foes"
    ROLLOFF = "rolloff"


@frozen
class ScoreDice(Kind):
    """The dice that give a score, kept as text, or one of the words that stand in for them."""

    others: tuple[str, ...] = ()

    def read(self, words: Words, label: str, table: object) -> str:
        typed = ",".join(words).strip()
        if typed.casefold() in self.others:
            return typed.casefold()
        if self.others and not re.search(r"\d", typed):
            raise with_advice(f"{label} cannot be {quoted(typed)}.", typed, ("1d20", *self.others))
        try:
            amount = read_amount(typed)
        except ParseError:
            raise ParseError(f"{label}: {quoted(typed)} is not dice, such as 1d20 or 2d6+1.") from None
        if not amount.handfuls:
            raise ParseError(f"{label}: {quoted(typed)} has no dice. A fixed number belongs in the modifier.")
        if sum(each.dice for each in amount.handfuls) > MOST_DICE:
            raise ParseError(f"{label}: {quoted(typed)} is too many dice. The most is {MOST_DICE}.")
        if abs(amount.plus) + sum(each.dice * each.sides for each in amount.handfuls) > COUNT.most:
            raise ParseError(f"{label}: {quoted(typed)} is too large. Its parts may add up to {COUNT.most}.")
        return amount.text

    def suggestions(self, table: object) -> tuple[str, ...]:
        return ("1d20", "1d10", "2d6", *self.others)


class TieSteps(Kind):
    """The steps that settle a tie, in the order typed."""

    def read(self, words: Words, label: str, table: object) -> tuple[Tie, ...]:
        steps = dict.fromkeys(Choice(tuple(Tie)).read((item,), label, table) for item in items_in(words))
        return tuple(steps) or (Tie.BONUS,)

    def suggestions(self, table: object) -> tuple[str, ...]:
        return tuple(Tie)


@frozen
class Loss(Number):
    """What a score loses between passes. `none` means that there is only one pass."""

    def read(self, words: Words, label: str, table: object) -> int | None:  # type: ignore[override]
        if ",".join(words).strip().casefold() == NO_ROLL:
            return None
        if self.amount(words, label).handfuls:
            raise ParseError(f"{label} is a number or none, not dice.")
        return super().read(words, label, table)


@frozen
class Recipe:
    roll: Annotated[str, ScoreDice((NO_ROLL, CARDS, TEN)), "Roll", "Any dice, or none, cards or ten"] = "1d20"
    by: Annotated[By, Choice(tuple(By)), "Who rolls", "Each creature, or each side"] = By.CREATURE
    first: Annotated[First, Choice(tuple(First)), "First", "Whether a high or a low score goes first"] = First.HIGH
    reroll: Annotated[bool, Flag(), "Reroll", "Everyone rolls anew in each round"] = False
    order: Annotated[Next, Choice(tuple(Next)), "Order", "How it is settled who is next"] = Next.SCORE
    opens: Annotated[Opens, Choice(tuple(Opens)), "Opens", "Who opens a round when sides alternate"] = Opens.PARTY
    passes: Annotated[int | None, Loss(1, COUNT.most), "Passes", "What a score loses between passes"] = None
    ties: Annotated[tuple[Tie, ...], TieSteps(), "Ties", "The steps that settle a tie, in turn"] = (Tie.BONUS,)
    holding: Annotated[bool, Flag(), "Holding", "Creatures can delay and ready"] = False
    seconds: Annotated[int, Number(1, 3600), "Seconds", "The length of a round"] = 6

    @property
    def picks(self) -> bool:
        return self.order in (Next.PICK, Next.ALTERNATE)

    @property
    def deck(self) -> int:
        """Give the number of cards that are dealt from, or 0."""
        return DECKS.get(self.roll, 0)

    @property
    def by_number(self) -> bool:
        """Tell whether turns go by scores that are numbers."""
        return self.order is Next.SCORE and not self.deck

    @property
    def changes(self) -> bool:
        """Tell whether the order can change between rounds (R12)."""
        return self.reroll or self.picks or bool(self.deck)

    def faults(self) -> Iterator[Refusal]:
        """Give the reason against each pairing that is impossible."""
        by_score = self.order is Next.SCORE
        if self.deck and not by_score:
            yield Refusal("Cards say who is next, so they need order=score.", "R8")
        if self.by is By.SIDE and (self.deck or self.roll == NO_ROLL):
            yield Refusal("A side has only its roll for a score, so by=side needs dice.", "R2")
        if self.by is By.SIDE and not by_score:
            yield Refusal("Sides go by their scores, so by=side needs order=score.", "R2")
        if self.passes and not (self.by_number and self.first is First.HIGH):
            yield Refusal("Passes count a score down, so they need order=score, first=high and no cards.", "R10")
        if self.holding and self.changes:
            yield Refusal("Holding needs an order that lasts between rounds: no rerolls, cards or picking.", "R12")


def recipe_of(table: Table) -> Recipe:
    return table.options[Recipe]


def ready_made(table: Table, name: str) -> Recipe:
    fields = {key: (value,) for key, value in RECIPES[name].options.items()}
    return read_into(table, Records(), (Recipe,), fields)[Recipe]


def _require_unstarted(table: Table) -> None:
    if table.started:
        raise Refusal("The turn order is defined before the start. Undo back to there to change it.")


@verb("recipe", when=When.ALWAYS)
def choose(table: Table, name: Annotated[str, Choice(tuple(RECIPES)), "Recipe", "A ready-made turn order"]) -> None:
    """Set all the options of the turn order at once. Each can then be changed."""
    _require_unstarted(table)
    table.change(options=Records.of(ready_made(table, name)))
    table.say(CHOSEN(name))


class Recipes(Feature):
    """The options are set before the start, one at a time or all at once."""

    verbs = (choose,)
    options = Recipe

    def on_options_set(self, table: Table) -> None:
        _require_unstarted(table)

    def validate(self, table: Table) -> None:
        require(not (table.started and any(recipe_of(table).faults())), "its recipe is impossible")
