"""A name is recognised in typed text whatever its letter case, its accents and its number."""

import re
import unicodedata
from functools import lru_cache

WORD = re.compile(r"[\u3040-\u9fff]|(?:[^\W_\u3040-\u9fff]|[\u0300-\u036f])+|[^\w\s'’-]")
"""This finds a word, a sign, or one character of a script that has no spaces. Hyphens and apostrophes part words."""

_IRREGULAR = {"mice": "mouse", "lice": "louse", "geese": "goose", "oxen": "ox", "children": "child", "teeth": "tooth"}
# Applied in turn, these bring wolf and wolves, harpy and harpies, or succubus and succubi to the same letters.
_ENDINGS = (
    (r"(?<=.[^s])s$", ""),
    (r"(?<=.[sxzho])e$", ""),
    (r"(?<=.)us$|(?<=..)i$", "u"),
    (r"[fv]e$", "f"),
    (r"(?<=.)ie$", "y"),
    (r"men$", "man"),
    (r"(?<=..)ae$", "a"),
)


@lru_cache(4096)
def stem(word: str) -> str:
    """Reduce a word to letters that its singular and its English plural share."""
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(sign))
    plain = _IRREGULAR.get(plain, plain)
    for ending, replacement in _ENDINGS:
        plain = re.sub(ending, replacement, plain)
    return plain


@lru_cache(4096)
def stems(name: str) -> tuple[str, ...]:
    """Give the stems by which a name is recognised. “The Stalker” is also named without its article."""
    return tuple(map(stem, WORD.findall(re.sub(r"(?i)^the\s+", "", name))))
