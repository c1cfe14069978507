"""This module gathers what the form of a rest shows."""

from htpy import Node

from pyapp.engine.commands import Refusal
from pyapp.engine.state.encounter import Rest
from pyapp.library.resting import party_table
from pyapp.ui.context import Context
from pyapp.ui.state import PageState
from pyapp.ui.views.controls import alert, panel
from pyapp.ui.views.resting import rest_dialog


def draw_rest(state: PageState, context: Context, length: str, party: str = "", game: str = "") -> Node:
    try:
        return rest_dialog(party_table(context.library, party, game) if party else state.table(), Rest(length), party)
    except Refusal as refusal:
        # Another tab has deleted the party since the form was opened.
        return panel("Rest", alert(str(refusal)))
