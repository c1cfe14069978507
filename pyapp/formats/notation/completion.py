"""Complete a half-typed command, from the commands' own declarations."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from pyapp.engine.commands import Flag, Param, Verb
from pyapp.engine.core import Table
from pyapp.formats.notation import TOKEN, quote, read_token, usage

MOST_OFFERED = 8
LONGEST_COMPLETED = 2000


@frozen
class Completion:
    lines: tuple[tuple[str, str], ...] = ()
    """Each pair is a word on offer, with the whole line that it makes."""
    usage: str = ""


def complete(line: str, verbs: Mapping[str, Verb], table: Table) -> Completion:
    line = line.lstrip("> \t")
    if not line or len(line) > LONGEST_COMPLETED:
        return Completion()
    name, space, rest = line.partition(" ")
    if not space:
        return Completion(_lines("", name, ((verb, f"{verb} ") for verb in verbs)))
    if name.lower() not in verbs:
        return Completion()
    params = verbs[name.lower()].params_in(table.rules)
    unclosed = rest.count('"') % 2
    done = TOKEN.findall(rest + '"' if unclosed else rest)
    begun = done.pop() if done and (unclosed or rest.endswith(done[-1])) else ""
    token, tokens = read_token(begun), [read_token(each) for each in done]
    keyed = f"{token.key}=" if token.key else ""
    kept = line[: len(line) + unclosed - len(begun)] + keyed + "".join(f"{quote(w)}," for w in token.words[:-1])
    given = {each.key or each.bare for each in tokens}
    filled = sum(not each.key and each.bare not in {p.key for p in params if not p.positional} for each in tokens)
    positional = [param for param in params if param.positional]
    wanted = [param for param in params if param.key == token.key] if token.key else positional[filled:][:1]
    options = [(word, f"{quote(word)} ") for param in wanted for word in param.kind.suggestions(table)]
    if name.lower() == "help":
        options = [(verb, verb) for verb in verbs]
    if not token.key and not any(param.required for param in wanted):
        options += [_keyword(param) for param in params if not param.positional and param.key not in given]
    return Completion(_lines(kept, token.words[-1], options), usage(name.lower(), params))


def _keyword(param: Param) -> tuple[str, str]:
    return (param.key, f"{param.key} ") if isinstance(param.kind, Flag) else (f"{param.key}=", f"{param.key}=")


def _lines(kept: str, begun: str, options: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    fitting = [(word, kept + typed) for word, typed in options if word.casefold().startswith(begun.casefold())]
    fitting.sort(key=lambda each: each[0].casefold() != begun.casefold())
    return tuple(fitting[:MOST_OFFERED])
