"""This module gathers what the dialogs about the library show."""

from heapq import nsmallest

from htpy import Node

from pyapp.catalogue import game_of
from pyapp.engine.commands import Refusal
from pyapp.engine.state.encounter import Rest
from pyapp.library.resting import party_table
from pyapp.ui.context import Context
from pyapp.ui.home import deleted_item
from pyapp.ui.state import PageState, Panel
from pyapp.ui.views import home_dialogs, share
from pyapp.ui.views.controls import alert, panel
from pyapp.ui.views.home import rules_named
from pyapp.ui.views.resting import rest_dialog

MOST_FOUND = 30


def draw_library_dialog(state: PageState, context: Context, dialog: Panel) -> Node:
    library, given = context.library, dialog.given
    match dialog.name:
        case "party":
            return home_dialogs.party_dialog(**given)
        case "rest":
            return _rest(state, context, **given)
        case "names":
            return home_dialogs.names_dialog()
        case "campaign":
            glances, ids = library.glances(), set(given["ids"])
            known = sorted({each.campaign for each in glances if each.campaign}, key=str.casefold)
            theirs = {each.campaign for each in glances if each.id in ids}
            return home_dialogs.campaign_dialog(given["ids"], theirs.pop() if len(theirs) == 1 else "", known)
        case "creatures":
            typed = state.browsing.get("creature", "")
            word, stored = typed.strip().casefold(), library.folder("creature").keys()
            names = [name for name in stored if word in name.casefold()]
            return home_dialogs.creatures_dialog(typed, nsmallest(MOST_FOUND, names, key=str.casefold), len(names))
        case "deleted":
            typed = state.browsing.get("deleted", "")
            items = (deleted_item(library, *each) for each in library.deleted.entries().items())
            found = [each for each in items if typed.strip().casefold() in each.title.casefold()]
            return home_dialogs.deleted_dialog(typed, found[:MOST_FOUND], len(found))
        case "house_rule":
            return home_dialogs.house_rule_dialog(rules_named(state.encounter.system, game_of(state.encounter)))
        case "house_rule_link":
            link = share.link_box(context.link_to(given["fragment"]), can_share=context.platform.can_share)
            return home_dialogs.house_rule_link(given["name"], share.hosted_form(context.hosted_address), link)
    return None


def _rest(state: PageState, context: Context, length: str, party: str = "", game: str = "") -> Node:
    try:
        return rest_dialog(party_table(context.library, party, game) if party else state.table(), Rest(length), party)
    except Refusal as refusal:
        # Another tab has deleted the party since the form was opened.
        return panel("Rest", alert(str(refusal)))
