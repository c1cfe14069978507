"""Compare creatures' names, whatever their letter case, accents, punctuation and word order."""

import re
from unicodedata import normalize

_LONGEST = 1000
"""Normalising a long run of accents takes quadratic time, and no name is this long."""


def name_words(name: str) -> list[str]:
    bare = normalize("NFC", re.sub("['’\u0300-\u036f]", "", normalize("NFD", name.casefold()[:_LONGEST])))
    return re.findall(r"[^\W_]+", bare)


def name_key(name: str) -> str:
    return " ".join(sorted(name_words(name))) or name


def singular(word: str) -> str:
    """Cut a plural, such as wolves, harpies or goblins, down to a stem that its singular shares."""
    return re.sub(r"(?<=..)(?:ves|ies|es|s)$", "", word)
