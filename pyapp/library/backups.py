"""A whole library as one file. It holds the stored text as it is, so a save that cannot be read goes along too."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum, auto

from attrs import frozen

from pyapp.engine.text.prose import counted, listed
from pyapp.formats import saves
from pyapp.formats.data.records import structure
from pyapp.formats.data.unreadable import Unreadable, reading
from pyapp.formats.saves import files
from pyapp.library.encounters import Encounters, mark_of, new_id
from pyapp.library.journal import Journal
from pyapp.library.storage import Folder, MemoryStorage

SHELVES = ("party", "creature", "setting")


class Outcome(Enum):
    ADDED = auto()
    UNREADABLE = auto()
    UPDATED = auto()
    ALREADY_HERE = auto()


@frozen
class Restored:
    """What a restore did. As text, it is the report for the GM."""

    added: int
    unreadable: int
    """Also added, as they are."""
    updated: int
    """The backup had gone on from the very state that was here."""
    already_here: int
    shelved: int
    """Parties and creatures that are new here."""
    differing: tuple[str, ...]
    """Parties and creatures that are here in another form, which stays."""

    def __str__(self) -> str:
        told = {
            f"Restored {counted(self.added, 'encounter')}.": self.added,
            f"Brought {counted(self.updated, 'encounter')} up to date.": self.updated,
            f"Kept {counted(self.unreadable, 'save')} that cannot be read.": self.unreadable,
            f"Already here: {counted(self.already_here, 'encounter')}.": self.already_here,
            f"Parties and creatures added: {self.shelved}.": self.shelved,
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
            encounters.leave_marks(entry.id, [_state_of(encounters.journal(entry.id))])
    return write_folders(root, "encounter", *SHELVES)


def write_folders(root: Folder, *names: str) -> str:
    items = {f"{name}/{key}": text for name in names for key, text in root.within(name).contents().items()}
    return files.write("backup", {"items": items})


def restore(file: str | bytes, root: Folder, encounters: Encounters) -> Restored:
    _, content = files.read(file, "backup")
    with reading("file"):
        backup = Folder(MemoryStorage(dict(structure(content, Backup).items)), "")
    theirs = Encounters(backup)
    outcomes = Counter(_restore_encounter(entry.id, theirs, encounters) for entry in theirs.entries())
    shelved, differing = 0, []
    for name in SHELVES:
        for key, text in backup.within(name).contents().items():
            here = root.within(name).get(key)
            if here is None:
                root.within(name).set(key, text)
                shelved += name != "setting"
            elif here != text and name != "setting":
                differing.append(key)
    added, unreadable, updated, already_here = (outcomes[outcome] for outcome in Outcome)
    return Restored(added, unreadable, updated, already_here, shelved, tuple(differing))


def _state_of(journal: Journal) -> str:
    return mark_of(journal.head().revision)


def _restore_encounter(id_: str, theirs: Encounters, ours: Encounters) -> Outcome:
    source, target = theirs.journal(id_), ours.journal(id_)
    try:
        save = source.read()
    except Unreadable:
        return _carry_along(source.folder.contents(), id_, ours)
    encounter, here = save.history.present.encounter, ours.readable(id_)
    marks = [*filter(lambda key: key.startswith("from/"), source.folder.keys()), _state_of(source)]
    steps_here = saves.timeline(here.history) if here else ()
    if any(map(ours.readable, ours.marked([_state_of(source)]))) or ours.twin(encounter, whole=True):
        return Outcome.ALREADY_HERE
    updating = here is not None and _state_of(target) in marks
    if updating:
        target.read()
    elif any(step.encounter == encounter for step in steps_here):
        return Outcome.ALREADY_HERE
    else:
        id_ = _free_id(id_, ours)
        target = ours.journal(id_)
    ours.write(target, save, like=source.head())
    ours.leave_marks(id_, marks)
    return Outcome.UPDATED if updating else Outcome.ADDED


def _carry_along(parts: Mapping[str, str], id_: str, ours: Encounters) -> Outcome:
    mark = mark_of({key: text for key, text in parts.items() if not key.startswith("from/")})
    if parts.items() <= ours.journal(id_).folder.contents().items() or ours.marked([mark]):
        return Outcome.ALREADY_HERE
    id_ = _free_id(id_, ours)
    for key in sorted(parts, key=lambda key: key == "head"):
        ours.journal(id_).folder.set(key, parts[key])
    ours.leave_marks(id_, [mark])
    return Outcome.UNREADABLE


def _free_id(wanted: str, encounters: Encounters) -> str:
    return wanted if wanted.isalnum() and encounters.journal(wanted).folder.get("head") is None else new_id()
