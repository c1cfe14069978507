"""A backup is a whole library as one file. It holds the stored text as it is, so unreadable saves go along too."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from attrs import frozen

from pyapp.engine.text import counted, listed
from pyapp.formats import saves
from pyapp.formats.data.records import structure
from pyapp.formats.data.unreadable import Unreadable, reading
from pyapp.formats.saves import Save, files
from pyapp.library import collections, party_records
from pyapp.library.adopting import Arrival, Outcome, adopt
from pyapp.library.encounters import Encounters, SavedEncounter, new_id
from pyapp.library.lineage import tag_of
from pyapp.library.storage import Folder, MemoryStorage, StorageError

FOLDERS = ("party", "creature", "rule", "setting")


@frozen
class Restored:
    """This counts what a restore did. As text, it is the report for the GM."""

    added: int
    updated: int
    kept_both: int
    already_here: int
    unreadable: int
    """This many saves could not be read, and were added as they are."""
    groups_added: int
    """This many parties and creatures are new here."""
    parties_updated: tuple[str, ...]
    rules_added: int
    differing: tuple[str, ...]
    """These parties, creatures and house rules are here in another form, which stays."""
    collections_added: Sequence[str] = ()
    collections_damaged: Sequence[str] = ()

    def __str__(self) -> str:
        told = {
            f"Restored {counted(self.added, 'encounter')}.": self.added,
            f"Brought {counted(self.updated, 'encounter')} up to date.": self.updated,
            f"Played on in both places, and kept twice: {counted(self.kept_both, 'encounter')}.": self.kept_both,
            f"Kept {counted(self.unreadable, 'save')} that cannot be read.": self.unreadable,
            f"Already here: {counted(self.already_here, 'encounter')}.": self.already_here,
            f"Parties and creatures added: {self.groups_added}.": self.groups_added,
            f"House rules added: {self.rules_added}.": self.rules_added,
            f"Parties brought up to date: {listed(self.parties_updated, most=6)}.": self.parties_updated,
            f"Collections added: {listed(self.collections_added, most=6)}.": self.collections_added,
            f"Damaged in the backup: {listed(self.collections_damaged, most=6)}.": self.collections_damaged,
            f"Left as you have them here: {listed(self.differing, most=6)}.": self.differing,
        }
        return " ".join(sentence for sentence, applies in told.items() if applies) or "The backup holds nothing new."


@frozen
class Backup:
    items: Mapping[str, str]


def write(root: Folder, unsaved: Mapping[str, Save]) -> str:
    """Back up the library, with the fights that storage has not taken in place of what it holds of them."""
    root.require()
    stored = (f"encounter/{entry.id}" for entry in Encounters(root).entries() if entry.id not in unsaved)
    items = _items(root, *stored, *FOLDERS) | collections.backed_up(root)
    for id_, save in unsaved.items():
        journal = Encounters(Folder(MemoryStorage(items), "")).journal(id_)
        try:
            journal.write(save)
        except StorageError:
            # A file leaves out what does not fit within the limit of one encounter.
            journal.write(saves.read_file(saves.write_file(save)))
    return files.write("backup", {"items": items})


def write_encounter(root: Folder, id_: str) -> str:
    return files.write("backup", {"items": _items(root, f"encounter/{id_}")})


def _items(root: Folder, *names: str) -> dict[str, str]:
    return {f"{name}/{key}": text for name in names for key, text in root.within(name).contents().items()}


def restore(file: str | bytes, root: Folder) -> Restored:
    _, content = files.read(file, "backup")
    with reading("file"):
        backup = Folder(MemoryStorage(dict(structure(content, Backup).items)), "")
    root.require()
    theirs, ours = Encounters(backup), Encounters(root)
    # Each stored encounter stands for at most one of the backup's, so that none of those is lost in another.
    unmatched = {entry.id: entry for entry in ours.entries()}
    outcomes = Counter(_restore_encounter(entry, theirs, ours, unmatched) for entry in theirs.entries())
    return Restored(
        outcomes[Outcome.ADDED],
        outcomes[Outcome.UPDATED],
        outcomes[Outcome.KEPT_BOTH],
        outcomes[Outcome.SAME] + outcomes[Outcome.OLDER],
        outcomes[None],
        *_restore_folders(backup, root),
        *collections.restore(backup, root),
    )


def _restore_folders(backup: Folder, root: Folder) -> tuple[int, tuple[str, ...], int, tuple[str, ...]]:
    added, updated, differing = Counter[str](), list[str](), list[str]()
    for name in FOLDERS:
        for key, text in backup.within(name).contents().items():
            here = root.within(name).get(key)
            if here is None:
                root.within(name).set(key, text)
                added[name] += 1
            elif name == "party" and (merged := party_records.merged(here, text)) != here:
                root.within(name).set(key, merged)
                updated.append(key)
            elif here != text and name != "setting":
                differing.append(key)
    return added["party"] + added["creature"], tuple(updated), added["rule"], tuple(differing)


def _restore_encounter(
    entry: SavedEncounter, theirs: Encounters, ours: Encounters, unmatched: dict[str, SavedEncounter]
) -> Outcome | None:
    """Restore one encounter. There is no outcome for one that cannot be read, and is added as it is."""
    source = theirs.journal(entry.id)
    parts = source.folder.contents()
    spare_id = tag_of(parts)
    for id_ in (entry.id, spare_id):
        if id_ in unmatched and parts.items() <= ours.journal(id_).folder.contents().items():
            del unmatched[id_]
            return Outcome.SAME
    with suppress(Unreadable):
        save, head = source.read(), source.head()
        if not source.recovered:
            arrival = Arrival(save, bool(head.lineage), entry.sources, entry.id, head.saved)
            adopted = adopt(ours, arrival, list(unmatched.values()))
            unmatched.pop(adopted.id, None)
            return adopted.outcome
    free = next(id_ for id_ in (entry.id, spare_id, new_id()) if id_.isalnum() and not ours.exists(id_))
    ours.journal(free).folder.apply(parts)
    return None
