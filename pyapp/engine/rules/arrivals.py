"""Reinforcements (G6)."""

from pyapp.engine.core.table import AnyTable
from pyapp.engine.state.encounter import AnyCreature
from pyapp.engine.text.messages import Tone
from pyapp.engine.text.prose import listed


def arrive(table: AnyTable, round_: int, *, announce: bool = True) -> list[AnyCreature]:
    """Bring in whoever is due by this round. The system then finds them their places."""
    due = [creature for creature in table.everyone if creature.arrives is not None and creature.arrives <= round_]
    if due and announce:
        table.say(f"{listed(due, most=6)} {'arrives' if len(due) == 1 else 'arrive'}.", "G6", Tone.NOTICE)
    return [table.change_creature(creature, arrives=None) for creature in due]
