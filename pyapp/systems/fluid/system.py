"""`fluid`, as a list of features."""

from pyapp.engine.core import System
from pyapp.systems.features import Awareness, Delay, FiveFootStep, FlatFooted, MoveAction, Reactions, Ready, RollOffs
from pyapp.systems.features.followers import Followers
from pyapp.systems.fluid.check import CHECK, BonusThenAbilities
from pyapp.systems.fluid.count import Foresight, MovingCount
from pyapp.systems.fluid.feats import Feats
from pyapp.systems.fluid.moves import CountChanges
from pyapp.systems.fluid.state import ROUND_LENGTH
from pyapp.systems.fluid.surprise import FluidSurprise
from pyapp.systems.turns import EffectPoints, Ties, TurnOrder

FLUID = System(
    TurnOrder(),
    features=(
        CHECK, Ties("F2"), BonusThenAbilities(), RollOffs(),
        Awareness(), FluidSurprise(), FlatFooted(),
        Delay(range(1, ROUND_LENGTH + 1), resumes_behind_the_trigger=True), Ready(), FiveFootStep(), MoveAction(),
        Feats(), EffectPoints(), MovingCount(), Foresight(), CountChanges(), Reactions(), Followers(),
    ),
)  # fmt: skip
