"""A known spell's casting time gives its delay (M7)."""

import re
from functools import lru_cache

from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND
from pyapp.engine.state import Counter, Creature
from pyapp.engine.state.actions import Action, Casting
from pyapp.systems.clock.state import DELAY
from pyapp.systems.segments.state import STANDARD_DELAY

QUICK_DELAY = 1
_ROUNDS = {"round": 1, "minute": 10, "hour": 600}


def delay_of(casting_time: str) -> int:
    """Give the delay of a casting time, such as “Bonus Action” or “1 minute”. Most spells take the standard one."""
    if re.match(r"(?i)(?:1 )?(?:bonus|reaction|free)", casting_time):
        return QUICK_DELAY
    if span := re.match(r"(?i)(\d{1,3}) (round|minute|hour)", casting_time):
        return min(int(span[1]) * _ROUNDS[span[2].lower()] * SEGMENTS_IN_A_ROUND, DELAY.most)
    return STANDARD_DELAY


def casting_named(who: Creature, name: str) -> Casting | None:
    """Find a spell among a creature's actions, if a book has given it its level and its casting time."""
    castings = (action.spell for action in who.actions if action.spell and action.spell.known)
    return next((casting for casting in castings if casting.name.casefold() == name.casefold()), None)


@lru_cache(64)
def listed_spells(actions: tuple[Action, ...], counters: tuple[Counter, ...]) -> dict[str, tuple[int, int]]:
    """Give the delay and the level of each of a creature's spells that it can pay for, and cast within a round."""
    spent, found = {each.label for each in counters if not each.left}, dict[str, tuple[int, int]]()
    for action in actions:
        spell, cost = action.spell, action.spends.rpartition(":")[0] or action.name
        if spell and spell.level and not action.is_legendary and cost not in spent:
            found.setdefault(spell.name, (delay_of(spell.time), spell.level))
    return {name: numbers for name, numbers in found.items() if numbers[0] <= SEGMENTS_IN_A_ROUND}
