"""Every system, by the name that the notation and saves use."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from pyapp.engine.core.ruleset import AnySystem, Listing

CATALOGUE = (
    Listing(
        "classic",
        "Classic",
        "Roll a d20 and go from the highest down, in 10-second rounds that actions fill.",
        "classic.system:Classic",
    ),
    Listing(
        "fluid",
        "Fluid",
        "A d20 count that moves: above 20 you go again, and feats and spells push it up or down.",
        "fluid.system:FluidSystem",
    ),
    Listing(
        "segments",
        "Segments",
        "A d10 for each attack. Ten segments, and all that lands in one happens at once.",
        "segments.system:Segments",
    ),
    Listing(
        "countup",
        "Count-up",
        "A clock that counts up: each action's recovery time sets the next turn. From Quest of Destiny.",
        "countup.system:Countup",
    ),
    Listing(
        "5e2024",
        "5e (2024)",
        "d20 + Dexterity, with disadvantage for the surprised. Tracks concentration and death saves.",
        "presets.fifth:Fifth2024",
    ),
    Listing(
        "5e2014",
        "5e (2014)",
        "d20 + Dexterity, and the surprised lose their first turn. Tracks concentration and death saves.",
        "presets.fifth:Fifth2014",
    ),
    Listing(
        "pf2",
        "Pathfinder 2",
        "d20 + Perception. Foes win ties, effects run on their maker's turn, and the fallen move up.",
        "presets.pathfinder2:Pathfinder2",
    ),
    Listing(
        "d20",
        "3.5 and Pathfinder 1",
        "d20 + Dexterity, with a surprise round, flat-footed AC, delay and ready.",
        "presets.d20:D20",
    ),
)


@cache
def _load(listing: Listing) -> AnySystem:
    module, _, class_name = listing.home.partition(":")
    system: AnySystem = getattr(import_module(f"pyapp.systems.{module}"), class_name)(listing)
    return system


class _Registry(Mapping[str, AnySystem]):
    """Imports each on first use, so that the page starts without the systems that are not being played."""

    def __init__(self) -> None:
        self._listings = {listing.name: listing for listing in CATALOGUE}

    def __getitem__(self, name: str) -> AnySystem:
        return _load(self._listings[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._listings)

    def __len__(self) -> int:
        return len(self._listings)


SYSTEMS: Mapping[str, AnySystem] = _Registry()
