"""The fields and the fight state of the two 5e games."""

from collections.abc import Mapping
from typing import Annotated

from attrs import field, frozen

from pyapp.engine.commands.kinds import Flag
from pyapp.engine.core.ruleset import NoOptions
from pyapp.engine.core.table import Table
from pyapp.engine.state.encounter import MODIFIER, Creature
from pyapp.systems.turns.state import Fight, Stats


@frozen
class FifthStats(Stats):
    con_save: Annotated[int, MODIFIER, "Constitution save", "For concentration"] = 0
    advantage: Annotated[bool, Flag(), "Advantage", "On initiative"] = False
    disadvantage: Annotated[bool, Flag(), "Disadvantage", "On initiative"] = False


@frozen
class Save:
    """A Constitution save that is owed."""

    creature: int
    dc: int


@frozen
class DeathSaves:
    successes: int = 0
    failures: int = 0
    rolled_in: int = 0
    """The round of the last one."""

    @property
    def settled(self) -> bool:
        return max(self.successes, self.failures) >= 3


@frozen
class FifthFight(Fight):
    concentration: Mapping[int, int] = field(factory=dict)
    """Who keeps up each effect that needs it."""
    saves: tuple[Save, ...] = ()
    death_saves: Mapping[int, DeathSaves] = field(factory=dict)
    surprised: frozenset[int] = frozenset()
    """Creatures that will lose their first turn."""


Adventurer = Creature[FifthStats]
Fifth = Table[FifthStats, FifthFight, NoOptions]
