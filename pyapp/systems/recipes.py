"""The ready-made recipes of `custom`. They stand outside its package, so that listing them downloads nothing."""

from collections.abc import Mapping
from typing import NamedTuple


class ReadyMade(NamedTuple):
    """A ready-made recipe. The command `recipe NAME` sets its options, and all others to their defaults."""

    title: str
    summary: str
    like: str
    """These games use something like it."""
    options: Mapping[str, str]


RECIPES = {
    "list": ReadyMade(
        "A fixed list",
        "Nobody rolls. The highest number that you type goes first.",
        "Call of Cthulhu and GURPS",
        {"roll": "none", "ties": "tiebreak"},
    ),
    "reroll": ReadyMade(
        "Roll every round", "Everyone rolls a d20 anew in each round.", "many house rules", {"reroll": "yes"}
    ),
    "sides": ReadyMade(
        "Side by side",
        "Each side rolls a d6 in each round, and its members go together.",
        "Old-School Essentials",
        {"roll": "1d6", "by": "side", "reroll": "yes", "ties": "rolloff", "seconds": "10"},
    ),
    "around": ReadyMade(
        "Around the table", "The best roll starts, and play goes round from there.", "Shadowdark", {"order": "around"}
    ),
    "popcorn": ReadyMade("Popcorn", "Whoever acts picks who is next.", "Fate Condensed", {"order": "pick"}),
    "alternating": ReadyMade(
        "Alternating",
        "One of the party acts, then one of the foes, in any order.",
        "Draw Steel and Lancer",
        {"order": "alternate"},
    ),
    "cards": ReadyMade(
        "Playing cards",
        "Everyone is dealt a card in each round. Jokers and aces go first.",
        "Savage Worlds",
        {"roll": "cards"},
    ),
    "ten-cards": ReadyMade(
        "Ten cards",
        "Cards 1 to 10 are dealt in each round. The lowest goes first.",
        "Dragonbane",
        {"roll": "ten", "seconds": "10"},
    ),
    "passes": ReadyMade(
        "Passes",
        "Scores drop by 10 when all have acted. Whoever is above 0 acts again.",
        "Shadowrun 5",
        {"roll": "1d6", "reroll": "yes", "passes": "10", "ties": "tiebreak,bonus,rolloff", "seconds": "3"},
    ),
}
