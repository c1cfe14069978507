"""This module draws a creature's stat block, with dice that roll on a tap."""

import re
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.commands import command
from pyapp.ui.views.controls import button, folded, hint, sending

_ROLLABLE = re.compile(
    r"(\b\d{1,3}d\d{1,3}(?: ?[-+−–] ?\d{1,4}\b(?!d))?"
    r"|(?<![\w.])[-+−–]\d{1,2}(?= to hit| melee| ranged|, reach|, range| \(\d{1,2}d\d| \[))"
)
_BONUS = re.compile(r"((?<=[ (])[-+−–]\d{1,2}\b(?!d))")
_ALL_CHECKS = re.compile(r"(?:Saving Throws|Saves|Skills|Fort|Str|Perception)\b", re.IGNORECASE)
"""On a line that starts like this, every bonus is for a d20."""
_ACTIONS = re.compile(r"Actions|Offense|Attacks|Strikes|Weapons", re.IGNORECASE)
_HEADING = re.compile(
    rf"(?:Bonus |Legendary |Lair )?(?:Traits|Reactions|{_ACTIONS.pattern})|Defense|Statistics|Abilities|Overview",
    re.IGNORECASE,
)
_ABILITY = re.compile(r"(Str|Dex|Con|Int|Wis|Cha) (?:(\d{1,2}) \()?([-+−–]\d{1,2})\)?(?:, |$)")
_LEAD = re.compile(r"[A-Z][\w'’ -]{1,30}(?: \([^()]{1,40}\))?(?<!\bft)\.(?= [A-Z])")
"""This matches the name of a trait or an action."""


@lru_cache(32)
def stat_block(whose: str, text: str, credit: str = "", *, actions_first: bool = False) -> Markup:
    lines = [line for line in map(str.strip, text.splitlines()) if line not in ("", whose)]
    if actions_first and (first := next((i for i, line in enumerate(lines) if _ACTIONS.fullmatch(line)), 0)):
        lines = [*lines[first:], "Overview", *lines[:first]]
    block = h.div(".stat-block")[map(_paragraph, lines), credit and hint(credit)]
    return Markup(folded(f"Stat block: {whose}", block, unfolded=True))


def _paragraph(line: str) -> Node:
    if _HEADING.fullmatch(line):
        return h.h3[line]
    if not _ABILITY.sub("", line):
        cells = (h.span[f"{ability} {score}", _die(modifier)] for ability, score, modifier in _ABILITY.findall(line))
        return h.div(".abilities")[cells]
    lead = _LEAD.match(line)
    rest = _with_dice(line[lead.end() if lead else 0 :], _BONUS if _ALL_CHECKS.match(line) else _ROLLABLE)
    return h.p(dir="auto")[h.b[_with_dice(lead[0], _ROLLABLE)] if lead else None, rest]


def _with_dice(line: str, rollable: re.Pattern[str]) -> Node:
    # Splitting on one group puts what it matched at the odd places.
    return [_die(piece) if index % 2 else piece for index, piece in enumerate(rollable.split(line))]


def _die(printed: str) -> Node:
    dice = printed if "d" in printed else f"d20{printed}"
    return button(printed, sending(command("roll", dice=dice)), "die", title=f"Roll {dice}")
