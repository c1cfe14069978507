"""What a creature brings to the clock (U4 to U6)."""

from bisect import bisect_right
from typing import Annotated, Any

from attrs import frozen

from pyapp.engine.commands import Choice, Flag, Number, Trait, Words
from pyapp.engine.core import Table
from pyapp.engine.rules.targets import Name, Names
from pyapp.engine.state.encounter import COUNT, SCORE
from pyapp.systems.clock.state import SPAN

STARTING_DICE = (10, 8, 6, 4)
SURPRISES = ("5", "10")
LEVELS_THAT_RAISE_THE_MODIFIER = (1, 2, 4, 6, 9, 12, 15, 19, 23, 27)


@frozen
class Opponents(Names):
    """Opponents, kept by name. One that is already missed stays a valid name after it has left."""

    def read(self, words: Words, label: str, table: Table) -> tuple[Any, ...]:
        missed = {name for creature in table.everyone for name in creature.stats[Stats].misses}
        names = (word if word in missed else Name().find(word, table).name for word in words if word.strip())
        return tuple(dict.fromkeys(names))


@frozen(cache_hash=True)
class Stats:
    dex: Annotated[int, SCORE, "Dexterity", Trait.MAIN] = 10
    int_: Annotated[int, SCORE, "Intelligence", Trait.MAIN] = 10
    level: Annotated[int, Number(1, 99), "Level", Trait.MAIN] = 1
    order: Annotated[int | None, COUNT, "Initiative Order", "If blank, from the scores and the level", Trait.BONUS] = (
        None
    )
    reductions: Annotated[int, Number(0, 99), "Die reductions", "Each makes the starting die a step smaller"] = 0
    recovery: Annotated[int, SPAN, "Usual recovery", "In segments, when no other time is given"] = 10
    surprise: Annotated[
        str, Choice(SURPRISES), "Surprised by", "Segments added to the starting roll", Trait.ONE_FIGHT
    ] = ""
    misses: Annotated[tuple[str, ...], Opponents(), "Has not noticed", Trait.ONE_FIGHT] = ()
    unaware: Annotated[bool, Flag(), "Unaware", "Surprised, by 5 unless you choose 10", Trait.ONE_FIGHT] = False
    readied: Annotated[bool, Flag(), "Readied", "Comes with an action held or readied", Trait.ONE_FIGHT] = False

    @property
    def initiative_order(self) -> int:
        level_modifier = bisect_right(LEVELS_THAT_RAISE_THE_MODIFIER, self.level)
        return (self.dex + self.int_) // 2 + level_modifier if self.order is None else self.order

    @property
    def die(self) -> int:
        return STARTING_DICE[min(self.reductions, len(STARTING_DICE) - 1)]
