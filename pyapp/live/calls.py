"""A call is a roll that the table waits for from one player: an open check, or a line of the GM's dice dialog."""

from collections.abc import Mapping
from typing import Protocol

from attrs import evolve

from pyapp.engine.combat import checks
from pyapp.engine.commands import Card, Choice, Command, Number, Offer, Param, Style, command
from pyapp.engine.core import Table
from pyapp.engine.state import COUNT, Creature, Roll, Rolled
from pyapp.engine.state.results import Result


def _answers(label: str, settling: Command, asked: Param, instead: str = "Roll for me") -> tuple[Offer, Offer]:
    return Offer(label, settling, (asked,), Style.INLINE), Offer(instead, settling)


TOTAL = Param("result", COUNT, "Total")


class AwaitedSaves(Protocol):
    """A room reads this of the GM's dice dialog. The mappings go by the roll's key."""

    @property
    def asked(self) -> tuple[Rolled, ...]: ...

    @property
    def saves(self) -> Mapping[str, Result]: ...

    @property
    def answers(self) -> Mapping[str, int | None]:
        """Give the totals that phones have sent. None leaves the roll to the page."""


def _lines(awaited: AwaitedSaves, who: Creature, table: Table) -> list[Rolled]:
    """Give the lines that a creature's phone can answer: its saves, and its rolls and cards for a custom order."""
    saves = [each for each in awaited.asked if each.key in awaited.saves and each.roll.who == who.id]
    return saves or [each for each in awaited.asked if each.roll.label and _may_roll(who, each.roll, table)]


def _may_roll(who: Creature, roll: Roll, table: Table) -> bool:
    """Tell whether a roll for a custom order is a creature's own. Any member of a side may roll for it (R2)."""
    from pyapp.systems.custom.recipe import By, recipe_of

    roller = table.find(roll.who)
    return roller is not None and (roller.id == who.id or (roller.side is who.side and recipe_of(table).by is By.SIDE))


def open_line(awaited: AwaitedSaves, who: Creature, table: Table) -> Rolled | None:
    """Give the first line that a creature's player has yet to answer."""
    return next((each for each in _lines(awaited, who, table) if each.key not in awaited.answers), None)


def asked_for(roll: Roll) -> Param:
    """Give the box in which a player answers a line."""
    if roll.deck:
        from pyapp.systems.custom.cards import numbered

        return Param(TOTAL.key, Choice(tuple(numbered(roll.deck)), numbered(roll.deck)), "Card")
    return (
        Param(TOTAL.key, Number(1, roll.sides), f"Face of the d{roll.sides}")
        if roll.label and roll.bonus is None
        else TOTAL
    )


def offers_for(roll: Roll) -> tuple[Offer, Offer]:
    """Give the ways to answer a line. They take the form of a check, but go to the dialog and are never played."""
    instead = "Draw for me" if roll.deck else "Roll for me"
    return _answers(roll.purpose if roll.label else "Save", command("check"), asked_for(roll), instead)


def last_sent(awaited: AwaitedSaves, who: Creature, table: Table) -> str:
    """Tell a player what the dialog last had from them, if anything."""
    line = next((each for each in reversed(_lines(awaited, who, table)) if each.key in awaited.answers), None)
    if line is None:
        return ""
    if (sent := awaited.answers[line.key]) is None:
        return f"The GM's page {'draws' if line.roll.deck else 'rolls'} for you."
    return f"The GM has your {'card' if line.roll.deck else sent}."


def oldest_check(public: Table, whole: Table, who: Creature) -> Card | None:
    """Give the card of the first check that a player may know of. `whole` is the table with its secret effects."""
    cards = [card for feature in public.features for card in feature.open_checks(public) if card.who == who.id]
    # A card for `check` is there only while no concentration check is older.
    card = next((card for card in cards if card.offers[0].command.verb == "check"), None)
    if card is None:
        return next(iter(cards), None)
    check, question = checks.owed(public, who)[0]
    settling = command("check", who=who)
    if public.encounter is not whole.encounter:
        # An older check may be secret, and the answer must not settle that one.
        settling = command("check", who=who, which=[each for each, _ in checks.owed(whole, who)].index(check) + 1)
    face = Param(TOTAL.key, Number(1, question.sides), f"Face of the d{question.sides}")
    offers = _answers("Check", settling, face if question.test.by_face else TOTAL)
    return evolve(card, title=question.name[0].upper() + question.name[1:], offers=offers)
