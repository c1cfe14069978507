"""The ready-made recovery times, which a table can change (U8)."""

from typing import Annotated

from attrs import frozen

from pyapp.engine.commands import fields_of
from pyapp.systems.clock.state import HOUSE_TIME


@frozen(cache_hash=True)
class RecoveryTimes:
    item: Annotated[int, HOUSE_TIME, "Item, potion, door, drop", "Also to stow or pick up"] = 1
    save: Annotated[int, HOUSE_TIME, "Saving throw", "Made as an action"] = 2
    move: Annotated[int, HOUSE_TIME, "Move", "It varies by race"] = 3
    force: Annotated[int, HOUSE_TIME, "Force, unlock, lift", "A door, or something bulky"] = 5
    sword: Annotated[int, HOUSE_TIME, "Long sword", "One attack"] = 7
    bind: Annotated[int, HOUSE_TIME, "Bind, dig out", "A person, or an item from a pack"] = 10

    def quickest_first(self) -> list[tuple[str, int]]:
        """Give each action's label with its time in segments."""
        times = ((param.label, getattr(self, param.name)) for param in fields_of(RecoveryTimes))
        return sorted(times, key=lambda each: each[1])
