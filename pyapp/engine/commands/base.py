"""A command, as a button, a form and a typed line all make it."""

from collections.abc import Iterable, Mapping

from attrs import field, frozen

Words = tuple[str, ...]
"""This is one argument as it was given. A list, such as several targets, has several words."""


@frozen
class Command:
    verb: str
    args: Mapping[str, Words] = field(factory=dict, eq=lambda args: frozenset(args.items()))
    data: object = None
    """This carries what cannot be typed, such as stat blocks, to a rule that has a parameter called `data`."""


def words(value: object) -> Words:
    """Spell a value the way a GM would type it."""
    match value:
        case None:
            return ()
        case bool():
            return ("yes" if value else "no",)
        case str() | int():
            return (str(value),)
        case Iterable():
            return tuple(word for item in value for word in words(item))
    return (str(value),)


def command(verb: str, /, **args: object) -> Command:
    """Make a command from plain values, leaving out those that are None."""
    return Command(verb, {key: words(value) for key, value in args.items() if value is not None})
