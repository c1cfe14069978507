"""This module keeps house rules in the library. None is replaced without a copy in Recently deleted."""

from contextlib import suppress
from itertools import count

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.formats import house_rules
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.house_rules import NAME, HouseRule
from pyapp.library import Library

FOLDER = "rule"


def named(library: Library, name: str) -> HouseRule:
    """Read a rule, or refuse."""
    text = library.folder(FOLDER).get(name)
    if text is None:
        raise Refusal(f"The house rule “{name}” is no longer in the library.")
    return house_rules.read(text)


def save(library: Library, rule: HouseRule) -> str | None:
    """Store a rule. If another had its name, return the key by which that one can be brought back."""
    rule = evolve(rule, name=_spelled_as_stored(library, rule.name) or rule.name)
    key = None if _is_stored(library, rule) else library.deleted.keep_copy(FOLDER, rule.name)
    library.folder(FOLDER).set(rule.name, house_rules.write(rule))
    return key


def take_in(library: Library, rule: HouseRule) -> tuple[str, bool]:
    """Add a rule from elsewhere, with a number if another has its name. Give its name here, and whether it is new."""
    numbered = (f"{rule.name[: NAME.longest - len(f' ({n})')].rstrip()} ({n})" for n in count(2))
    name = rule.name
    while taken := _spelled_as_stored(library, name):
        if _is_stored(library, evolve(rule, name=taken)):
            return taken, False
        name = next(numbered)
    save(library, evolve(rule, name=name))
    return name, True


def _spelled_as_stored(library: Library, name: str) -> str:
    stored = library.folder(FOLDER).keys()
    return next((key for key in stored if key.casefold() == name.casefold()), "")


def _is_stored(library: Library, rule: HouseRule) -> bool:
    text = library.folder(FOLDER).get(rule.name)
    with suppress(Unreadable):
        return text is not None and house_rules.read(text).plays_as(rule)
    return False
