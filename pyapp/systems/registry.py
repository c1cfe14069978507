"""Every system, by the name that the notation and saves use."""

from pyapp.engine.system import AnySystem
from pyapp.systems.classic import CLASSIC
from pyapp.systems.countup import COUNTUP
from pyapp.systems.fluid import FLUID
from pyapp.systems.presets import PRESETS
from pyapp.systems.segments import SEGMENTS

_ALL: tuple[AnySystem, ...] = (CLASSIC, FLUID, SEGMENTS, COUNTUP, *PRESETS)

SYSTEMS = {system.name: system for system in _ALL}
