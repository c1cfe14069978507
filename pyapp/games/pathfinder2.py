"""`pf2`: Pathfinder 2."""

from pyapp.engine.core import Game
from pyapp.engine.rules.health import HitPoints
from pyapp.games import conditions

PATHFINDER_2 = Game(features=(HitPoints(stop_at_zero=True),), conditions=conditions.PATHFINDER_2)
