"""Read the YAML of Obsidian's Fantasy Statblocks: which creatures it defines, and which it only refers to."""

import re
from functools import partial

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.bestiaries.names import name_key
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers.batch import Batch, BatchBuilder, Lookup
from pyapp.formats.importers.markup import inline_text, link_labels
from pyapp.formats.importers.node import Node
from pyapp.formats.importers.obsidian import layouts

_REFERENCES = ("monster", "creature", "extends")
_NAME = re.compile(r"""(?im)^["']?name["']?:(.*+)""")


def read(sources: list[str], title: str, bestiary: Lookup | None) -> Batch:
    """Read each block. One that has no name takes the note's title."""
    # PyYAML is slow to import in a browser, and only Obsidian's formats need it.
    from pyapp.formats.importers.obsidian.yaml_document import documents

    found = BatchBuilder()
    entries: list[Node] = []
    for number, source in enumerate(sources, 1):
        try:
            # The plugin lets a value begin with a link, which YAML would take for a list.
            entries += [entry.with_lower_keys() for entry in documents(link_labels(source)) if entry]
        except Unreadable as error:
            found.report(name_in(source) or f"Stat block {number}", str(error))
    own = {name_key(entry["name"].text): entry for entry in reversed(entries) if not _reference(entry)}
    for number, entry in enumerate(entries, 1):
        base = own.get(name_key(_reference(entry))) if _reference(entry) else None
        # A note often defines a creature in its front matter, and has a block below just to draw it.
        if base is None or layouts.changes_creature(entry):
            found.add(entry["name"].text or f"Stat block {number}", partial(_creature, entry, base, title, bestiary))
    return found.batch("Obsidian stat block")


def name_in(source: str) -> str:
    match = _NAME.search(source)
    return match[1].strip(" \"'") if match else ""


def _reference(entry: Node) -> str:
    reference = entry.first(*_REFERENCES)
    return next(iter(reference), reference).text


def _creature(entry: Node, base: Node | None, title: str, bestiary: Lookup | None) -> StatBlock:
    reference = _reference(entry)
    if base is not None:
        entry = Node({key: value.value for key, value in (*base.items(), *entry.items())})
    name = inline_text(entry["name"].text or reference or entry["title"].text or title)
    if reference and base is None:
        return layouts.variant(entry, name, reference, bestiary)
    return layouts.creature(entry, name)
