"""`pf1`: Pathfinder 1."""

from pyapp.engine.core import Game
from pyapp.engine.rules.health import HitPoints
from pyapp.games import conditions

PATHFINDER_1 = Game(features=(HitPoints(),), conditions=conditions.D20)
