"""The ability scores that initiative can come from."""

from typing import Annotated, NamedTuple

from attrs import frozen

from pyapp.engine.commands import Trait
from pyapp.engine.state.encounter import SCORE, Creature, modifier


@frozen
class Dexterity:
    dex: Annotated[int, SCORE, "Dexterity", Trait.MAIN] = 10


@frozen
class Intelligence:
    int_: Annotated[int, SCORE, "Intelligence", Trait.MAIN] = 10


class Ability(NamedTuple):
    name: str
    score: int

    @property
    def modifier(self) -> int:
        return modifier(self.score)


def dexterity(creature: Creature) -> Ability:
    return Ability("Dex", creature.stats[Dexterity].dex)


def better_first(creature: Creature) -> tuple[Ability, Ability]:
    """Give Dexterity and Intelligence, the better first."""
    dex, intelligence = dexterity(creature), Ability("Int", creature.stats[Intelligence].int_)
    return (intelligence, dex) if intelligence.score > dex.score else (dex, intelligence)
