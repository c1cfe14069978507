"""`d20`: the initiative of 3.5 and Pathfinder 1."""

from pyapp.engine.core import System
from pyapp.systems.features import Delay, FiveFootStep, FlatFooted, MoveAction, Reactions, Ready, RollOffs
from pyapp.systems.features.followers import Followers
from pyapp.systems.features.initiative import DEXTERITY_CHECK, HigherBonus
from pyapp.systems.features.surprise import Awareness, SurpriseRound
from pyapp.systems.turns import EffectPoints, Ties, TurnOrder

D20 = System(
    TurnOrder(),
    features=(
        DEXTERITY_CHECK, Ties("C3"), HigherBonus(), RollOffs(),
        Awareness(), SurpriseRound(), FlatFooted(unaware_until_it_acts=False),
        Delay(), Ready(), FiveFootStep(), MoveAction(), Reactions(), EffectPoints(), Followers(),
    ),
    game="pf1",
)  # fmt: skip
