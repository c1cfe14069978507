"""Names, and what the GM has typed, as the players may read them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from pyapp.engine.state import Creature

UNSEEN = "something"


def public_names(seen: Sequence[Creature]) -> dict[int, str]:
    """Give the players' names for creatures, by id. Before the start, copies are numbered as they will be then (G8)."""
    copies, names = Counter[str](), {}
    for creature in seen:
        if creature.copy and creature.seen_as is None:
            copies[creature.kind.casefold()] += 1
            names[creature.id] = f"{creature.kind} {copies[creature.kind.casefold()]}"
        else:
            names[creature.id] = creature.public_name
    return names


class Censor:
    """A filter for labels and triggers: “held by the Stalker” must not name a creature that is hidden."""

    def __init__(self, everyone: Sequence[Creature], names: Mapping[int, str]) -> None:
        kinds_seen = {creature.kind.lower() for creature in everyone if creature.id in names}
        self._known_as = {creature.kind.lower(): UNSEEN for creature in everyone if creature.id not in names}
        self._known_as |= {creature.name.lower(): names.get(creature.id, UNSEEN) for creature in everyone}
        for kind in kinds_seen:
            self._known_as.pop(kind, None)
        self._reworded = {"": ""}

    def __call__(self, text: str) -> str:
        if text not in self._reworded:
            self._reworded[text] = self._reword(text)
        return self._reworded[text]

    def _reword(self, text: str) -> str:
        lowered = text.lower()
        named = sorted((name for name in self._known_as if name in lowered), key=len, reverse=True)
        if not named:
            return text
        pattern = rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, named))})(?!\w)"
        return re.sub(pattern, lambda found: self._known_as.get(found[0].lower(), UNSEEN), text)
