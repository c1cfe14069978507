"""This module keeps the open fight true to storage, which another tab, a restore or the browser may have changed."""

from contextlib import suppress

from attrs import evolve

from pyapp.formats.data.unreadable import Damaged, Unreadable
from pyapp.library import Library
from pyapp.ui.state import Banner, PageState, Request

OWN_COPY = Banner("Another tab changed this encounter too. This tab goes on with its own copy.")


def caught_up(state: PageState, library: Library, saying: str) -> PageState:
    """Take up what storage now holds of the open fight. Work that it does not hold is kept, and saved again."""
    fight = state.fight
    if state.needs_saving:
        return state
    if copy := library.set_aside(fight.id):
        # Another tab may have pieced that copy together, so this one saves over it.
        with suppress(Unreadable):
            library.load(copy)
        return evolve(state, fight=evolve(fight, id=copy), unsaved={**state.unsaved, copy: fight.save}, banner=OWN_COPY)
    if library.deleted.holds_encounter(fight.id):
        banner = Banner(
            "The encounter was deleted in another tab.", "Bring it back", Request("undelete", {"key": fight.id})
        )
        return evolve(state.cleared(), banner=None if state.at_home else banner)
    if not library.changed_elsewhere(fight.id):
        if library.is_intact(fight.id) or state.at_home:
            return state
        banner = Banner("This fight's save was damaged or removed. It has been saved again.")
        return evolve(state, unsaved={**state.unsaved, fight.id: fight.save}, banner=banner)
    with suppress(Unreadable), library.transaction():
        save = library.load(fight.id).save
        if library.was_recovered(fight.id):
            raise Damaged("save", "its last steps cannot be read")
        shown = state.showing(evolve(fight, save=save), is_stored=True)
        return evolve(shown, at_home=state.at_home, sheet=state.sheet, banner=None if state.at_home else Banner(saying))
    return state
