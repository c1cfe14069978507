"""Parse JSON within the limits."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import MAX_DEPTH, TOO_DEEP
from pyapp.formats.importers.node import Node

_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.?)*+"?|[^"\[\]{}]++)++', re.DOTALL)
_GAP = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder(strict=False)


def documents(text: str) -> Iterator[Node]:
    """Yield each document in the text, since a Foundry pack holds one on every line."""
    # Checked before parsing, because in a browser a stack overflow cannot be caught.
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
    if any(depth > MAX_DEPTH for depth in depths):
        raise Unreadable(TOO_DEEP)
    position = 0
    while (gap := _GAP.match(text, position)) and gap.end() < len(text):
        try:
            value, position = _DECODER.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise Unreadable(
                f"This JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}."
            ) from error
        except ValueError as error:
            raise Unreadable("This JSON holds a number too long to read.") from error
        yield Node(value)
