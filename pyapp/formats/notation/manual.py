"""The answers to `help`, made from the commands' own declarations."""

from collections.abc import Mapping

from pyapp.engine.commands import Choice, Flag, Number, NumberOr, Numbers, Param, Trait, Verb
from pyapp.engine.core import Table
from pyapp.formats.notation import usage


def overview(verbs: Mapping[str, Verb]) -> str:
    lines = [f"{name}: {verb.summary}" for name, verb in verbs.items()]
    return "\n".join(["“help COMMAND” explains one of these.", *lines])


def explain(verb: Verb, table: Table) -> str:
    params = [param for param in verb.params_in(table.rules) if Trait.UNLISTED not in param.traits]
    return "\n".join([usage(verb.name, params), verb.summary, *map(_explain, params)])


def _explain(param: Param) -> str:
    match param.kind:
        case NumberOr(least=least, most=most, options=options):
            takes = f" ({', '.join(options)}, or {least} to {most})"
        case Number(least=least, most=most):
            takes = f" ({least} to {most})"
        case Numbers(each=each):
            takes = f" (a list, each {each.least} to {each.most})"
        case Choice(options=options):
            takes = f" ({', '.join(options)})"
        case Flag():
            takes = " (a flag)"
        case _:
            takes = ""
    return f"{param.key.upper() if param.positional else param.key}: {param.label}{takes}. {param.hint}".rstrip()
