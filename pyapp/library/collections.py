"""This module keeps the GM's collections of creatures.

`collection/NAME` is a small head, which is deleted, replaced and brought back as a party is. It names the pages under
`pages/ID/`. The id is their checksum, so they never change, and they stay for as long as some head names them.
"""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count

from attrs import evolve, frozen

from pyapp.engine.commands import Refusal, require
from pyapp.formats.data import bounded
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import Unreadable, reading
from pyapp.library.lineage import tag_of
from pyapp.library.storage import Folder

MOST_STORED = 60 * bounded.MEGABYTE
"""All collections together may take this many characters."""


@frozen
class Head:
    id: str
    size: int
    creatures: int = 0
    spells: int = 0
    conditions: int = 0
    games: tuple[str, ...] = ()
    """An empty name stands for creatures of no known game."""
    added: int = 0
    """It was imported at this time, in seconds since 1970."""


@lru_cache(256)
def _head(text: str) -> Head | None:
    with suppress(Unreadable), reading("save"):
        head: Head = structure(bounded.loads(text, "save"), Head)
        require(head.id.isalnum(), "it names no pages")
        return head
    return None


def heads(root: Folder) -> dict[str, Head | None]:
    """Give each collection's head by its name, in the order of the alphabet. One that cannot be read is None."""
    folder = root.within("collection")
    return {name: _head(folder.get(name) or "") for name in sorted(folder.keys(), key=str.casefold)}


def pages_of(root: Folder, head: Head) -> Folder:
    return root.within(f"pages/{head.id}")


def new_head(pages: Mapping[str, str], games: Sequence[str | None], *counts: int) -> Head:
    """Describe some pages. The counts are those of the creatures, the spells and the conditions."""
    creatures, spells, conditions = counts
    size, named = sum(map(len, pages.values())), tuple(game or "" for game in games)
    return Head(_checksum(pages), size, creatures, spells, conditions, named, int(time.time()))


def keep(root: Folder, name: str, head: Head, pages: Mapping[str, str]) -> None:
    """Store a collection in place of any of that name, or refuse if the collections would be too large."""
    others = sum(each.size for other, each in heads(root).items() if each and other != name)
    if others + head.size > MOST_STORED:
        most, taken = MOST_STORED // bounded.MEGABYTE, round((others + head.size) / bounded.MEGABYTE)
        raise Refusal(
            f"Collections may take {most} MB in all, and with this they would take {taken}. Remove one first."
        )
    _write(root, name, head, pages)


def erase_unnamed(root: Folder, deleted_heads: Sequence[str]) -> None:
    """Erase the pages that neither a collection nor anything in Recently deleted names."""
    named = {head.id for head in (*heads(root).values(), *map(_head, deleted_heads)) if head}
    folder = root.within("pages")
    for id_ in {key.partition("/")[0] for key in folder.keys()} - named:  # noqa: SIM118
        # The pages have not been read, so only their list can say which there are.
        pages = folder.within(id_)
        pages.apply(dict.fromkeys(["head", *(pages.get("head") or "").split()]))


def backed_up(root: Folder) -> dict[str, str]:
    """Give the keys and texts that a backup holds of the collections."""
    items = {f"collection/{name}": text for name, text in root.within("collection").contents().items()}
    for head in filter(None, heads(root).values()):
        items |= {f"pages/{head.id}/{page}": text for page, text in pages_of(root, head).contents().items()}
    return items


def restore(backup: Folder, root: Folder) -> tuple[list[str], list[str]]:
    """Add a backup's collections that are not here. Name those that were added, and those that are damaged."""
    added, damaged, here = [], [], {head.id for head in heads(root).values() if head}
    for name, head in heads(backup).items():
        pages = (
            {page: text for page, text in pages_of(backup, head).contents().items() if page != "head"} if head else {}
        )
        if head is None or _checksum(pages) != head.id:
            damaged.append(name)
        elif head.id not in here:
            names = (f"{name} ({number})" if number > 1 else name for number in count(1))
            added.append(next(each for each in names if root.within("collection").get(each) is None))
            _write(root, added[-1], evolve(head, size=sum(map(len, pages.values()))), pages)
        elif not pages.items() <= pages_of(root, head).contents().items():
            pages_of(root, head).apply({**pages, "head": " ".join(pages)})
            added.append(name)
    return added, damaged


def _write(root: Folder, name: str, head: Head, pages: Mapping[str, str]) -> None:
    changes = {f"pages/{head.id}/{page}": text for page, text in {**pages, "head": " ".join(pages)}.items()}
    root.apply(changes | {f"collection/{name}": bounded.dumps(unstructure(head))})


def _checksum(pages: Mapping[str, str]) -> str:
    tags = {page: tag_of(text) for page, text in pages.items()}
    return tag_of(tags) + tag_of([tags])
