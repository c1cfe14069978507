"""Commands and fields, declared as data. Parsing, forms, completion and help all derive from these.

A rule's signature is its declaration: `Annotated[type, kind, "Label", "hint"]`. Its positional parameters
are positional in the notation, and its keyword-only ones are written `KEY=VALUE`.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin

import attrs
from attrs import frozen

from pyapp.engine.commands.command import Words
from pyapp.engine.commands.kinds import Kind
from pyapp.engine.commands.refusals import Missing, unknown

if TYPE_CHECKING:
    from pyapp.engine.core.ruleset import AnySystem
    from pyapp.engine.core.table import AnyTable

Rule = Callable[..., str | None]
"""Changes the table, or answers a question."""


@frozen
class Param:
    name: str
    """As in Python. `key` is as it is typed."""
    kind: Kind
    label: str
    hint: str = ""
    default: Any = None
    required: bool = False
    positional: bool = False

    @property
    def key(self) -> str:
        return self.name.rstrip("_")

    def read(self, words: Words, table: "AnyTable") -> Any:
        """Left blank, it has its default."""
        if any(word.strip() for word in words):
            return self.kind.read(words, self.label, table)
        if self.required:
            raise Missing(f"{self.label} is missing.")
        return self.default


class When(Enum):
    ALWAYS = auto()
    PREPARING = auto()
    RUNNING = auto()


@frozen
class Verb:
    name: str
    summary: str
    rule: Rule
    params: tuple[Param, ...]
    when: When
    fields: Callable[["AnySystem"], tuple[Param, ...]] | None = None
    """More parameters, which depend on the system. The rule gets them unread, as `fields`."""

    def params_in(self, system: "AnySystem") -> tuple[Param, ...]:
        return self.params + (self.fields(system) if self.fields else ())

    def read(self, table: "AnyTable", args: Mapping[str, Words]) -> dict[str, Any]:
        """The rule's arguments."""
        keys = [param.key for param in self.params_in(table.system)]
        for key in args:
            if key not in keys:
                raise unknown(f"field of “{self.name}” in {table.system.name} called", key, keys)
        values = {param.name: param.read(args.get(param.key, ()), table) for param in self.params}
        if self.fields:
            values["fields"] = {p.key: args[p.key] for p in self.fields(table.system) if p.key in args}
        return values


def _declared(name: str, annotation: object, **traits: Any) -> Param | None:
    if get_origin(annotation) is not Annotated:
        return None
    _, kind, *texts = get_args(annotation)
    return Param(name, kind, *texts, **traits)


def verb(
    name: str = "", *, when: When = When.RUNNING, fields: Callable[["AnySystem"], tuple[Param, ...]] | None = None
) -> Callable[[Rule], Verb]:
    """Make a rule a command. The first line of its docstring is its help."""

    def declare(rule: Rule) -> Verb:
        params = (
            _declared(
                p.name,
                p.annotation,
                default=None if p.default is p.empty else p.default,
                required=p.default is p.empty,
                positional=p.kind is not p.KEYWORD_ONLY,
            )
            for p in inspect.signature(rule).parameters.values()
        )
        summary = (rule.__doc__ or "").partition("\n")[0]
        return Verb(name or rule.__name__, summary, rule, tuple(filter(None, params)), when, fields)

    return declare


@cache
def fields_of(record: type) -> tuple[Param, ...]:
    """The fields of an attrs class that a GM can type."""
    return tuple(filter(None, (_declared(a.name, a.type, default=a.default) for a in attrs.fields(record))))


def values_of(record: Any) -> dict[str, Any]:
    """What it has in those fields, by key."""
    return {param.key: getattr(record, param.name) for param in fields_of(record.__class__)}


def read_fields(params: Iterable[Param], given: Mapping[str, Words], table: "AnyTable") -> dict[str, Any]:
    """The values of those that were given, by their Python names."""
    return {param.name: param.read(given[param.key], table) for param in params if param.key in given}
