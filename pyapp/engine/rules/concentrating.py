"""The command that settles a concentration check. A system (S9) and a game (P2) may both call for such checks."""

from abc import ABC, abstractmethod
from typing import Annotated

from pyapp.engine.commands import ForPlayers, Offer, Refusal, Style, Verb, When, command, verb
from pyapp.engine.core import Feature, Table
from pyapp.engine.rules.targets import Who
from pyapp.engine.state import COUNT, Creature

Total = Annotated[int | None, COUNT, "Total", "Left blank, it is rolled"]


@verb(when=When.ALWAYS, players=ForPlayers("Concentration check"))
def concentrate(table: Table, who: Who, total: Total = None) -> None:
    """Settle a creature's oldest open concentration check, with a called total or a roll."""
    features = table.rules.features_of(ConcentrationChecks)
    waiting = next((feature for feature in features if feature.oldest_dc(table, who)), None)
    if waiting is None:
        raise features[0].none_open(who)
    waiting.settle_oldest(table, who, total)


def _oldest_dc(table: Table, who: Creature) -> str:
    found = (feature.oldest_dc(table, who) for feature in table.rules.features_of(ConcentrationChecks))
    return next((f"DC {dc}" for dc in found if dc), "none")


def check_offers(who: Creature, label: str, bonus: int) -> tuple[Offer, ...]:
    settle = command("concentrate", who=who)
    return Offer(label, settle, ("total",), Style.INLINE), Offer(f"Roll {bonus:+}", settle, public_label="Roll for me")


class ConcentrationChecks(Feature, ABC):
    """A feature that calls for concentration checks."""

    verbs: tuple[Verb, ...] = (concentrate,)
    facts = {"check": _oldest_dc}

    @abstractmethod
    def oldest_dc(self, table: Table, who: Creature) -> int | None:
        """Give the DC of the oldest check that the creature owes, if it owes any."""

    @abstractmethod
    def settle_oldest(self, table: Table, who: Creature, total: int | None) -> None: ...

    @abstractmethod
    def none_open(self, who: Creature) -> Refusal: ...
