"""As much of an encounter as a link holds."""

from typing import Any

from pyapp.engine.encounter import AnyEncounter
from pyapp.formats import snapshot
from pyapp.formats.snapshot import Snapshot


def abridge(encounter: AnyEncounter) -> Snapshot:
    """No stat block text, and of the reasons for each mark only its roll and its last move."""
    whole = snapshot.write(encounter)
    short = whole | {"fight": _fewer_reasons(whole["fight"])}
    if "creatures" in whole:
        short["creatures"] = list(map(_without_text, whole["creatures"]))
    return short


def write(encounter: AnyEncounter) -> Any:
    return abridge(encounter)


def expand(data: Any) -> Any:
    return data


def _without_text(creature: Snapshot) -> Snapshot:
    if origin := {key: value for key, value in creature.get("origin", {}).items() if key != "text"}:
        return creature | {"origin": origin}
    return {key: value for key, value in creature.items() if key != "origin"}


def _fewer_reasons(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: each[:1] + each[1:][-1:] if key == "why" else _fewer_reasons(each) for key, each in data.items()}
    return list(map(_fewer_reasons, data)) if isinstance(data, list) else data
