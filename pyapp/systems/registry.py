"""Every system, by the name that the notation and saves use."""

from pyapp.engine.system import AnySystem

_ALL: tuple[AnySystem, ...] = ()

SYSTEMS = {system.name: system for system in _ALL}
