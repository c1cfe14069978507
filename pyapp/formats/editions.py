"""Two editions of the SRD ship with the page. This module says which one a game or a monster's key means."""

from typing import NamedTuple

from pyapp.engine.state.statblock import Game


class Edition(NamedTuple):
    id: str
    title: str
    game: Game
    prefix: str
    """The key of each of its monsters starts with this. Keys of SRD 5.1 are bare, as the first release wrote them."""
    bestiary: str
    spellbook: str
    """These two are files of the site."""


SRD_5_1 = Edition("srd51", "SRD 5.1", "5e2014", "", "bestiary.json", "spells.json")
SRD_5_2 = Edition("srd521", "SRD 5.2.1", "5e2024", "2024/", "bestiary-2024.json", "spells-2024.json")
EDITIONS = (SRD_5_1, SRD_5_2)

_BY_GAME = {"plain": SRD_5_1, "5e2014": SRD_5_1, "5e2024": SRD_5_2}


def edition_for(game: str) -> Edition | None:
    """Give the SRD that a game plays with. Pathfinder and 3.5 have none."""
    return _BY_GAME.get(game)


def edition_of(key: str) -> Edition:
    """Give the SRD that holds the monster with this key."""
    return SRD_5_2 if key.startswith(SRD_5_2.prefix) else SRD_5_1
