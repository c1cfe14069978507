"""This module draws the slot in which an action is played out: its targets, and then its results."""

from htpy import Node

from pyapp.catalogue import game_of
from pyapp.engine.core import Table
from pyapp.engine.state.actions import Casting
from pyapp.loading import DownloadFailed, Loading
from pyapp.ui.context import Context
from pyapp.ui.state import PageState
from pyapp.ui.views.controls import hint
from pyapp.ui.views.log import notices
from pyapp.ui.views.now import check_cards
from pyapp.ui.views.results import results
from pyapp.ui.views.screen import html
from pyapp.ui.views.targets import targeting


def results_slot(state: PageState, context: Context) -> str:
    if state.at_home:
        return ""
    table = state.table()
    checks = check_cards(table, every_card=state.every_card)
    if state.aim and (action := state.aimed_action):
        text = _spell_text(context, table, action.spell) if action.spell and not state.aim.moves else None
        return html(targeting(table, state.aim, action, state.asks_for_rolls_of, text), checks)
    return html(notices(state.answer.said), results(state.fight.save.history), checks)


def _spell_text(context: Context, table: Table, casting: Casting) -> Node:
    from pyapp.ui.spellbooks import find_spell
    from pyapp.ui.views.spells import spell_text

    try:
        found = find_spell(context, casting.game_in(game_of(table.encounter)), casting.name)
    except Loading:
        # The page is drawn again when the book has come, and the spell can be cast without it.
        return hint("Loading its text…")
    except DownloadFailed:
        return hint("Its text could not be downloaded.")
    return spell_text(*found) if found else hint("Segue has no text for this spell.")
