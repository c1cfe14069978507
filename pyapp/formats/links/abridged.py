"""As much of an encounter as a link holds, in the shape that makes the link shortest."""

from collections.abc import Callable
from typing import Any

from pyapp.engine.commands.refusals import require
from pyapp.engine.state.encounter import AnyEncounter
from pyapp.formats.data.records import structure
from pyapp.formats.links import columns
from pyapp.formats.links.sayings import Longhand, Shorthand
from pyapp.formats.saves import snapshot
from pyapp.formats.saves.snapshot import Snapshot


def abridge(encounter: AnyEncounter) -> Snapshot:
    """No stat block text, and of the reasons for each mark only its roll and its last move."""
    whole = snapshot.write(encounter)
    short = whole | {"fight": _with_reasons(whole["fight"], lambda why, _: why[:1] + why[1:][-1:])}
    if "creatures" in whole:
        short["creatures"] = list(map(_without_text, whole["creatures"]))
    return short


def write(encounter: AnyEncounter) -> Any:
    data = abridge(encounter)
    names = {creature.id: creature.name for creature in encounter.creatures}
    shorthand = Shorthand(list(names.values()))

    def shorten(why: list[str], owner: int) -> list[int]:
        return [number for reason in why for number in shorthand.write(reason, names.get(owner, ""))]

    data["fight"] = _with_reasons(data["fight"], shorten)
    return ["|".join(shorthand.sayings), columns.fold(data)]


def expand(written: Any) -> Any:
    """The snapshot that `write` was given, still to be checked."""
    require(isinstance(written, list) and len(written) == 2, "it holds no encounter")
    sayings, data = structure(written[0], str), columns.unfold(written[1])
    require(isinstance(data, dict), "it holds no encounter")
    creatures = data.get("creatures", [])
    require(isinstance(creatures, list) and all(isinstance(each, dict) for each in creatures), "it has no creatures")
    names = {structure(each.get("id"), int): structure(each.get("name"), str) for each in creatures}
    longhand = Longhand(list(names.values()), sayings.split("|"))

    def lengthen(why: Any, owner: Any) -> list[str]:
        return longhand.read(structure(why, tuple[int, ...]), names.get(structure(owner, int), ""))

    return data | {"fight": _with_reasons(data.get("fight"), lengthen)}


def _without_text(creature: Snapshot) -> Snapshot:
    if origin := {key: value for key, value in creature.get("origin", {}).items() if key != "text"}:
        return creature | {"origin": origin}
    return {key: value for key, value in creature.items() if key != "origin"}


def _with_reasons(data: Any, change: Callable[[Any, Any], Any]) -> Any:
    """With each `why` changed. `change` is also given the id of the creature that owns the place or the booking."""
    if isinstance(data, list):
        return [_with_reasons(item, change) for item in data]
    if not isinstance(data, dict):
        return data
    owner = data.get("creature", data.get("who", 0))
    return {key: change(each, owner) if key == "why" else _with_reasons(each, change) for key, each in data.items()}
