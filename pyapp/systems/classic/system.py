"""`classic`, as a list of features."""

from pyapp.engine.core import System
from pyapp.engine.state import Creature
from pyapp.engine.text import Term
from pyapp.systems.classic.seconds import ROUND, Seconds
from pyapp.systems.features.abilities import Dexterity, Intelligence, better_first
from pyapp.systems.features.delay import Delay
from pyapp.systems.features.flat_footed import FlatFooted
from pyapp.systems.features.initiative import HigherBonus, InitiativeCheck, Modifier
from pyapp.systems.features.moving import FiveFootStep
from pyapp.systems.features.reactions import Reactions
from pyapp.systems.features.ready import Ready
from pyapp.systems.features.roll_offs import RollOffs
from pyapp.systems.features.surprise import Awareness, SurpriseRound
from pyapp.systems.turns.points import EffectPoints
from pyapp.systems.turns.scheduler import TurnOrder
from pyapp.systems.turns.ties import Ties


def _bonus(creature: Creature) -> list[Term]:
    """Add the better of Dexterity and Intelligence (C1)."""
    better, _ = better_first(creature)
    return [Term(better.modifier, better.name), Term(creature.stats[Modifier].mod, "modifier")]


CLASSIC = System(
    TurnOrder(round_seconds=ROUND),
    features=(
        InitiativeCheck((Dexterity, Intelligence, Modifier), _bonus, "C1"), Ties("C3"), HigherBonus(), RollOffs(),
        Awareness(), SurpriseRound(limit="one basic action"), FlatFooted(),
        Seconds(), Delay(), Ready(), FiveFootStep(), Reactions(), EffectPoints(),
    ),
)  # fmt: skip
