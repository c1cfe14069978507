"""Read JSON text within limits. Storage, files and links all come in here."""

import json
from typing import Any

from pyapp.formats.data.unreadable import CutShort, Damaged, TooLarge

MEGABYTE = 1_000_000
MOST_BYTES = 5 * MEGABYTE
DEEPEST = 32

_AS_SQUARE = bytes.maketrans(b"{}", b"[]")
_NO_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))

dumps = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def require_size(size: int, what: str, most: int = MOST_BYTES) -> None:
    if size > most:
        raise TooLarge(what, f"{most // MEGABYTE} MB")


def loads(text: str, what: str, most: int = MOST_BYTES) -> Any:
    encoded = text[: most + 1].encode(errors="replace")
    require_size(len(encoded), what, most)
    _require_shallow(encoded, what)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Damaged(what, f"line {error.lineno} makes no sense at character {error.colno}") from None
    except ValueError:
        raise Damaged(what, "a number is far too long") from None


def _require_shallow(encoded: bytes, what: str) -> None:
    """Refuse deep nesting before the parser meets it: in a browser it overflows a stack that Python does not guard."""
    outside_strings = b"".join(encoded.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2])
    brackets = outside_strings.translate(_AS_SQUARE, _NO_BRACKETS)
    for _ in range(DEEPEST):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets or brackets.count(b"[") > DEEPEST:
        raise Damaged(what, "it is nested too deeply")
    if brackets.startswith(b"["):
        raise CutShort(what)
