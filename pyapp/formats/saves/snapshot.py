"""An encounter as plain data. The saved names, and the defaults that are left out, belong to the format version."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pyapp.catalogue import SYSTEMS
from pyapp.engine.commands.refusals import ParseError, quoted
from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.core.table import Table
from pyapp.engine.state.encounter import MOST_CREATURES, AnyEncounter, Encounter
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import Damaged, TooLarge, TooNew, reading
from pyapp.formats.saves import validation

VERSION = 1

Snapshot = dict[str, Any]

MIGRATIONS: Mapping[int, Callable[[Snapshot], Snapshot]] = {}
"""For each earlier version, what makes a snapshot of the next from it. It leaves its argument as it was."""


@cache
def class_of(system: AnySystem) -> Any:
    generic: Any = Encounter
    return generic[system.stats, system.fight, system.options]


def known_version(version: object, what: str) -> int:
    if type(version) is not int or version < 1:
        raise Damaged(what, "it has no version")
    if version > VERSION:
        raise TooNew(what)
    return version


def write(encounter: AnyEncounter) -> Snapshot:
    snapshot: Snapshot = unstructure(encounter, class_of(SYSTEMS[encounter.system]))
    return snapshot


def read(data: Any, version: int = VERSION, what: str = "save", sound: AnyEncounter | None = None) -> AnyEncounter:
    """The encounter, or `Unreadable`. What it shares with a `sound` encounter is not checked twice."""
    with reading(what):
        if not isinstance(data, dict):
            raise ParseError("it holds no encounter")
        for earlier in range(known_version(version, what), VERSION):
            data = MIGRATIONS[earlier](data)
        if isinstance(creatures := data.get("creatures"), list) and len(creatures) > MOST_CREATURES:
            raise TooLarge(what, f"{MOST_CREATURES} creatures")
        name = structure(data.get("system", ""), str)
        if name not in SYSTEMS:
            raise ParseError(f"this version of Segue has no system called {quoted(name)}")
        encounter: AnyEncounter = structure(data, class_of(SYSTEMS[name]))
        validation.verify(Table(SYSTEMS[name], encounter), sound if sound and sound.system == name else None)
        return encounter
