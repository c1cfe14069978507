"""Parse JSON within the limits."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import MAX_DEPTH, TOO_DEEP
from pyapp.formats.importers.node import Node

_NO_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_DEEPER = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_GAP = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder(strict=False)


def documents(text: str) -> Iterator[Node]:
    """Yield each document in the text, since a Foundry pack holds one on every line."""
    _require_shallow(text)
    position = _after_gap(text, 0)
    while position < len(text):
        value, position = _decoded(text, position)
        yield value


def streamed(text: str) -> Iterator[tuple[Node, float]]:
    """Yield each document, or each item of one that is a list, with the share of the text that has been parsed."""
    _require_shallow(text)
    position, is_in_list = _after_gap(text, 0), False
    while position < len(text):
        if text[position] == ("]" if is_in_list else "["):
            position, is_in_list = _after_gap(text, position + 1), not is_in_list
        else:
            value, position = _decoded(text, position)
            yield value, position / len(text)
    if is_in_list:
        raise Unreadable("This JSON is cut short, so its last entries may be missing.")


def _require_shallow(text: str) -> None:
    """This comes before parsing, because in a browser a stack overflow cannot be caught."""
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = b"".join(unescaped.split(b'"')[::2]).translate(None, _NO_BRACKETS)
    if max(accumulate(map(_DEEPER.__getitem__, brackets)), default=0) > MAX_DEPTH:
        raise Unreadable(TOO_DEEP)


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _decoded(text: str, position: int) -> tuple[Node, int]:
    try:
        value, end = _DECODER.raw_decode(text, position)
    except json.JSONDecodeError as error:
        raise Unreadable(f"This JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}.") from error
    except ValueError as error:
        raise Unreadable("This JSON holds a number too long to read.") from error
    return Node(value), _after_gap(text, end)
