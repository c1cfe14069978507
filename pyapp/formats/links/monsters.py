"""A creature of the bestiary travels as its key and its edits. Any other has its actions written once for each kind.

`monster` holds the key, whose start tells the SRD. A creature's `actions`, `counters` and `stats` then hold only what
differs from its entry, and `lacks` names what the entry has and the creature has not. `acts_as` holds the id of an
earlier creature whose `actions` are the same. A `spell` with no `name` has that of its action.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from pyapp.engine.commands import require
from pyapp.engine.rules.learning import as_printed
from pyapp.engine.state import StatBlock
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import UnknownPart
from pyapp.formats.saves.snapshot import Snapshot

Lookup = Callable[[str], StatBlock | None]
"""This finds a monster by its key. It is called only for a creature that has one."""

_NAMED_BY = {"actions": "name", "counters": "label"}


def no_bestiary(key: str) -> None:
    return None


def _entries(bestiary: Lookup) -> Callable[[str], Snapshot | None]:
    return cache(lambda key: unstructure(as_printed(block)) if (block := bestiary(key)) else None)


def _parts(creature: Snapshot) -> dict[str, dict[str, Any]]:
    lists = {part: {each[name]: each for each in creature.get(part, ())} for part, name in _NAMED_BY.items()}
    return lists | {"stats": creature.get("stats", {})}


def _with_parts(creature: Snapshot, parts: dict[str, dict[str, Any]]) -> Snapshot:
    filled = {part: list(each.values()) if part in _NAMED_BY else each for part, each in parts.items() if each}
    return {key: value for key, value in creature.items() if key not in parts} | filled


def shorten(snapshot: Snapshot, bestiary: Lookup) -> Snapshot:
    entry_of, creatures, first_with = _entries(bestiary), [], dict[str, int]()
    for creature in snapshot.get("creatures", ()):
        origin = creature.get("origin", {})
        if origin.get("read") and "bestiary" in origin and (entry := entry_of(origin["bestiary"])):
            creature = _as_edits(creature, entry)
        first = first_with.setdefault(repr(creature.get("actions")), creature["id"])
        if "actions" in creature and first != creature["id"]:
            creature = _with_parts(creature, {"actions": {}}) | {"acts_as": first}
        creatures.append(_with_spells(creature, _unnamed))
    return snapshot | {"creatures": creatures} if creatures else snapshot


def _with_spells(creature: Snapshot, change: Callable[[Snapshot], Snapshot]) -> Snapshot:
    if not isinstance(actions := creature.get("actions"), list):
        return creature
    casts = (isinstance(each, dict) and isinstance(each.get("spell"), dict) for each in actions)
    changed = [each | {"spell": change(each)} if cast else each for each, cast in zip(actions, casts, strict=True)]
    return creature | {"actions": changed}


def _unnamed(action: Snapshot) -> Snapshot:
    return {key: value for key, value in action["spell"].items() if (key, value) != ("name", action["name"])}


def _named(action: Snapshot) -> Snapshot:
    return {"name": action.get("name"), **action["spell"]}


def _as_edits(creature: Snapshot, entry: Snapshot) -> Snapshot:
    edits, lacks = {}, {}
    for (part, own), printed in zip(_parts(creature).items(), _parts(entry).values(), strict=True):
        kept = [name for name in printed if name in own]
        if part in _NAMED_BY and list(own)[: len(kept)] != kept:
            # The entry's order would not give the creature's back.
            kept = []
        edits[part] = {name: each for name, each in own.items() if name not in kept or each != printed[name]}
        lacks[part] = [name for name in printed if name not in kept]
    origin = {key: value for key, value in creature["origin"].items() if key not in ("bestiary", "read")}
    more = {"monster": creature["origin"]["bestiary"], "origin": origin, "lacks": {k: v for k, v in lacks.items() if v}}
    return {key: value for key, value in (_with_parts(creature, edits) | more).items() if value != {}}


def expand(snapshot: Any, bestiary: Lookup) -> Any:
    creatures = snapshot.get("creatures") if isinstance(snapshot, dict) else None
    if not isinstance(creatures, list):
        return snapshot
    entry_of, whole, actions = _entries(bestiary), [], dict[int, Any]()
    for creature in (structure(each, dict[str, Any]) for each in creatures):
        creature = _with_spells(creature, _named)
        if "acts_as" in creature:
            model = structure(creature.pop("acts_as"), int)
            require(model in actions, "a creature acts as one that has no actions")
            creature["actions"] = actions[model]
        elif "actions" in creature:
            actions[structure(creature.get("id"), int)] = creature["actions"]
        whole.append(_with_entry(creature, entry_of) if "monster" in creature else creature)
    return snapshot | {"creatures": whole}


def _with_entry(creature: Snapshot, entry_of: Callable[[str], Snapshot | None]) -> Snapshot:
    key, lacks = structure(creature.pop("monster"), str), structure(creature.pop("lacks", {}), dict[str, list[str]])
    if not (entry := entry_of(key)):
        raise UnknownPart("monster", key)
    for part, name in _NAMED_BY.items():
        edits = structure(creature.get(part, []), list[dict[str, Any]])
        require(all(isinstance(each.get(name), str) for each in edits), f"one of a creature's {part} has no {name}")
    origin, _ = (structure(creature.get(part, {}), dict[str, Any]) for part in ("origin", "stats"))
    parts, own = {}, _parts(creature)
    for part, printed in _parts(entry).items():
        parts[part] = {name: each for name, each in printed.items() if name not in lacks.get(part, ())} | own[part]
    return _with_parts(creature, parts) | {"origin": origin | {"bestiary": key, "read": True}}
