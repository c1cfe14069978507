"""Read a typed line as a `Command`, and write one back as a line."""

import re
from collections.abc import Iterable, Sequence

from attrs import frozen

from pyapp.engine.commands import Command, Param, ParseError, Words, quoted, unknown
from pyapp.engine.commands.kinds import Copies, Flag, Numbers, Spaced, Text, Unrolled

LONGEST_LINE = 100_000

# A token runs to the next space that is neither inside quotes nor after a comma.
TOKEN = re.compile(r'(?:"[^"]*"|,\s*|[^\s",])+')
_KEY = re.compile(r"([A-Za-z_]\w*)=")
_PIECE = re.compile(r'"((?:[^"]|"")*)"|(,\s*)|([^",]+)')


@frozen
class Token:
    """A token is one argument of a typed line, with its key if it has one."""

    key: str
    words: Words
    bare: str
    """This is the token in lower case, if it is one unquoted word, and so could be a flag."""


def read_token(text: str) -> Token:
    key = _KEY.match(text)
    words = [""]
    for inside, comma, plain in _PIECE.findall(text, key.end() if key else 0):
        if comma:
            words.append("")
        else:
            words[-1] += plain or inside.replace('""', '"')
    return Token(key[1].lower() if key else "", tuple(words), "" if key or '"' in text else text.lower())


def split_verb(line: str) -> tuple[str, str]:
    """Split a line into the command's name and the rest."""
    if len(line) > LONGEST_LINE:
        raise ParseError(f"A command is at most {LONGEST_LINE:,} characters long.")
    verb, *rest = line.strip().removeprefix(">").split(maxsplit=1) or [""]
    return verb.lower(), "".join(rest)


def parse(verb: str, rest: str, params: Sequence[Param]) -> Command:
    """Sort the rest of a line into the verb's arguments. Their values are read later, at the gate."""
    if len(params) == 1 and params[0].positional and isinstance(params[0].kind, Text) and not rest.startswith('"'):
        return Command(verb, {params[0].key: (rest,)} if rest else {})
    if rest.count('"') % 2:
        raise ParseError('A double quote is never closed. Inside quotes, write one as "".')
    flags = [param.key for param in params if isinstance(param.kind, Flag)]
    args: dict[str, Words] = {}
    for token in map(read_token, TOKEN.findall(rest)):
        unfilled = next((param for param in params if param.positional and param.key not in args), None)
        if token.key:
            key, words = token.key, token.words
        elif token.bare in flags and not (unfilled and unfilled.required):
            key, words = token.bare, ("yes",)
        elif unfilled and _may_fill(unfilled, token):
            key, words = unfilled.key, token.words
        elif len(params) == 1 and isinstance(params[0].kind, Numbers):
            key = params[0].key
            words = args.pop(key) + token.words
        elif params and isinstance(params[0].kind, Spaced) and list(args) == [params[0].key]:
            key = params[0].key
            words = (" ".join(args.pop(key) + token.words),)
        else:
            raise _one_too_many(verb, token, params, flags)
        if key in args:
            raise ParseError(f"{quoted(key)} is given twice.")
        args[key] = words
    return Command(verb, args)


def _may_fill(param: Param, token: Token) -> bool:
    """Keep a word with no digit out of a number that may be left out, since it is more likely a mistyped flag."""
    return not isinstance(param.kind, Copies | Unrolled) or bool(re.search(r"\d", "".join(token.words)))


def _one_too_many(verb: str, token: Token, params: Sequence[Param], flags: Iterable[str]) -> ParseError:
    word = ",".join(token.words)
    advice = f"Words that belong together go in double quotes. Write: {usage(verb, params)}"
    if any(param.key == token.bare for param in params):
        return ParseError(f"{quoted(word)} needs a value: {token.bare}=…")
    fault = unknown("flag", word, flags) if flags and not word[:1].isdigit() else f"{quoted(word)} is one too many."
    return ParseError(f"{fault} {advice}")


def usage(verb: str, params: Sequence[Param]) -> str:
    def shown(param: Param) -> str:
        if isinstance(param.kind, Flag):
            return f"[{param.key}]"
        if isinstance(param.kind, Copies):
            return "[xN]"
        text = param.key.upper() if param.positional else f"{param.key}=…"
        return text if param.required else f"[{text}]"

    keyed = [shown(param) for param in params if not param.positional]
    positional = [shown(param) for param in params if param.positional]
    return " ".join([verb, *positional, *(keyed if len(keyed) <= 4 else ["[FIELD=VALUE…]"])])


def quote(word: str) -> str:
    return word if re.fullmatch(r'[^\s",=]+', word) else '"' + word.replace('"', '""') + '"'


def write(command: Command, params: Sequence[Param]) -> str:
    """Write the line that gives this command."""
    parts, in_place = [command.verb], True
    for param in params:
        words = command.args.get(param.key)
        text = ",".join(map(quote, words or ("",)))
        in_place = in_place and param.positional and words is not None and any(words)
        if words is None or (param.positional and not any(words)):
            continue
        if in_place:
            parts.append(f"x{text.lstrip('xX')}" if isinstance(param.kind, Copies) else text)
        else:
            parts.append(param.key if isinstance(param.kind, Flag) and text == "yes" else f"{param.key}={text}")
    return " ".join(parts)
