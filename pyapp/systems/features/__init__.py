"""The features that several d20 systems share, such as delay, ready and surprise."""

from pyapp.systems.features.delay import Delay
from pyapp.systems.features.flat_footed import FlatFooted
from pyapp.systems.features.initiative import DEXTERITY_CHECK, HigherBonus, InitiativeCheck
from pyapp.systems.features.reactions import Reactions
from pyapp.systems.features.ready import FiveFootStep, MoveAction, Ready
from pyapp.systems.features.roll_offs import RollOffs
from pyapp.systems.features.surprise import Awareness, SurpriseRound, is_unaware
