"""Read a creature's challenge rating from the wording of its stat block."""

import re

from attrs import evolve

from pyapp.engine.state.statblock import StatBlock
from pyapp.engine.state.statistics import challenge_rating

_RATING = r"(\d{1,2}(?:[/⁄]\d{1,2}|\.\d{1,3})?|[½⅓¼⅙⅛])(?![\d/d])"
# A line of its own comes first, since a trait may speak of another creature's rating.
_CHALLENGES = (
    re.compile(rf"(?im)^[\s*_>|-]*+(?:Challenge(?: Rating)?|CR)[\s:*_|]*+{_RATING}(.{{0,40}})"),
    re.compile(rf"\A(?s:.{{0,400}}?)(?<![A-Z])CR:? ?{_RATING}(.{{0,40}})"),
    re.compile(rf"\b(?:Challenge|CR):? {_RATING}( \((?:XP )?\d.{{0,40}})"),
)
_NO_EXPERIENCE = re.compile(r"\((?:0 XP|XP 0)[;)]")


def rated(block: StatBlock) -> StatBlock:
    """Give a block the rating that it prints. Its XP goes by that rating, unless it prints 0 (E3)."""
    if block.cr or block.game == "pf2":
        return block
    found = next(filter(None, (pattern.search(block.text) for pattern in _CHALLENGES)), None)
    if found is None:
        return block
    cr = challenge_rating(found[1])
    return evolve(block, cr=cr, xp=0 if cr == "0" and _NO_EXPERIENCE.search(found[2]) else block.xp)
