"""Compare creatures' names, whatever their letter case, punctuation and word order."""

import re


def name_words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", name.casefold()))


def name_key(name: str) -> str:
    return " ".join(sorted(name_words(name))) or name


def singular(word: str) -> str:
    """Cut a plural, such as wolves, harpies or goblins, down to a stem that its singular shares."""
    return re.sub(r"(?<=..)(?:ves|ies|es|s)$", "", word)
