"""Reinforcements (G6)."""

from pyapp.engine.core import Table
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Tone, some_of

ARRIVE = Phrase("arrive", "{names} {several:arrives|arrive}.", "G6", Tone.NOTICE)


def arrive(table: Table, round_: int, *, announce: bool = True) -> list[Creature]:
    """Bring in whoever is due by this round. The scheduler then finds them their places."""
    due = [creature for creature in table.everyone if creature.arrives is not None and creature.arrives <= round_]
    if due and announce:
        table.say(ARRIVE(some_of(due), len(due) > 1))
    return [table.change_creature(creature, arrives=None) for creature in due]
