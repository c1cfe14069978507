"""`classic`, as a list of features."""

from pyapp.engine.core import System
from pyapp.engine.state import Creature
from pyapp.engine.text import Term
from pyapp.systems.classic.seconds import ROUND, Seconds
from pyapp.systems.features import Awareness, Delay, FiveFootStep, FlatFooted, Reactions, Ready, RollOffs, SurpriseRound
from pyapp.systems.features.followers import Followers
from pyapp.systems.features.initiative import HigherBonus, InitiativeCheck, Modifier, better_first
from pyapp.systems.turns import EffectPoints, Ties, TurnOrder


def _bonus(creature: Creature) -> list[Term]:
    """Add the better of Dexterity and Intelligence (C1)."""
    better, _ = better_first(creature)
    return [Term(better.modifier, better.name), Term(creature.stats[Modifier].mod, "modifier")]


CLASSIC = System(
    TurnOrder(round_seconds=ROUND),
    features=(
        InitiativeCheck((Modifier,), _bonus, "C1", ("dex", "int")), Ties("C3"), HigherBonus(), RollOffs(),
        Awareness(), SurpriseRound(limit="one basic action"), FlatFooted(),
        Seconds(), Delay(), Ready(), FiveFootStep(), Reactions(), EffectPoints(), Followers(),
    ),
)  # fmt: skip
