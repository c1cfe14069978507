"""The conditions that each family of games offers by name. Any other text is an effect too."""

from collections.abc import Mapping

from pyapp.engine.core import Table, queries
from pyapp.engine.state import Creature, Side

CANNOT_ACT = ("unconscious", "paralyzed", "petrified", "stunned")

D20 = (
    *("blinded", "confused", "cowering", "dazed", "dazzled", "deafened", "entangled", "exhausted", "fascinated"),
    *("fatigued", "frightened", "grappled", "helpless", "invisible", "nauseated", "panicked", "paralyzed"),
    *("petrified", "pinned", "prone", "shaken", "sickened", "staggered", "stunned", "unconscious"),
)

FIFTH_EDITION = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)

PATHFINDER_2 = (
    *("blinded", "clumsy", "concealed", "confused", "controlled", "dazzled", "deafened", "doomed", "drained"),
    *("dying", "encumbered", "enfeebled", "fascinated", "fatigued", "fleeing", "frightened", "grabbed"),
    *("immobilized", "invisible", "off-guard", "paralyzed", "persistent damage", "petrified", "prone", "quickened"),
    *("restrained", "sickened", "slowed", "stunned", "stupefied", "unconscious", "wounded"),
)


def conditions_of(table: Table, creature: Creature) -> Mapping[str, int]:
    """Give a creature's conditions with their values. A party member who is down is unconscious too."""
    found = queries.conditions(table, creature)
    return {**found, "unconscious": 1} if creature.down and creature.side is Side.PARTY else found
