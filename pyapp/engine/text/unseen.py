"""Characters that cannot be seen, and that would let a name hide, pass for another, or turn the text around it."""

import re
import unicodedata

_OVERRIDES = "\u202a-\u202e\u2066-\u2069"
# Joiners and variation selectors are not among these, because emoji and several scripts are spelled with them.
_FILLERS = "\u00ad\u115f\u1160\u200b\u2060-\u2064\u2800\u3164\ufeff\uffa0"
_UNSEEN = re.compile(f"[{_OVERRIDES}{_FILLERS}]")


def without_unseen(text: str) -> str:
    """Take out direction overrides, and characters that only take up no room or blank room."""
    return text if text.isascii() else _UNSEEN.sub("", text)


def can_be_seen(text: str) -> bool:
    """Tell whether text has a letter, a digit, punctuation or a symbol. One too new to be known here counts."""
    kinds = map(unicodedata.category, without_unseen(text))
    return any(kind[0] in "LNPS" or kind in ("Cn", "Co") for kind in kinds)
