"""This module saves the open encounter after every change. Whatever goes wrong, the fight stays in reach."""

from contextlib import suppress

from attrs import evolve

from pyapp.library import Library, Stale
from pyapp.library.encounters import new_id
from pyapp.library.storage import StorageError
from pyapp.loading import DownloadFailed, Loading
from pyapp.session import Session
from pyapp.ui.catching_up import OWN_COPY
from pyapp.ui.state import OpenFight, PageState

# The change has been made, so a wait must not send its request again. The next request saves.
_NOT_SAVED = (StorageError, Stale, Loading, DownloadFailed)


def autosave(state: PageState, library: Library) -> PageState:
    """Save every fight that storage does not hold yet, and return a state that records how it went."""
    fight, unsaved = state.fight, {}
    for encounter_id, save in state.unsaved.items():
        if encounter_id != fight.id:
            unsaved[encounter_id] = save
            with suppress(*_NOT_SAVED):
                library.save(new_id() if library.changed_elsewhere(encounter_id) else encounter_id, Session.of(save))
                del unsaved[encounter_id]
    try:
        if state.needs_saving:
            if library.changed_elsewhere(fight.id):
                fight = OpenFight(fight.save)
                state = evolve(state, fight=fight, banner=OWN_COPY)
            library.save(fight.id, Session.of(fight.save))
    except _NOT_SAVED as error:
        return evolve(state, unsaved=unsaved | {fight.id: fight.save}, save_error=str(error))
    return evolve(state, stored=fight.save, unsaved=unsaved, save_error=state.save_error if unsaved else "")
