"""What a creature brings to a custom order, and how that moves to and from other systems."""

import re
from collections.abc import Mapping
from typing import Annotated

from attrs import frozen

from pyapp.engine.commands import Kind, Number, ParseError, Trait, Words, quoted, words
from pyapp.engine.core import Feature, Table
from pyapp.engine.rules.common_fields import number_in
from pyapp.engine.state import COUNT, IMPROVED_INITIATIVE, Creature, StatBlock
from pyapp.engine.state.encounter import modifier
from pyapp.engine.text import counted
from pyapp.systems.custom.cards import CardName
from pyapp.systems.custom.recipe import NO_ROLL, By, ScoreDice, recipe_of

MOST_TURNS = 10
MOST_DRAWS = 10
QUARTERS = 4
"""Scores are worked out in quarters, so that they stay whole numbers."""

_DECIMAL = re.compile(r"[+-]?\d{0,9}[.,]\d{1,9}", re.ASCII)


def in_quarters(text: str) -> int:
    return round(float(text) * QUARTERS)


def written(quarters: int) -> str:
    """Write a score, such as `18` or `5.75`."""
    return f"{quarters / QUARTERS:.2f}".rstrip("0").removesuffix(".")


class Quarters(Kind):
    """A number in steps of a quarter, kept as text."""

    def read(self, words: Words, label: str, table: Table) -> str:
        typed = ",".join(words).strip().replace("\N{MINUS SIGN}", "-")
        if not _DECIMAL.fullmatch(typed):
            return str(COUNT.read(words, label, table))
        number = float(typed.replace(",", "."))
        if number * QUARTERS % 1 or abs(number) > COUNT.most:
            limits = f"from {COUNT.least} to {COUNT.most} in quarters, such as 5.75"
            raise ParseError(f"{label} must be {limits}, not {quoted(typed)}.")
        return written(round(number * QUARTERS))


@frozen
class Scoring:
    mod: Annotated[str, Quarters(), "Initiative modifier", "It adds to the roll", Trait.MAIN, Trait.BONUS] = "0"
    tiebreak: Annotated[int, COUNT, "Tie-break", "The higher wins a tie, if the recipe says so"] = 0
    dice: Annotated[str, ScoreDice(), "Initiative dice", "Its own, such as 3d6"] = ""
    draws: Annotated[int, Number(1, MOST_DRAWS), "Draws", "It rolls or draws this often, and keeps the best"] = 1
    turns: Annotated[int, Number(1, MOST_TURNS), "Turns", "In each round"] = 1
    card: Annotated[str, CardName(), "Card", "One that the table drew, for the next deal", Trait.ONE_FIGHT] = ""


def mod_of(creature: Creature) -> int:
    """Give a creature's modifier in quarters."""
    return in_quarters(creature.stats[Scoring].mod)


def dice_of(table: Table, creature: Creature) -> str:
    """Give the dice that a creature rolls, or an empty text."""
    recipe = recipe_of(table)
    dice = recipe.roll if recipe.by is By.SIDE else creature.stats[Scoring].dice or recipe.roll
    return "" if dice == NO_ROLL else dice


def with_mod(dice: str, quarters: int) -> str:
    return f"{dice} {'-' if quarters < 0 else '+'} {written(abs(quarters))}" if quarters else dice


def _from_abilities(fields: Mapping[str, Words]) -> int:
    """Give the part of a bonus that other systems work out by themselves."""
    return modifier(number_in(fields, "dex", 10)) + (
        IMPROVED_INITIATIVE if "improved" in fields.get("feats", ()) else 0
    )


def _bonus(table: Table, creature: Creature) -> int | str:
    whole, quarters = divmod(mod_of(creature), QUARTERS)
    return creature.stats[Scoring].mod if quarters else whole


class ScoringFields(Feature):
    """`mod` is a creature's whole bonus here, so one that comes from another system brings its Dexterity in it."""

    fields = (Scoring,)
    facts = {"bonus": _bonus}

    def describe(self, table: Table, creature: Creature) -> str:
        recipe, own, dice = recipe_of(table), creature.stats[Scoring], dice_of(table, creature)
        turns = f", {counted(own.turns, 'turn')}" if own.turns > 1 else ""
        if recipe.picks:
            return f"is picked{turns}"
        if recipe.by is By.SIDE:
            return f"goes with its side{turns}"
        if not (dice or recipe.deck):
            return f"score {own.mod}{turns}"
        best = f", the best of {own.draws}" if own.draws > 1 else ""
        return f"{own.card or 'a card' if recipe.deck else with_mod(dice, mod_of(creature))}{best}{turns}"

    def import_fields(self, table: Table, block: StatBlock, creature: Creature, fields: dict[str, object]) -> None:
        dexterity, doubted = block.modifiers.dexterity, any(doubt.field == "initiative" for doubt in block.doubts)
        if block.initiative is not None:
            fields["mod"] = block.initiative
        elif doubted or dexterity is None:
            fields["mod"] = None
        else:
            fields["mod"] = dexterity + (IMPROVED_INITIATIVE if block.improved_initiative else 0)
        if block.rolled is not None:
            fields["init"] = block.rolled

    def to_common(self, table: Table, creature: Creature, fields: dict[str, Words]) -> None:
        whole, quarters = divmod(mod_of(creature), QUARTERS)
        printed, is_blank = fields.get("perception") or fields.get("bonus"), fields.pop("mod", None) == ()
        # A bonus that was printed for another system stands, with what went with it, until the GM changes it.
        if printed != words(whole) or quarters:
            fields.pop("bonus", None)
            fields["extra"] = () if is_blank else words(whole - _from_abilities(fields))
            if printed and "perception" in fields:
                fields["perception"] = words(whole)
        if quarters:
            fields["quarters"] = words(quarters)

    def from_common(self, table: Table, creature: Creature, fields: dict[str, Words]) -> None:
        quarters = number_in(fields, "quarters") % QUARTERS
        if printed := fields.get("perception") or fields.get("bonus"):
            fields["mod"] = printed
        elif fields.get("extra") == ():
            fields["mod"] = ()
        elif "extra" in fields or "mod" not in fields:
            # A modifier and an ability score may each be at their limit.
            extra = Number(-9999, 9999).amount(fields.get("extra", ("0",)), "extra").most
            fields["mod"] = (written((extra + _from_abilities(fields)) * QUARTERS + quarters),)
        fields.pop("quarters", None)
