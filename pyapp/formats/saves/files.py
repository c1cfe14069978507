"""A file of Segue's own is JSON that says what it holds, and in which version of the format."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pyapp.formats.data import bounded
from pyapp.formats.data.unreadable import Damaged, NotSegues, WrongKind
from pyapp.formats.saves import snapshot

LARGEST = {"encounter": bounded.MOST_BYTES, "backup": 250 * bounded.MEGABYTE}
"""A file of each kind may have this many bytes."""

_KIND = re.compile(r'"segue"\s*:\s*"(\w+)"', re.ASCII)
_ELSEWHERE = {
    "encounter": "This file holds one encounter, and is no backup. Open it instead.",
    "backup": "This file is a backup of a whole library. Restore it instead.",
}


def write(kind: str, content: Mapping[str, Any]) -> str:
    # In ASCII, a file survives being saved again in another encoding.
    text = json.dumps({"segue": kind, "version": snapshot.VERSION, **content}, separators=(",", ":")) + "\n"
    bounded.require_size(len(text), kind, LARGEST[kind])
    return text


def kind_of(file: str | bytes) -> str | None:
    """Tell whether a file claims to be an `encounter` or a `backup`. Give None for one that is not Segue's."""
    try:
        found = _KIND.search(_text(file))
    except NotSegues:
        return None
    return found[1] if found else None


def read(file: str | bytes, kind: str) -> tuple[int, dict[str, Any]]:
    """Give a file's version and its content, or raise `Unreadable`."""
    bounded.require_size(len(file), "file", max(LARGEST.values()))
    text = _text(file)
    claimed = kind_of(text)
    if claimed is None:
        raise NotSegues("file")
    if claimed != kind and claimed in _ELSEWHERE:
        raise WrongKind(_ELSEWHERE[claimed])
    content = bounded.loads(text, "file", LARGEST[kind])
    if not isinstance(content, dict) or "segue" not in content:
        raise NotSegues("file")
    version = snapshot.known_version(content.pop("version", None), "file")
    if content.pop("segue") != kind:
        raise Damaged("file", "it does not say what it holds")
    return version, content


def _text(file: str | bytes) -> str:
    if isinstance(file, str):
        return file.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
    try:
        return file.decode(json.detect_encoding(file))
    except UnicodeDecodeError:
        raise NotSegues("file, or it was saved again in an encoding other than UTF-8") from None
