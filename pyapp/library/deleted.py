"""Whatever the GM deletes or replaces can be brought back for 30 days."""

import time
from contextlib import suppress
from secrets import token_hex

from attrs import frozen

from pyapp.engine.commands import Refusal
from pyapp.formats.data import bounded
from pyapp.formats.data.records import structure, unstructure
from pyapp.formats.data.unreadable import reading
from pyapp.library.storage import Folder

DAYS_KEPT = 30
DAY = 24 * 60 * 60


@frozen
class Deletion:
    folder: str
    name: str
    """This is the name of a party or a creature, or the id of an encounter."""
    at: int
    """It happened at this time, in seconds since 1970."""
    text: str = ""
    """This is the party or creature as it was stored. An encounter stays in its own folder."""
    replaced: bool = False


class RecentlyDeleted:
    def __init__(self, root: Folder) -> None:
        self._root = root
        self._notes = root.within("deleted")

    def entries(self) -> dict[str, Deletion]:
        """Return what can still be brought back, by key and newest first."""
        newest_first = sorted(self._deletions().items(), key=lambda item: -item[1].at)
        return {key: deletion for key, deletion in newest_first if not _has_expired(deletion)}

    def keys(self) -> set[str]:
        """Give the key of each deletion. An encounter's is its id."""
        return set(self._notes.keys())

    def holds_encounter(self, id_: str) -> bool:
        return self._notes.get(id_) is not None

    def delete_encounter(self, id_: str) -> str:
        return self._note(id_, Deletion("encounter", id_, int(time.time())))

    def delete(self, folder: str, name: str) -> str | None:
        """Delete a party or a creature, and return the key to bring it back by."""
        key = self.keep_copy(folder, name, replaced=False)
        self._root.within(folder).remove(name)
        return key

    def keep_copy(self, folder: str, name: str, *, replaced: bool = True) -> str | None:
        """Keep a party or a creature that is about to be overwritten. There is no key if nothing has that name."""
        text = self._root.within(folder).get(name)
        return text and self._note(token_hex(8), Deletion(folder, name, int(time.time()), text, replaced))

    def bring_back(self, key: str) -> str | None:
        """Put something back in its place. If another had taken its name, return the key under which that is kept."""
        deletion = self.entries().get(key)
        if deletion is None:
            raise Refusal("That is no longer in Recently deleted.")
        self._notes.remove(key)
        if deletion.folder == "encounter":
            return None
        displaced = self.keep_copy(deletion.folder, deletion.name)
        self._root.within(deletion.folder).set(deletion.name, deletion.text)
        return displaced

    def erase(self, key: str) -> None:
        """Delete something for good. An encounter's key is its id."""
        encounter = self._root.within(f"encounter/{key}")
        encounter.apply(dict.fromkeys(encounter.contents()))
        self._notes.remove(key)
        self.erase_pages()

    def erase_pages(self) -> None:
        """Erase the pages of the collections that can no longer be brought back."""
        if self._root.keys("pages/"):
            from pyapp.library import collections  # Only now, so that it costs no time at the start.

            heads = [each.text for each in self._deletions().values() if each.folder == "collection"]
            collections.erase_unnamed(self._root, heads)

    def erase_expired(self) -> None:
        for key, deletion in self._deletions().items():
            if _has_expired(deletion):
                self.erase(key)

    def _note(self, key: str, deletion: Deletion) -> str:
        self._notes.set(key, bounded.dumps(unstructure(deletion)))
        return key

    def _deletions(self) -> dict[str, Deletion]:
        found = {}
        for key, text in self._notes.contents().items():
            with suppress(Refusal), reading("save"):
                found[key] = structure(bounded.loads(text, "save"), Deletion)
        return found


def _has_expired(deletion: Deletion) -> bool:
    return time.time() - deletion.at > DAYS_KEPT * DAY
