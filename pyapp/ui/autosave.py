"""This module saves the open encounter after every change. Whatever goes wrong, the fight stays in reach."""

from contextlib import suppress

from attrs import evolve

from pyapp.library import Library, Stale, parties
from pyapp.library.storage import StorageError
from pyapp.loading import DownloadFailed, Loading
from pyapp.session import Session
from pyapp.ui.state import Banner, OpenFight, PageState

# Making room reads other encounters, whose games may have to be downloaded. The next request then saves.
_NOT_SAVED = (StorageError, Stale, Loading, DownloadFailed)


def autosave(state: PageState, library: Library) -> PageState:
    """Save every fight that storage does not hold yet, and return a state that records how it went."""
    fight, unsaved = state.fight, {}
    for encounter_id, save in state.unsaved.items():
        if encounter_id != fight.id:
            unsaved[encounter_id] = save
            with suppress(*_NOT_SAVED):
                library.save(encounter_id, Session.of(save))
                del unsaved[encounter_id]
    try:
        if state.needs_saving:
            if library.changed_elsewhere(fight.id):
                fight = OpenFight(fight.save)
                banner = Banner("Another tab changed this encounter too. This tab goes on with its own copy.")
                state = evolve(state, fight=fight, banner=banner)
            library.save(fight.id, Session.of(fight.save))
            parties.write_back(library, state.stored.history, fight.save.history)
    except _NOT_SAVED as error:
        return evolve(state, unsaved=unsaved | {fight.id: fight.save}, save_error=str(error))
    return evolve(state, stored=fight.save, unsaved=unsaved, save_error=state.save_error if unsaved else "")
