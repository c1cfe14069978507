"""A backup is a whole library as one file. It holds the stored text as it is, so unreadable saves go along too."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, get_args

from attrs import frozen

from pyapp.engine.text import counted, listed
from pyapp.formats import saves
from pyapp.formats.data.records import structure
from pyapp.formats.data.unreadable import Unreadable, reading
from pyapp.formats.saves import files
from pyapp.library.encounters import Encounters, fingerprint, new_id
from pyapp.library.journal import Journal
from pyapp.library.storage import Folder, MemoryStorage

FOLDERS = ("party", "creature", "setting")


Outcome = Literal["added", "unreadable", "updated", "already_here"]
"""Restoring one encounter ends in one of these ways, each of which `Restored` counts in the field of that name."""


@frozen
class Restored:
    """This counts what a restore did. As text, it is the report for the GM."""

    added: int
    unreadable: int
    """This many saves could not be read, and were added as they are."""
    updated: int
    """This many encounters were replaced, because the backup had gone on from the very state that was here."""
    already_here: int
    groups_added: int
    """This many parties and creatures are new here."""
    differing: tuple[str, ...]
    """These parties and creatures are here in another form, which stays."""

    def __str__(self) -> str:
        told = {
            f"Restored {counted(self.added, 'encounter')}.": self.added,
            f"Brought {counted(self.updated, 'encounter')} up to date.": self.updated,
            f"Kept {counted(self.unreadable, 'save')} that cannot be read.": self.unreadable,
            f"Already here: {counted(self.already_here, 'encounter')}.": self.already_here,
            f"Parties and creatures added: {self.groups_added}.": self.groups_added,
            f"Left as you have them here: {listed(self.differing, most=6)}.": self.differing,
        }
        return " ".join(sentence for sentence, applies in told.items() if applies) or "The backup holds nothing new."


@frozen
class Backup:
    items: Mapping[str, str]


def write(root: Folder, encounters: Encounters) -> str:
    # So that the backup is known for an earlier state of these, however far they go on.
    for entry in encounters.entries():
        if not entry.problem:
            encounters.add_fingerprints(entry.id, [_state_of(encounters.journal(entry.id))])
    return write_folders(root, "encounter", *FOLDERS)


def write_folders(root: Folder, *names: str) -> str:
    items = {f"{name}/{key}": text for name in names for key, text in root.within(name).contents().items()}
    return files.write("backup", {"items": items})


def restore(file: str | bytes, root: Folder, encounters: Encounters) -> Restored:
    _, content = files.read(file, "backup")
    with reading("file"):
        backup = Folder(MemoryStorage(dict(structure(content, Backup).items)), "")
    theirs = Encounters(backup)
    outcomes = Counter(_restore_encounter(entry.id, theirs, encounters) for entry in theirs.entries())
    groups_added, differing = 0, []
    for name in FOLDERS:
        for key, text in backup.within(name).contents().items():
            here = root.within(name).get(key)
            if here is None:
                root.within(name).set(key, text)
                groups_added += name != "setting"
            elif here != text and name != "setting":
                differing.append(key)
    added, unreadable, updated, already_here = (outcomes[outcome] for outcome in get_args(Outcome))
    return Restored(added, unreadable, updated, already_here, groups_added, tuple(differing))


def _state_of(journal: Journal) -> str:
    return fingerprint(journal.head().revision)


def _restore_encounter(id_: str, theirs: Encounters, ours: Encounters) -> Outcome:
    source, target = theirs.journal(id_), ours.journal(id_)
    try:
        save = source.read()
    except Unreadable:
        return _carry_along(source.folder.contents(), id_, ours)
    encounter, here = save.history.present.encounter, ours.readable(id_)
    fingerprints = [*filter(lambda key: key.startswith("from/"), source.folder.keys()), _state_of(source)]
    steps_here = saves.timeline(here.history) if here else ()
    if any(map(ours.readable, ours.with_fingerprint([_state_of(source)]))) or ours.identical(encounter, whole=True):
        return "already_here"
    updating = here is not None and _state_of(target) in fingerprints
    if updating:
        target.read()
    elif any(step.encounter == encounter for step in steps_here):
        return "already_here"
    else:
        id_ = _free_id(id_, ours)
        target = ours.journal(id_)
    ours.write(target, save, like=source.head())
    ours.add_fingerprints(id_, fingerprints)
    return "updated" if updating else "added"


def _carry_along(parts: Mapping[str, str], id_: str, ours: Encounters) -> Outcome:
    parts_fingerprint = fingerprint({key: text for key, text in parts.items() if not key.startswith("from/")})
    if parts.items() <= ours.journal(id_).folder.contents().items() or ours.with_fingerprint([parts_fingerprint]):
        return "already_here"
    id_ = _free_id(id_, ours)
    for key in sorted(parts, key=lambda key: key == "head"):
        ours.journal(id_).folder.set(key, parts[key])
    ours.add_fingerprints(id_, [parts_fingerprint])
    return "unreadable"


def _free_id(wanted: str, encounters: Encounters) -> str:
    return wanted if wanted.isalnum() and encounters.journal(wanted).folder.get("head") is None else new_id()
