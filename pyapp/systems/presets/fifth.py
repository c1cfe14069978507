"""`5e2014` and `5e2024`: the initiative of the fifth edition."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from attrs import frozen

from pyapp.engine.commands import Flag, Refusal
from pyapp.engine.core import Lean, Leaning, Stat, System
from pyapp.engine.state import Creature
from pyapp.systems.features import DEXTERITY_CHECK, Awareness, HigherBonus, Reactions, Ready, is_unaware
from pyapp.systems.features.followers import Followers
from pyapp.systems.turns import EffectPoints, Opening, Ties, TurnFeature, TurnOrder, Turns


@frozen
class TwoDice:
    advantage: Annotated[bool, Flag(), "Advantage", "On initiative"] = False
    disadvantage: Annotated[bool, Flag(), "Disadvantage", "On initiative"] = False


@frozen
class Advantage(TurnFeature):
    """A creature may roll two d20 for initiative. Advantage and disadvantage cancel (P2)."""

    against_the_unaware: bool = False

    fields = (TwoDice,)

    def leanings(self, table: Turns, creature: Creature, stat: Stat) -> Iterator[Leaning]:
        dice = creature.stats[TwoDice]
        if stat is Stat.INITIATIVE and dice.advantage:
            yield Leaning(Lean.ADVANTAGE, "your word")
        if stat is Stat.INITIATIVE and (dice.disadvantage or (self.against_the_unaware and is_unaware(creature))):
            yield Leaning(Lean.DISADVANTAGE, "your word" if dice.disadvantage else "surprised")


@frozen
class Surprised:
    surprised: frozenset[int] = frozenset()
    """These creatures will lose their first turn."""


def _is_surprised(table: Turns, creature: Creature) -> bool:
    return creature.id in table.state(Surprised).surprised and is_unaware(creature)


class LostFirstTurn(TurnFeature):
    """An unaware creature loses its first turn, and has no reaction until that has passed."""

    state = Surprised

    def on_entered(self, table: Turns, creatures: Sequence[Creature], *, at_start: bool) -> None:
        unaware = {each.id for each in creatures if is_unaware(each)}
        table.change_state(Surprised, surprised=table.state(Surprised).surprised | unaware)

    def opening(self, table: Turns, creature: Creature) -> Opening:
        return Opening.SKIPPED if _is_surprised(table, creature) else Opening.FULL

    def on_turn_began(self, table: Turns, creature: Creature) -> None:
        table.change_state(Surprised, surprised=table.state(Surprised).surprised - {creature.id})

    def guard_reaction(self, table: Turns, creature: Creature) -> None:
        if _is_surprised(table, creature):
            raise Refusal(f"{creature} is surprised, and has no reaction until its first turn has passed.")

    def guard_legendary_action(self, table: Turns, creature: Creature) -> None:
        if _is_surprised(table, creature):
            raise Refusal(f"{creature} is surprised, and takes no legendary action before its turn.", "A7")

    def badges(self, table: Turns) -> Iterator[tuple[int, str]]:
        return ((who, "surprised") for who in table.state(Surprised).surprised)


_BOTH = (
    DEXTERITY_CHECK, Ties("P1"), HigherBonus(), Awareness(),
    Ready(as_reaction=True), Reactions(one_between_turns=True), EffectPoints(), Followers(),
)  # fmt: skip
FIFTH_2014 = System(TurnOrder(), features=(*_BOTH, Advantage(), LostFirstTurn()), game="5e2014")
FIFTH_2024 = System(TurnOrder(), features=(*_BOTH, Advantage(against_the_unaware=True)), game="5e2024")
