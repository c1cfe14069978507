"""Find the creatures in a JSON file, and hand each to the reader of its format."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers import foundry, improved_initiative, pathbuilder, srd_json
from pyapp.formats.importers.batch import Batch, BatchBuilder
from pyapp.formats.importers.json_document import documents
from pyapp.formats.importers.node import Node

_FORMATS: list[tuple[str, Callable[[Node], bool], Callable[[Node], StatBlock]]] = [
    ("Improved Initiative", improved_initiative.recognises, improved_initiative.read),
    ("Pathbuilder 2e", pathbuilder.recognises, pathbuilder.read),
    ("5e-bits or Open5e", srd_json.recognises, srd_json.read),
    ("Foundry actor", foundry.recognises, foundry.read),
]
_UNKNOWN = "This JSON is not a creature from Foundry, Improved Initiative, Pathbuilder 2e, 5e-bits or Open5e."
_OPENING = re.compile(r'\s*+(?:\{(?!\{)|\[\s*+(?:[{"\]]|\[\s*+[\[{\]"]|\d[\d\s,]*+\]\s*+\Z))')
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*+//.*")


def read(text: str) -> Batch | None:
    text = _COMMENT_LINE.sub("", text)
    if not _OPENING.match(text):
        return None
    found = BatchBuilder()
    formats = []
    entries = (entry for document in documents(text) for entry in _entries(document))
    for number, entry in enumerate(entries, 1):
        label = entry.first("name", "Name").text or f"Entry {number}"
        for name, recognises, reader in _FORMATS:
            if recognises(entry):
                formats.append(name)
                found.add(label, partial(reader, entry))
                break
        else:
            found.report(label, _UNKNOWN)
    if not formats:
        raise Unreadable(_UNKNOWN)
    return found.batch(*formats)


def _entries(node: Node) -> Iterator[Node]:
    """Unwrap lists, exports, API pages and other envelopes."""
    if isinstance(node.value, list):
        inner = list(node)
    elif improved_initiative.is_collection(node):
        inner = improved_initiative.members(node)
    elif not any(recognises(node) for _, recognises, _ in _FORMATS) and (held := _contents(node)):
        inner = held
    else:
        yield node
        return
    for child in inner:
        yield from _entries(child)


def _contents(envelope: Node) -> list[Node]:
    """Return the members that are, or list, something with a name."""

    def is_named(node: Node) -> bool:
        return bool(node.first("name", "Name", "build.name", "fields.name"))

    return [member for member in envelope if is_named(member) or any(map(is_named, member))]
