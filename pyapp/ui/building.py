"""This module gathers what the builder shows: the parties to hand, and what a search finds.

Opening it reads a few parties, and nothing of any bestiary. The search is imported on first use.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from htpy import Node

from pyapp.catalogue import game_of
from pyapp.engine.core import Table
from pyapp.engine.rules.saved_creatures import is_here, member_key, party_of
from pyapp.formats.data.unreadable import Unreadable
from pyapp.library import Library, parties
from pyapp.ui.context import Context
from pyapp.ui.state import PageState
from pyapp.ui.views import searching
from pyapp.ui.views.adding import Absent, adding

PARTIES_TO_HAND = 3
USUAL_PARTY = "party"
"""This setting names the party that was last added."""


def search_of(state: PageState, *, in_sheet: bool) -> Mapping[str, str]:
    """Give the search as it stands. That of the sheet is kept with the sheet, and so closes with it."""
    return state.sheet.given if in_sheet and state.sheet else state.search


def ways_to_add(state: PageState, context: Context, *, in_sheet: bool) -> Node:
    table, search = state.table(), search_of(state, in_sheet=in_sheet)
    found = searching.Found()
    if any(search.get(key, "").strip() for key in searching.ASKING):
        from pyapp.ui.finding import found_for

        found = found_for(state, context, search)
    here = set(map(party_of, table.everyone))
    some = sorted(context.library.folder("party").first_keys(PARTIES_TO_HAND + 1), key=str.casefold)
    more = len(some) > PARTIES_TO_HAND
    usual = context.library.get_setting(USUAL_PARTY) if more else ""
    to_hand = list(dict.fromkeys(filter(None, (*sorted(here), usual, *some))))[: max(PARTIES_TO_HAND, len(here))]
    finder = searching.search_form(table, game_of(table.encounter), search, found, in_sheet=in_sheet)
    absent = _absent(context.library, table, to_hand, here)
    return adding(table, absent, finder, found.preview, more=more, hidden=state.adds_hidden, in_sheet=in_sheet)


def _absent(library: Library, table: Table, names: Iterable[str], here: set[str]) -> list[Absent]:
    found = []
    for name in names:
        with suppress(Unreadable):
            members = parties.stored(library, name).members
            if missing := {member_key(each): each.name for each in members if not is_here(table, each)}:
                found.append(Absent(name, missing, partly_here=name in here))
    return found
