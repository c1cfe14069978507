"""Commands and fields, declared as data. Parsing, forms, completion and help all derive from these.

A rule's signature is its declaration: `Annotated[type, kind, "Label", "hint", Trait...]`. Its positional
parameters are positional in the notation, and its keyword-only ones are written `KEY=VALUE`.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import attrs
from attrs import frozen

from pyapp.engine.commands.base import Command, Words
from pyapp.engine.commands.kinds import Kind
from pyapp.engine.commands.refusals import Missing, unknown

Rule = Callable[..., str | None]
"""A rule changes the table, or answers a question."""


class Trait(Enum):
    """What else is true of a creature's field, or of a command's parameter."""

    MAIN = auto()
    """The form for adding a creature shows it without being unfolded."""
    ONE_FIGHT = auto()
    """It tells how a creature came into one fight, so a saved creature does not keep it."""
    BONUS = auto()
    """It is marked as blank when an import does not settle the initiative bonus."""
    UNLISTED = auto()
    """Help leaves it out. It is read only so that the refusal can say why it does not apply."""


@frozen(cache_hash=True)
class Param:
    """One argument of a command, or one field of a record."""

    name: str
    """This is the name in Python, and `key` is the name as it is typed."""
    kind: Kind
    label: str
    hint: str = ""
    default: Any = None
    required: bool = False
    positional: bool = False
    traits: tuple[Trait, ...] = ()

    @property
    def key(self) -> str:
        return self.name.rstrip("_")

    def read(self, words: Words, table: Any) -> Any:
        """Read the value from what was typed. A blank gives the default, unless a value is required."""
        if any(word.strip() for word in words):
            return self.kind.read(words, self.label, table)
        if self.required:
            raise Missing(f"{self.label} is missing.")
        return self.default


class When(Enum):
    """The stage of an encounter in which a command may be given."""

    ALWAYS = auto()
    PREPARING = auto()
    RUNNING = auto()


@frozen
class ForPlayers:
    """A player at a live table may send the command, for their own character and when it is on offer."""

    call: str = ""
    """The phone asks for it in these words, if the table is waiting for it."""
    only: tuple[str, ...] | None = None
    """The player may give these arguments and no others."""
    answered: Callable[[Any, Any], bool] = lambda table, who: False
    """This tells whether the table has what it called for from a creature, though the command is still on offer."""


@frozen
class Verb:
    """A command's declaration: its rule, its parameters, and when it may be given."""

    name: str
    summary: str
    rule: Rule
    params: tuple[Param, ...]
    when: When
    fields: Callable[[Any], tuple[Param, ...]] | None = None
    """This gives more parameters, which depend on the ruleset. The rule gets them unread, as `fields`."""
    players: ForPlayers | None = None

    def params_in(self, rules: Any) -> tuple[Param, ...]:
        return self.params + (self.fields(rules) if self.fields else ())

    def read(self, table: Any, command: Command) -> dict[str, Any]:
        """Read a command into the arguments of its rule."""
        args, keys = command.args, [param.key for param in self.params_in(table.rules)]
        for key in args:
            if key not in keys:
                raise unknown(f"field of “{self.name}” in {table.rules.name} called", key, keys)
        values = {param.name: param.read(args.get(param.key, ()), table) for param in self.params}
        if self.fields:
            values["fields"] = {p.key: args[p.key] for p in self.fields(table.rules) if p.key in args}
        return values if command.data is None else values | {"data": command.data}


def _declared(name: str, annotation: object, **details: Any) -> Param | None:
    if get_origin(annotation) is not Annotated:
        return None
    _, kind, *rest = get_args(annotation)
    label, *hint = (each for each in rest if isinstance(each, str))
    traits = tuple(each for each in rest if isinstance(each, Trait))
    return Param(name, kind, label, "".join(hint), **details, traits=traits)


def _parameter(p: inspect.Parameter) -> Param | None:
    required, positional = p.default is p.empty, p.kind is not p.KEYWORD_ONLY
    default = None if required else p.default
    return _declared(p.name, p.annotation, default=default, required=required, positional=positional)


def verb(
    name: str = "",
    *,
    when: When = When.RUNNING,
    fields: Callable[[Any], tuple[Param, ...]] | None = None,
    players: ForPlayers | None = None,
) -> Callable[[Rule], Verb]:
    """Make a rule a command. The first line of its docstring is its help."""

    def declare(rule: Rule) -> Verb:
        params = map(_parameter, inspect.signature(rule).parameters.values())
        summary = (rule.__doc__ or "").partition("\n")[0]
        return Verb(name or rule.__name__, summary, rule, tuple(filter(None, params)), when, fields, players)

    return declare


@cache
def fields_of(record: type) -> tuple[Param, ...]:
    """Give the fields of an attrs class that a GM can type."""
    return tuple(filter(None, (_declared(a.name, a.type, default=a.default) for a in attrs.fields(record))))


def read_fields(params: Iterable[Param], given: Mapping[str, Words], table: Any) -> dict[str, Any]:
    """Read the fields that were given, and give their values by their Python names."""
    return {param.name: param.read(given[param.key], table) for param in params if param.key in given}
