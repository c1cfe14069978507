"""In these games a long rest restores hit points by level (E4)."""

from pyapp.engine.core import Table
from pyapp.engine.rules.resting import Rests
from pyapp.engine.state import Creature
from pyapp.engine.state.encounter import Rest
from pyapp.engine.state.statistics import Scores, initiative_level


class D20Rests(Rests):
    rule = "1 hit point for each level"
    by_level = True

    def overnight(self, table: Table, who: Creature) -> int:
        return initiative_level(who)


class Pathfinder2Rests(Rests):
    rule = "the Constitution modifier (at least 1) in hit points for each level"
    by_level = True

    def overnight(self, table: Table, who: Creature) -> int:
        return initiative_level(who) * max(who.stats[Scores].modifier("con"), 1)

    def eased(self, table: Table, who: Creature, length: Rest) -> dict[str, int]:
        """Any rest at full hit points ends wounded."""
        values = super().eased(table, who, length)
        return values | {"wounded": 0} if who.max_hp and who.current_hp == who.max_hp else values
