"""A call is a roll that the table waits for from one player: an open check, or a save in the GM's dice dialog."""

from collections.abc import Mapping
from typing import Protocol

from attrs import evolve

from pyapp.engine.combat import checks
from pyapp.engine.commands import Card, Command, Number, Offer, Param, Style, command
from pyapp.engine.core import Table
from pyapp.engine.state import COUNT, Creature
from pyapp.engine.state.results import Result


def _answers(label: str, settling: Command, asked: Param) -> tuple[Offer, Offer]:
    return Offer(label, settling, (asked,), Style.INLINE), Offer("Roll for me", settling)


TOTAL = Param("result", COUNT, "Total")
SAVE_OFFERS = _answers("Save", command("check"), TOTAL)
"""A save takes the form of a check, but its answer goes to the dice dialog and is never played as a command."""


class AwaitedSaves(Protocol):
    """A room reads this of the GM's dice dialog. Both mappings go by the roll's key."""

    @property
    def saves(self) -> Mapping[str, Result]: ...

    @property
    def answers(self) -> Mapping[str, int | None]:
        """Give the totals that phones have sent. None leaves the roll to the page."""


def open_save(awaited: AwaitedSaves, who: Creature) -> str | None:
    """Give the key of the first save that a creature's player has yet to answer."""
    return next((key for key, save in awaited.saves.items() if save.who == who.id and key not in awaited.answers), None)


def sent_by(awaited: AwaitedSaves, who: Creature) -> list[int | None]:
    return [
        awaited.answers[key] for key, save in awaited.saves.items() if save.who == who.id and key in awaited.answers
    ]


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
