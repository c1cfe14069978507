"""An encounter remembers what it needs to keep a secret after the creature that had it has gone."""

from collections.abc import Iterable

from pyapp.engine.core import Table
from pyapp.engine.state import Creature, Side

PLAYERS_WORDS_KEPT = 100


def is_in_view(table: Table, creature: Creature) -> bool:
    """Tell whether the players see a creature. Before the start they see the party only."""
    return not creature.hidden and creature.arrives is None and (table.started or creature.side is Side.PARTY)


def keep_former_name(table: Table, creature: Creature) -> None:
    """Note a name that is being given up, if the players never knew it: an effect or the title may still hold it."""
    if not is_in_view(table, creature):
        table.change(former_names={**table.encounter.former_names, creature.kind: "", creature.name: ""})
    elif creature.name != creature.public_name:
        table.change(former_names={**table.encounter.former_names, creature.name: creature.public_name})


def keep_players_words(table: Table, texts: Iterable[str]) -> None:
    """Note what a player has typed. To change a name in it would confirm their guess at a hidden creature."""
    words = dict.fromkeys((*table.encounter.players_words, *texts))
    table.change(players_words=tuple(words)[-PLAYERS_WORDS_KEPT:])
