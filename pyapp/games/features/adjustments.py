"""Elite and weak creatures of Pathfinder 2 (E3)."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from attrs import evolve, frozen

from pyapp.engine.commands import Choice, Refusal, Words
from pyapp.engine.core import Feature, Stat, Table
from pyapp.engine.state import Creature
from pyapp.engine.state.actions import Action
from pyapp.engine.state.statistics import Rating
from pyapp.engine.text import Term

_CHECKS = {"elite": 2, "weak": -2}
_ADJUSTED = (Stat.AC | Stat.ATTACK | Stat.SAVE | Stat.DC | Stat.INITIATIVE) & ~Stat.DEATH_SAVE
_HIT_POINTS = {"elite": {20: 30, 5: 20, 2: 15, -1: 10}, "weak": {21: -30, 6: -20, 3: -15, 1: -10}}
"""Each change of hit points stands under the lowest starting level that gets it."""


@frozen
class Adjustment:
    adjust: Annotated[str, Choice(tuple(_CHECKS)), "Elite or weak", "Changes its level and its numbers"] = ""


def adjusted_level(creature: Creature) -> int | None:
    """Give the level that a creature counts as. Its `level` stays the one that it started with."""
    level, adjust = creature.stats[Rating].level, creature.stats[Adjustment].adjust
    if level is None or not adjust:
        return level
    return level + (2 if level < 1 else 1) if adjust == "elite" else level - (2 if level == 1 else 1)


def _added_hit_points(creature: Creature) -> int:
    level, bands = creature.stats[Rating].level, _HIT_POINTS.get(creature.stats[Adjustment].adjust, {})
    return next((points for lowest, points in bands.items() if level is not None and level >= lowest), 0)


class Adjustments(Feature):
    """Hit points change once, as the adjustment is made or taken off. The rest is a term of each sum."""

    fields = (Adjustment,)
    facts = {
        "adjust": lambda _, who: who.stats[Adjustment].adjust or "none",
        "level": lambda _, who: adjusted_level(who),
    }

    def amended(self, table: Table, before: Creature, after: Creature, fields: Mapping[str, Words]) -> Creature:
        if (adjust := after.stats[Adjustment].adjust) and after.stats[Rating].level is None:
            raise Refusal(f"{after} needs a level to be {adjust}.", "E3")
        change = _added_hit_points(after) - _added_hit_points(before)
        if not change or after.current_hp is None:
            return after
        most = None if after.max_hp is None else max(after.max_hp + change, 1)
        return evolve(after, max_hp=most, current_hp=after.current_hp and max(after.current_hp + change, 1))

    def as_typed(self, creature: Creature) -> Creature:
        change = _added_hit_points(creature)
        if not change or creature.max_hp is None or creature.current_hp is None:
            return creature
        now = creature.current_hp and max(creature.current_hp - change, 1)
        return evolve(creature, max_hp=max(creature.max_hp - change, 1), current_hp=now)

    def terms(self, table: Table, creature: Creature, stat: Stat) -> Iterator[Term]:
        if (adjust := creature.stats[Adjustment].adjust) and stat in _ADJUSTED:
            yield Term(_CHECKS[adjust], adjust)

    def damage_terms(self, table: Table, creature: Creature, action: Action) -> Iterator[Term]:
        if adjust := creature.stats[Adjustment].adjust:
            yield Term(_CHECKS[adjust] * (2 if action.is_limited or action.spends else 1), adjust)

    def badges(self, table: Table) -> Iterator[tuple[int, str]]:
        return ((each.id, adjust) for each in table.everyone if (adjust := each.stats[Adjustment].adjust))
