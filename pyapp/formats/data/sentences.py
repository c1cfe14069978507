"""A sentence is saved as a list of its code and its arguments. A bare text is one that was saved already worded.

A rule or a tone that is not the phrase's own follows the code, as in `effect-ends/G5/notice`. Among the arguments, a
list that starts with an empty code is a plain list.
"""

from typing import Any

from pyapp.catalogue import load_everything
from pyapp.engine.text import PHRASES, VERBATIM, Argument, Sentence, Tone
from pyapp.formats.data.unreadable import UnknownPart


def write_sentence(sentence: Sentence) -> Any:
    phrase = PHRASES[sentence.code]
    usual = (sentence.rule, sentence.tone) == (phrase.rule, phrase.tone)
    head = sentence.code if usual else f"{sentence.code}/{sentence.rule}/{sentence.tone}".removesuffix("/plain")
    return [head, *map(_write_argument, sentence.arguments)]


def _write_argument(value: Argument) -> Any:
    if isinstance(value, tuple):
        return ["", *map(_write_argument, value)]
    return write_sentence(value) if isinstance(value, Sentence) else value


def read_sentence(data: Any, read_plain: Any) -> Sentence:
    """Read a sentence, or raise `ValueError`. `read_plain` checks each number and text."""

    def argument(value: Any) -> Argument:
        if isinstance(value, list):
            return tuple(map(argument, value[1:])) if value[:1] == [""] else read_sentence(value, read_plain)
        return None if value is None else read_plain(value)

    match data:
        case str():
            return VERBATIM(read_plain(data))
        case [str(head), *arguments] if head.count("/") <= 2:
            code, *cited = read_plain(head).split("/")
        case _:
            raise ValueError("a sentence is expected")
    if code not in PHRASES:
        # An old part of the log may come from a system that the encounter has left behind.
        load_everything()
    if code not in PHRASES:
        raise UnknownPart("sentence", code)
    rule, tone = (*cited, "plain")[:2] if cited else (PHRASES[code].rule, PHRASES[code].tone)
    if tone not in tuple(Tone):
        raise UnknownPart("value", tone)
    return Sentence(code, tuple(map(argument, arguments)), rule, Tone(tone))
