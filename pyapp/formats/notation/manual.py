"""Answer `help` from the commands' own declarations and from the manual's rules."""

import json
import re
from collections.abc import Mapping

from pyapp.engine.commands import Choice, Flag, Number, NumberOr, Numbers, Param, Refusal, Trait, Verb
from pyapp.engine.core import Table
from pyapp.formats.notation import usage

RULE_NUMBER = r"[A-Z][1-9][0-9]?"
RULEBOOK = "manual/rules.json"
"""The site has the manual's rules in this file. See pyapp/tools/manual."""


def overview(verbs: Mapping[str, Verb]) -> str:
    lines = [f"{name}: {verb.summary}" for name, verb in verbs.items()]
    return "\n".join(["“help COMMAND” explains one of these, and “help S9” a rule.", *lines])


def explain(verb: Verb, table: Table) -> str:
    params = [param for param in verb.params_in(table.rules) if Trait.UNLISTED not in param.traits]
    return "\n".join([usage(verb.name, params), verb.summary, *map(_explain, params)])


def rule_number(typed: str) -> str:
    """Read a rule's number in any letter case, also in the brackets that the log gives it. Other text gives none."""
    found = re.fullmatch(rf"\(?({RULE_NUMBER})\)?", typed.upper())
    return found[1] if found else ""


def quote_rule(number: str, rulebook: bytes, system: str) -> str:
    """Quote a rule as this system has it, and as all do. What another system makes of a shared rule is left out."""
    if not (stated := json.loads(rulebook).get(number)):
        raise Refusal(f"The manual has no rule {number}.")
    meant = [each for name in (system, "") for each in stated if each["system"] == name]
    return "\n".join(each["text"] for each in meant or stated)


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
