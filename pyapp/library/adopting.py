"""This module takes an encounter from a link, a file or a backup into the library, as the one that it already is."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import Enum, auto

from attrs import evolve, frozen

from pyapp.engine.state import Stage, Step
from pyapp.formats import saves
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.saves import Lineage, Save
from pyapp.library import joining
from pyapp.library.encounters import Encounters, SavedEncounter, new_id
from pyapp.library.journal import EncounterSummary, Journal
from pyapp.library.lineage import covers, tag_of, united


class Outcome(Enum):
    """Where several stored copies bear on a save, the outcome that comes first here is chosen."""

    SAME = auto()
    """The encounter is here, at the same point."""
    OLDER = auto()
    """The encounter is here, and has gone on since."""
    UPDATED = auto()
    KEPT_BOTH = auto()
    """The encounter has been played on in both places."""
    ADDED = auto()


_NEWS = {
    Outcome.OLDER: "This encounter is in your library already, and has gone on since. This is where it stands.",
    Outcome.UPDATED: "This encounter was played on elsewhere. Yours is now up to date, and Undo goes back.",
    Outcome.KEPT_BOTH: "This encounter has gone on both here and elsewhere. Both are kept in the library.",
}


@frozen
class Arrival:
    """An arrival is a save from outside the library."""

    save: Save
    """It always has a lineage, if only one that stands for its content."""
    has_identity: bool
    sources: tuple[str, ...] = ()
    id: str = ""
    saved: int | None = None
    """A backup gives the id and the time that its encounter had."""

    @staticmethod
    def of(save: Save) -> "Arrival":
        if save.lineage:
            return Arrival(save, has_identity=True)
        return Arrival(evolve(save, lineage={joining.moment(save.history.present): 1}), has_identity=False)


@frozen
class Adopted:
    id: str
    outcome: Outcome
    replaced: Step | None = None
    """This was the present step of an encounter that has been brought up to date."""

    @property
    def news(self) -> str:
        """Tell the GM of an outcome that is not the one they would expect."""
        return _NEWS.get(self.outcome, "")


@frozen
class _Match:
    outcome: Outcome
    entry: SavedEncounter
    journal: Journal
    save: Save


def adopt(encounters: Encounters, arrival: Arrival, entries: Iterable[SavedEncounter], text: str = "") -> Adopted:
    """Store an arrival as one of the entries, or else as a new encounter. `text` is the link that it came as."""
    summary = EncounterSummary.of(arrival.save.history.present.encounter)
    matches = []
    for entry in entries:
        # A released Segue noted each link that it opened by its text.
        if text and tag_of(text) in entry.sources:
            entry = evolve(entry, sources=(*entry.sources, *arrival.save.lineage))
        if _is_related(entry, arrival) or _looks_alike(entry, summary, arrival):
            with suppress(Unreadable):
                journal = encounters.journal(entry.id)
                save = journal.read()
                matches.append(_Match(_compare(entry, save, arrival), entry, journal, save))
    best = min(matches, key=lambda match: (match.outcome.value, match.entry.id != arrival.id), default=None)
    if best and best.outcome not in (Outcome.KEPT_BOTH, Outcome.ADDED):
        id_ = best.entry.id
        _merge(best, arrival)
    else:
        id_ = arrival.id if arrival.id.isalnum() and not encounters.exists(arrival.id) else new_id()
        encounters.journal(id_).write(arrival.save, arrival.saved)
    for tag in (*arrival.sources, *(() if arrival.has_identity else arrival.save.lineage)):
        encounters.add_source(id_, tag)
    if best and best.outcome is Outcome.UPDATED:
        return Adopted(id_, best.outcome, best.save.history.present)
    return Adopted(id_, best.outcome if best else Outcome.ADDED)


def _seen(lineage: Lineage, sources: Sequence[str]) -> Lineage:
    return united(lineage, dict.fromkeys(sources, 1))


def _is_related(entry: SavedEncounter, arrival: Arrival) -> bool:
    shared = _seen(entry.lineage, entry.sources).keys() & _seen(arrival.save.lineage, arrival.sources).keys()
    return bool(shared) or entry.id == arrival.id


def _looks_alike(entry: SavedEncounter, summary: EncounterSummary, arrival: Arrival) -> bool:
    """Tell from its head whether an encounter is worth comparing step by step."""
    same_names = all(ours == theirs for ours, theirs in zip(entry.names, summary.names, strict=False))
    return bool(entry.names) and same_names and (entry.system, entry.title) == (summary.system, summary.title)


def _compare(entry: SavedEncounter, save: Save, arrival: Arrival) -> Outcome:
    ours, theirs = save.history, arrival.save.history
    our_present, their_present = joining.moment(ours.present), joining.moment(theirs.present)
    if our_present == their_present:
        return Outcome.SAME
    they_have_seen = _seen(arrival.save.lineage, arrival.sources)
    ahead, behind = (
        covers(_seen(save.lineage, entry.sources), arrival.save.lineage),
        covers(they_have_seen, save.lineage),
    )
    if ahead != behind:
        return Outcome.OLDER if ahead else Outcome.UPDATED
    if their_present in entry.sources:
        return Outcome.OLDER
    if our_present in they_have_seen:
        return Outcome.UPDATED
    if arrival.has_identity and not _is_related(entry, arrival):
        return Outcome.ADDED
    our_moments = [joining.moment(step) for step in saves.timeline(ours)]
    if their_present in our_moments:
        return Outcome.OLDER
    their_moments = [joining.moment(step) for step in theirs.steps]
    if our_present in their_moments:
        return Outcome.UPDATED
    played = {
        tag for tag, step in zip(their_moments, theirs.steps, strict=True) if step.encounter.stage is not Stage.PREPARED
    }
    related = _is_related(entry, arrival) or not played.isdisjoint(our_moments)
    return Outcome.KEPT_BOTH if related else Outcome.ADDED


def _merge(match: _Match, arrival: Arrival) -> None:
    ours, theirs = match.save, arrival.save
    # Taking on a lineage that nobody else knows would hide that this copy has not moved.
    shared = arrival.has_identity and _is_related(match.entry, arrival)
    lineage = united(ours.lineage, theirs.lineage) if shared or match.outcome is Outcome.UPDATED else ours.lineage
    if match.outcome is Outcome.UPDATED:
        history = joining.caught_up(ours.history, theirs.history)
        match.journal.write(evolve(theirs, history=history, lineage=lineage), arrival.saved)
        return
    history = joining.enriched(ours.history, theirs.history)
    fuller = len(history.log) > len(ours.history.log) or history.present.encounter != ours.history.present.encounter
    if fuller and match.outcome is Outcome.SAME and len(ours.history.steps) == 1 and not ours.history.undone:
        # Nothing was done here, so the dice and the undone steps are theirs too.
        match.journal.write(evolve(theirs, lineage=lineage))
    elif fuller or lineage != ours.lineage or match.journal.recovered:
        match.journal.write(evolve(ours, history=history, lineage=lineage))
