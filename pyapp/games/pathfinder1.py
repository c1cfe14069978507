"""`pf1` and `3.5`: Pathfinder 1, and the game that it grew from."""

from pyapp.engine.combat.ongoing import OngoingDamage, OngoingHealing
from pyapp.engine.core import Game
from pyapp.engine.rules.health import HitPoints
from pyapp.games import conditions
from pyapp.games.features.below_zero import BelowZero
from pyapp.games.features.criticals import ConfirmedThreats
from pyapp.games.features.d20_conditions import D20Conditions
from pyapp.games.features.rests import D20Rests

_RESTS = D20Rests(ends=("fatigued", "exhausted"))
_BOTH = (HitPoints(disabled_at_zero=True), ConfirmedThreats(), D20Conditions(), OngoingDamage(), _RESTS)
PATHFINDER_1 = Game((*_BOTH, OngoingHealing(), BelowZero(by_constitution=True)), conditions.D20)
THREE_FIVE = Game((*_BOTH, OngoingHealing(can_be_stopped=False), BelowZero(by_constitution=False)), conditions.D20)
