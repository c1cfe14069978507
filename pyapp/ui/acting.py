"""This module draws the slot in which an action is played out: its targets, and then its results."""

from pyapp.ui.state import PageState
from pyapp.ui.views.log import notices
from pyapp.ui.views.now import check_cards
from pyapp.ui.views.results import results
from pyapp.ui.views.screen import html
from pyapp.ui.views.targets import targeting


def results_slot(state: PageState) -> str:
    if state.at_home:
        return ""
    table = state.table()
    checks = check_cards(table, every_card=state.every_card)
    if state.aim and (action := state.aimed_action):
        return html(targeting(table, state.aim, action, state.asks_for_rolls_of), checks)
    return html(notices(state.answer.said), results(state.fight.save.history), checks)
