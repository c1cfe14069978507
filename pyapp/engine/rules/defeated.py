"""A foe that is beaten and then taken off the list still counts for XP (E3)."""

from attrs import frozen

from pyapp.engine.core import Feature, Table
from pyapp.engine.rules.following import leader_of
from pyapp.engine.rules.questions import facts
from pyapp.engine.state import Creature, Side
from pyapp.engine.state.statistics import Rating


@frozen
class Beaten:
    beaten: tuple[Rating, ...] = ()


def stands_alone(table: Table, creature: Creature) -> bool:
    """Tell whether a creature counts for its side. An event, a follower and a summon do not."""
    return not (creature.event or creature.sustained_by or (creature.follows and leader_of(table, creature)))


def rating_of(table: Table, creature: Creature) -> Rating:
    """Give a creature's rating, with its level as the game counts it."""
    rating, level = creature.stats[Rating], facts(table)["level"](table, creature)
    return rating if level == rating.level or isinstance(level, str) else Rating(level, rating.cr, rating.xp)


class Defeated(Feature):
    """The ratings of foes that were removed while down are remembered. Every ruleset has this feature."""

    state = Beaten

    def on_removed(self, table: Table, creature: Creature) -> None:
        if table.started and creature.down and creature.side is Side.FOE and stands_alone(table, creature):
            table.change_state(Beaten, beaten=(*table.state(Beaten).beaten, rating_of(table, creature)))
