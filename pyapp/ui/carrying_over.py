"""This module keeps the open fight and its members' parties in step."""

from attrs import evolve

from pyapp.engine.rules.saved_creatures import party_of
from pyapp.engine.text import listed
from pyapp.library import Library, carrying_over
from pyapp.library.storage import StorageError
from pyapp.session import Session
from pyapp.ui.state import Banner, PageState, Request


def from_parties(state: PageState, library: Library) -> PageState:
    """Give a fight that has not started its parties' numbers, which another tab may have changed.

    A command follows, so the members keep the names that it knows them by.
    """
    if state.owed_to_parties:
        return state
    session = Session.of(state.fight.save)
    carrying_over.bring_up_to_date(library, session, renaming=False)
    return state if session.history is state.fight.save.history else state.with_save(session.save)


def to_parties(before: PageState, state: PageState, library: Library) -> PageState:
    """Give the parties what a request did to their members. What storage refuses is tried again with the next."""
    owed, fight = list(state.owed_to_parties), state.fight
    owed += carrying_over.changes_between(fight.id, before.fight.save.history, fight.save.history)
    if not owed:
        return state
    kept: dict[int, list[str]] = {}
    try:
        while owed:
            if (keys := carrying_over.write_back(library, owed[0])) and owed[0].fight == fight.id:
                kept.setdefault(owed[0].after.id, []).extend(keys)
            del owed[0]
    except StorageError as error:
        state = evolve(state, save_error=str(error))
    return _telling(evolve(state, owed_to_parties=tuple(owed)), kept)


def _telling(state: PageState, kept: dict[int, list[str]]) -> PageState:
    members = [creature for creature in state.encounter.creatures if creature.id in kept]
    if not members:
        return state
    text = (
        f"“{party_of(members[0])}” has changed since this fight, and keeps what it has for {listed(members, most=6)}."
    )
    overrule = Request("overrule_party", {"values": [[each.id, kept[each.id]] for each in members]})
    return evolve(state, banner=Banner(text, "Use this fight's numbers", overrule))
