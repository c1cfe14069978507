"""What a creature brings to the clock (U4 to U6)."""

from bisect import bisect_right
from typing import Annotated, Any

from attrs import frozen

from pyapp.engine.commands.command import Words
from pyapp.engine.commands.kinds import Choice, Flag, Names, Number
from pyapp.engine.core.table import AnyTable
from pyapp.engine.state.encounter import COUNT, SCORE
from pyapp.systems.clock.state import SPAN

STARTING_DICE = (10, 8, 6, 4)
SURPRISES = ("5", "10")
LEVELS_THAT_RAISE_THE_MODIFIER = (1, 2, 4, 6, 9, 12, 15, 19, 23, 27)


@frozen
class Opponents(Names):
    """Kept by name. One that is already missed stays a valid name after it has left."""

    def read(self, words: Words, label: str, table: AnyTable) -> tuple[Any, ...]:
        missed = {name for creature in table.everyone for name in creature.stats.misses}
        names = (word if word in missed else self._find(word, table).name for word in words if word.strip())
        return tuple(dict.fromkeys(names))


@frozen(cache_hash=True)
class Stats:
    dex: Annotated[int, SCORE, "Dexterity"] = 10
    int_: Annotated[int, SCORE, "Intelligence"] = 10
    level: Annotated[int, Number(1, 99), "Level"] = 1
    order: Annotated[int | None, COUNT, "Initiative Order", "If blank, from the scores and the level"] = None
    reductions: Annotated[int, Number(0, 99), "Die reductions", "Each makes the starting die a step smaller"] = 0
    recovery: Annotated[int, SPAN, "Usual recovery", "In segments, when no other time is given"] = 10
    surprise: Annotated[str, Choice(SURPRISES), "Surprised by", "Segments added to the starting roll"] = ""
    misses: Annotated[tuple[str, ...], Opponents(), "Has not noticed"] = ()
    unaware: Annotated[bool, Flag(), "Unaware", "Surprised, by 5 unless you choose 10"] = False
    readied: Annotated[bool, Flag(), "Readied", "Comes with an action held or readied"] = False

    @property
    def initiative_order(self) -> int:
        level_modifier = bisect_right(LEVELS_THAT_RAISE_THE_MODIFIER, self.level)
        return (self.dex + self.int_) // 2 + level_modifier if self.order is None else self.order

    @property
    def die(self) -> int:
        return STARTING_DICE[min(self.reductions, len(STARTING_DICE) - 1)]
