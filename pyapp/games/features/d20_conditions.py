"""What conditions do in 3.5 and Pathfinder 1 (K6)."""

from collections.abc import Iterator, Mapping

from pyapp.engine.core import Feature, Stat, Table, queries
from pyapp.engine.state import Creature
from pyapp.engine.state.statistics import Dodging, flat_footed_ac
from pyapp.engine.text import Term
from pyapp.games.conditions import CANNOT_ACT, conditions_of

_FEARS = ("shaken", "frightened", "panicked")
_LOSE_DEXTERITY = ("blinded", "stunned", "cowering", "paralyzed", "unconscious")
_ROLLS, _AGILITY = Stat.ATTACK | Stat.SAVE, Stat.AC | Stat.ATTACK | Stat.DEX_SAVE
_PENALTIES: Mapping[str, Mapping[Stat, int]] = {
    **{label: {_ROLLS: -2} for label in _FEARS},
    "sickened": {_ROLLS | Stat.DAMAGE: -2},
    "dazzled": {Stat.ATTACK: -1},
    **{label: {Stat.AC: -2} for label in ("blinded", "stunned", "cowering")},
    **{label: {Stat.RANGED_AC: -5, Stat.MELEE_AC: -9} for label in ("paralyzed", "unconscious")},
    "fatigued": {_AGILITY: -1},
    "exhausted": {_AGILITY: -3},
    "entangled": {_AGILITY: -2},
    "prone": {Stat.MELEE_AC | Stat.MELEE_ATTACK: -4, Stat.RANGED_AC: 4},
}
_ONLY_ONE = (_FEARS, ("paralyzed", "unconscious"), ("exhausted", "fatigued"))
"""The conditions of each group are one state, so only the first that a creature has counts."""


class D20Conditions(Feature):
    """Conditions give penalties that add up, and some take Dexterity off AC (K6)."""

    fields = (Dodging,)

    def terms(self, table: Table, creature: Creature, stat: Stat) -> Iterator[Term]:
        found = list(conditions_of(table, creature))
        for group in _ONLY_ONE if found else ():
            extra = [label for label in group if label in found][1:]
            found = [label for label in found if label not in extra]
        if found and stat in Stat.AC and self.denies_dodge(table, creature):
            yield from flat_footed_ac(creature)
        for label in found:
            yield from (Term(by, label) for stats, by in _PENALTIES.get(label, {}).items() if stat in stats)

    def denies_dodge(self, table: Table, creature: Creature) -> bool:
        return not conditions_of(table, creature).keys().isdisjoint(_LOSE_DEXTERITY)

    def hindrance(self, table: Table, creature: Creature) -> str:
        return queries.first_condition(table, creature, CANNOT_ACT)
