"""The mainstream d20 games, as choices over the machinery of `turns`."""

from pyapp.systems.presets.d20 import D20
from pyapp.systems.presets.fifth import Fifth2014, Fifth2024
from pyapp.systems.presets.pathfinder2 import Pathfinder2

PRESETS = (Fifth2024(), Fifth2014(), Pathfinder2(), D20())
