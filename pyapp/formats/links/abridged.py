"""Cut an encounter down to what a link holds."""

from pyapp.engine.state import Encounter
from pyapp.formats.links.reasons import with_reasons
from pyapp.formats.saves import snapshot
from pyapp.formats.saves.snapshot import Snapshot


def abridge(encounter: Encounter) -> Snapshot:
    """Leave out stat block text, and of the reasons for each mark all but its roll and its last move."""
    whole = snapshot.write(encounter)
    short = with_reasons(whole, lambda why, _: why[:1] + why[1:][-1:])
    if "creatures" in whole:
        short["creatures"] = list(map(_without_text, whole["creatures"]))
    return short


def _without_text(creature: Snapshot) -> Snapshot:
    if origin := {key: value for key, value in creature.get("origin", {}).items() if key != "text"}:
        return creature | {"origin": origin}
    return {key: value for key, value in creature.items() if key != "origin"}
