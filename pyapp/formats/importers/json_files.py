"""Find the creatures in a JSON file, and hand each to the reader of its format."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers import foundry, improved_initiative, other_tools, pathbuilder, srd_json
from pyapp.formats.importers.batch import MAX_ENTRIES, Batch, BatchBuilder, check_count
from pyapp.formats.importers.json_document import documents
from pyapp.formats.importers.node import Node

_FORMATS: list[tuple[str, Callable[[Node], bool], Callable[[Node], StatBlock]]] = [
    ("Improved Initiative", improved_initiative.recognises, improved_initiative.read),
    ("Pathbuilder 2e", pathbuilder.recognises, pathbuilder.read),
    ("5e-bits or Open5e", srd_json.recognises, srd_json.read),
    ("Foundry actor", foundry.recognises, foundry.read),
]
_UNKNOWN = (
    "This JSON is not a creature from Foundry, Improved Initiative, Pathbuilder 2e, 5e-bits or Open5e, "
    "or it has no name. Copy its stat block as text, and paste that."
)
_OPENING = re.compile(r'\s*+(?:\{(?!\{)|\[\s*+(?:[{"\]]|\[\s*+[\[{\]"]|\d[\d\s,]*+\]\s*+\Z))')
_HAS_COMMENT = re.compile(r"//(?<!://)")
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*+//.*")


def as_json(text: str) -> str | None:
    """Give the text without its lines of comment, or None if it is no JSON."""
    text = _COMMENT_LINE.sub("", text) if _HAS_COMMENT.search(text) else text
    return text if _OPENING.match(text) else None


def label_of(entry: Node, number: int) -> str:
    """Name an entry for a message about it."""
    return entry.first("name", "Name").text or f"Entry {number}"


def read_entry(entry: Node) -> StatBlock:
    _, reader = _format_of(entry)
    return reader(entry)


def _format_of(entry: Node) -> tuple[str, Callable[[Node], StatBlock]]:
    """Give the name and the reader of an entry's format, or raise `Unreadable`."""
    if refusal := other_tools.refusal(entry):
        raise Unreadable(refusal)
    for name, recognises, reader in _FORMATS:
        if recognises(entry):
            return name, reader
    raise Unreadable(_UNKNOWN)


def read(source: str) -> Batch | None:
    if (text := as_json(source)) is None:
        return None
    found = BatchBuilder()
    formats, refusals = [], []
    held = (entry for document in documents(text) for entry in entries(document))
    for number, entry in enumerate(held, 1):
        try:
            name, reader = _format_of(entry)
        except Unreadable as refusal:
            refusals.append(str(refusal))
            found.report(label_of(entry, number), str(refusal))
        else:
            formats.append(name)
            found.add(label_of(entry, number), partial(reader, entry))
    if not formats:
        # Advice for a known tool says more than that the format is unknown.
        raise Unreadable(next((each for each in refusals if each != _UNKNOWN), _UNKNOWN))
    return found.batch(*formats)


def entries(node: Node) -> Iterator[Node]:
    """Unwrap lists, exports, API pages and other envelopes."""
    inner: Iterable[Node]
    if isinstance(node.value, list):
        inner = node
    elif improved_initiative.is_collection(node):
        inner = improved_initiative.members(node)
    elif not _is_creature(node) and (held := _contents(node)):
        inner = held
    else:
        yield node
        return
    for child in inner:
        yield from entries(child)


def _is_creature(node: Node) -> bool:
    # An actor without a name would otherwise be taken for a mere envelope of its items.
    is_known = other_tools.recognises(node) or any(recognises(node) for _, recognises, _ in _FORMATS)
    return is_known or foundry.is_creature(node)


def _contents(envelope: Node) -> list[Node]:
    """Return the members that are, or list, something with a name."""

    def is_named(node: Node) -> bool:
        return bool(node.first("name", "Name", "build.name", "fields.name"))

    if isinstance(envelope.value, dict):
        check_count(len(envelope.value))
    return [member for member in envelope if is_named(member) or any(map(is_named, islice(member, MAX_ENTRIES)))]
