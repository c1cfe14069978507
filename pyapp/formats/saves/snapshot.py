"""A snapshot is an encounter as plain data. Its names, and the defaults left out, belong to the format version."""

from collections import deque
from functools import cache
from typing import Any

from pyapp.catalogue import GAMES, SYSTEMS, rules_of, ruleset
from pyapp.engine.commands import ParseError, require
from pyapp.engine.core import Ruleset, Table
from pyapp.engine.rules import validation
from pyapp.engine.state.encounter import MOST_CREATURES, Creature, Encounter
from pyapp.formats.data.records import Reader, collection_reader, record_reader, records_reader, structure, unstructure
from pyapp.formats.data.unreadable import Damaged, TooLarge, TooNew, UnknownPart, reading
from pyapp.formats.migrations import version1

VERSION = 2

Snapshot = dict[str, Any]


@cache
def _reader(rules: Ruleset) -> Reader:
    creature = record_reader(Creature, stats=records_reader(rules.field_records))
    fight, options = records_reader(rules.state_records), records_reader(rules.option_records)
    creatures = collection_reader(tuple[Creature, ...], creature)
    return record_reader(Encounter, creatures=creatures, fight=fight, options=options)


def known_version(version: object, what: str) -> int:
    if type(version) is not int or version < 1:
        raise Damaged(what, "it has no version")
    if version > VERSION:
        raise TooNew(what)
    return version


_last_written = deque[tuple[Encounter, Snapshot]](maxlen=1)
"""Each step is saved as a change to the one before, which was the last to be written."""


def write(encounter: Encounter) -> Snapshot:
    """Write an encounter as data. The data may be shared, so never change it."""
    if _last_written and _last_written[0][0] is encounter:
        return _last_written[0][1]
    snapshot: Snapshot = unstructure(encounter)
    _last_written.append((encounter, snapshot))
    return snapshot


def read(data: Any, version: int = VERSION, what: str = "save", valid: Encounter | None = None) -> Encounter:
    """Read an encounter, or raise `Unreadable`. What it shares with a `valid` encounter is not checked twice."""
    with reading(what):
        if not isinstance(data, dict):
            raise ParseError("it holds no encounter")
        if known_version(version, what) == 1:
            data = version1.snapshot(data)
        if isinstance(creatures := data.get("creatures"), list) and len(creatures) > MOST_CREATURES:
            raise TooLarge(what, f"{MOST_CREATURES} creatures")
        system, game = (structure(data.get(key, ""), str) for key in ("system", "game"))
        require(system, "it names no system")
        if system not in SYSTEMS or game not in ("", *GAMES):
            raise UnknownPart("game", game) if system in SYSTEMS else UnknownPart("system", system)
        rules = ruleset(system, game)
        encounter = structure(data, Encounter, _reader(rules))
        validation.validate(Table(rules, encounter), valid if valid and rules_of(valid) is rules else None)
        return encounter
