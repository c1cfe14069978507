"""A target draws damaged input, holds a parser to its laws, and says whether the input was let in.

One that tries several inputs gives a list of such answers.
"""

from tests.fuzz.importing import action_text, archives, spells, stat_blocks
from tests.fuzz.messaging import foundry, relay
from tests.fuzz.opening import house_rules, links, snapshots
from tests.fuzz.typing_in import action_command, damage_parts, dice, notation, recipes, roster, searches

TARGETS = {
    target.__name__: target
    for target in (
        *(notation, dice, action_command, damage_parts, recipes, roster, searches),
        *(stat_blocks, action_text, spells, archives),
        *(snapshots, links, house_rules),
        *(relay, foundry),
    )
}


def outcomes(target, draw):
    answer = target(draw)
    return answer if isinstance(answer, list) else [answer]
