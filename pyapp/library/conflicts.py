"""This module settles writes that another tab's reached the database ahead of. Neither tab's work is lost."""

from attrs import evolve

from pyapp.library import party_records
from pyapp.library.outbox import Batch, checksum, folder_of, id_of_copy, is_guarded
from pyapp.library.storage import Changes


def settled(batch: Batch, before: Changes, current: Changes) -> Batch:
    """Make a batch fit what the database holds now. `before` is as much as this tab knew of it earlier."""
    changes = dict(batch.changes)
    for key, expected in batch.expected.items():
        ours, theirs = changes.get(key), current.get(key)
        if key not in changes or checksum(theirs) == expected or ours == theirs:
            continue
        if key.startswith("encounter/"):
            folder = folder_of(key)
            written = {part: changes.pop(folder + part) for part in _within(changes, folder)}
            parts = _built_on(folder, expected, before, current) | written
            if ours is not None and parts.get("base"):
                place = folder if theirs is None else f"encounter/{id_of_copy(checksum(ours))}/"
                changes = {place + part: text for part, text in parts.items() if text is not None} | changes
        elif theirs is not None:
            changes[key] = _party(theirs, ours)
    return evolve(
        batch, changes=changes, expected={key: checksum(current.get(key)) for key in filter(is_guarded, changes)}
    )


def _built_on(folder: str, expected: str | None, before: Changes, current: Changes) -> dict[str, str | None]:
    """Find the parts of an encounter as they were when the batch was written."""
    if checksum(before.get(f"{folder}head")) == expected:
        return _within(before, folder)
    # The tab that wrote it has closed. Its earlier batch may have been set aside, or else the other tab has likely
    # kept the steps that they share.
    return _within(current, f"encounter/{id_of_copy(expected)}/") or _within(current, folder)


def _within(items: Changes, folder: str) -> dict[str, str | None]:
    return {key.removeprefix(folder): text for key, text in items.items() if key.startswith(folder)}


def _party(theirs: str, ours: str | None) -> str:
    return party_records.merged(ours, theirs) if ours else theirs
