"""What the presets have in common."""

from pyapp.engine.state.encounter import modifier
from pyapp.engine.state.statblock import StatBlock
from pyapp.systems.turns.rules import T, Terms
from pyapp.systems.turns.state import Fighter
from pyapp.systems.turns.system import TurnSystem


class Mainstream(TurnSystem[T]):
    unaware_until_it_acts = False

    def takes_as_printed(self, block: StatBlock) -> bool:
        """Pathfinder 2 prints Perception, which only a game that does without Dexterity can use."""
        return block.game != "pf2" or "dex" in self.unused_fields

    def bonus_terms(self, creature: Fighter) -> Terms:
        return [(modifier(creature.stats.dex), "Dex"), (creature.stats.mod, "modifier")]


class Modern(Mainstream[T]):
    """5e and Pathfinder 2."""

    unused_fields = Mainstream.unused_fields | {"int", "dodge", "flat_ac", "alert", "ambusher"}
    stops_at_zero = True
    tie_rule = "P1"
    rolls_off = False
    surprise_round = False
    surprise_rule = ""
    starts_flat_footed = False
    ready_is_a_reaction = True
