"""This module finds the encounters in storage."""

import re
from secrets import token_hex

from attrs import Factory, asdict, frozen

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.saves import Lineage
from pyapp.library.deleted import RecentlyDeleted
from pyapp.library.journal import EncounterSummary, Journal
from pyapp.library.lineage import TAG_LENGTH
from pyapp.library.storage import Folder

_SAVED = re.compile(r'"saved": ?([0-9]{1,16})')


@frozen(kw_only=True)
class SavedEncounter(EncounterSummary):
    id: str
    saved: float = 0
    """It was saved at this time, in seconds since 1970."""
    problem: str = ""
    """This says why the encounter cannot be read, if it cannot."""
    lineage: Lineage = Factory(dict)
    sources: tuple[str, ...] = ()
    """These are the tags of links, files and backups without a lineage that it is known to have gone on from."""


def new_id() -> str:
    return token_hex(6)


class Encounters:
    def __init__(self, root: Folder) -> None:
        self._all = root.within("encounter")
        self._deleted = RecentlyDeleted(root)

    def journal(self, id_: str) -> Journal:
        return Journal(self._all.within(id_))

    def exists(self, id_: str) -> bool:
        return self._all.get(f"{id_}/head") is not None

    def ids(self) -> list[str]:
        keys, deleted = self._all.keys(), self._deleted.keys()
        ids = (key.removesuffix("/head") for key in keys if key.endswith("/head"))
        return [id_ for id_ in ids if id_ not in deleted]

    def heads(self) -> dict[str, str]:
        """Give each encounter's head as it is stored, by id."""
        return {id_: self._all.get(f"{id_}/head") or "" for id_ in self.ids()}

    def times_saved(self) -> dict[str, float]:
        """Give the time at which each encounter was saved, by id. No head is parsed, so this is quick at the start."""
        return {id_: int(found[1]) / 1000 for id_, head in self.heads().items() if (found := _SAVED.search(head))}

    def entries(self) -> list[SavedEncounter]:
        """List the encounters that are not deleted, newest first."""
        sources: dict[str, list[str]] = {}
        keys = self._all.keys()
        for id_, _, tag in (key.partition("/from/") for key in keys if "/from/" in key):
            sources.setdefault(id_, []).append(tag[:TAG_LENGTH])
        found = (self.entry(id_, tuple(sources.get(id_, ()))) for id_ in self.ids())
        return sorted(found, key=lambda entry: (-entry.saved, entry.id))

    def entry(self, id_: str, sources: tuple[str, ...] = ()) -> SavedEncounter:
        try:
            head = self.journal(id_).head()
        except Unreadable as unreadable:
            return SavedEncounter(id=id_, problem=str(unreadable))
        summary = asdict(head.summary, recurse=False)
        return SavedEncounter(**summary, id=id_, saved=head.saved / 1000, lineage=head.full_lineage, sources=sources)

    def add_source(self, id_: str, tag: str) -> None:
        self._all.set(f"{id_}/from/{tag}", "")
