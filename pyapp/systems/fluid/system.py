"""`fluid`, as a list of features."""

from pyapp.engine.core import System
from pyapp.systems.features.delay import Delay
from pyapp.systems.features.flat_footed import FlatFooted
from pyapp.systems.features.moving import FiveFootStep, MoveAction
from pyapp.systems.features.reactions import Reactions
from pyapp.systems.features.ready import Ready
from pyapp.systems.features.roll_offs import RollOffs
from pyapp.systems.features.surprise import Awareness
from pyapp.systems.fluid.check import CHECK, BonusThenAbilities
from pyapp.systems.fluid.count import MovingCount
from pyapp.systems.fluid.feats import Feats
from pyapp.systems.fluid.foresight import Foresight
from pyapp.systems.fluid.moves import CountChanges
from pyapp.systems.fluid.state import ROUND_LENGTH
from pyapp.systems.fluid.surprise import FluidSurprise
from pyapp.systems.turns.points import EffectPoints
from pyapp.systems.turns.scheduler import TurnOrder
from pyapp.systems.turns.ties import Ties

FLUID = System(
    TurnOrder(),
    features=(
        CHECK, Ties("F2"), BonusThenAbilities(), RollOffs(),
        Awareness(), FluidSurprise(), FlatFooted(),
        Delay(range(1, ROUND_LENGTH + 1), resumes_behind_the_trigger=True), Ready(), FiveFootStep(), MoveAction(),
        Feats(), EffectPoints(), MovingCount(), Foresight(), CountChanges(), Reactions(),
    ),
)  # fmt: skip
