"""A creature's stat block, with dice that roll on a tap."""

import re
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.commands import command
from pyapp.views.controls import button, folded, hint, sending

_ROLLABLE = re.compile(
    r"(\b\d{1,3}d\d{1,3}(?: ?[-+−–] ?\d{1,4}\b(?!d))?"
    r"|(?<![\w.])[-+−–]\d{1,2}(?= to hit| melee| ranged|, reach|, range| \(\d{1,2}d\d| \[))"
)


@lru_cache(32)
def stat_block(whose: str, text: str, credit: str = "") -> Markup:
    paragraphs = (h.p(dir="auto")[_with_dice(line)] for line in text.splitlines() if line.strip())
    return Markup(
        folded(f"Stat block: {whose}", h.div(".stat-block")[paragraphs, credit and hint(credit)], unfolded=True)
    )


def _with_dice(line: str) -> Node:
    # Splitting on one group puts what it matched at the odd places.
    return [_die(piece) if index % 2 else piece for index, piece in enumerate(_ROLLABLE.split(line))]


def _die(printed: str) -> Node:
    dice = printed if "d" in printed else f"d20{printed}"
    return button(printed, sending(command("roll", dice=dice)), "die", title=f"Roll {dice}")
