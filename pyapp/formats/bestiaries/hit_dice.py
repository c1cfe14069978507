"""Find the dice that a stat block's hit points come from."""

import re

from pyapp.engine.commands import ParseError, read_amount

_TERM = r"\d{1,3}d\d{1,2}"
_HIT_DICE = re.compile(
    rf"(?i)\b(?:Hit Points|HP|Hit Dice|HD)\b[^\nd]{{0,30}}?(?<!\d)"
    rf"({_TERM}(?: ?(?:[-+−–]|plus) ?(?:{_TERM}|\d{{1,4}})){{0,6}})"
)


def hit_dice(text: str) -> str:
    """Give them as they can be typed, or an empty text if the block prints none."""
    found = _HIT_DICE.search(text)
    try:
        return read_amount(found[1].lower().replace("plus", "+").replace(" ", "")).text if found else ""
    except ParseError:
        return ""
