"""`5e2014` and `5e2024`: the two printings of the fifth edition."""

from pyapp.engine.core import Game
from pyapp.engine.rules.health import HitPoints
from pyapp.games import conditions
from pyapp.games.features.concentration import Concentration
from pyapp.games.features.death_saves import DeathSaves

FIFTH_2014 = Game((HitPoints(stop_at_zero=True), Concentration(), DeathSaves()), conditions.FIFTH_EDITION)
FIFTH_2024 = Game((HitPoints(stop_at_zero=True), Concentration(highest_dc=30), DeathSaves()), conditions.FIFTH_EDITION)
