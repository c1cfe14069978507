"""`d20`: the initiative of 3.5 and Pathfinder 1."""

from pyapp.engine.core import System
from pyapp.systems.features.delay import Delay
from pyapp.systems.features.flat_footed import FlatFooted
from pyapp.systems.features.initiative import DEXTERITY_CHECK, HigherBonus
from pyapp.systems.features.moving import FiveFootStep, MoveAction
from pyapp.systems.features.reactions import Reactions
from pyapp.systems.features.ready import Ready
from pyapp.systems.features.roll_offs import RollOffs
from pyapp.systems.features.surprise import Awareness, SurpriseRound
from pyapp.systems.turns.points import EffectPoints
from pyapp.systems.turns.scheduler import TurnOrder
from pyapp.systems.turns.ties import Ties

D20 = System(
    TurnOrder(),
    features=(
        DEXTERITY_CHECK, Ties("C3"), HigherBonus(), RollOffs(),
        Awareness(), SurpriseRound(), FlatFooted(unaware_until_it_acts=False),
        Delay(), Ready(), FiveFootStep(), MoveAction(), Reactions(), EffectPoints(),
    ),
    game="pf1",
)  # fmt: skip
