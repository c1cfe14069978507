"""This module picks the encounters that the first screen shows."""

import time
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from attrs import asdict
from htpy import Node

from pyapp.engine.state import Stage
from pyapp.formats.data.records import unstructure
from pyapp.library import Library
from pyapp.library.encounters import SavedEncounter
from pyapp.library.glances import Glance, glance_at, last_running, matching, next_prepared, usual
from pyapp.library.journal import EncounterSummary
from pyapp.ui.state import PageState
from pyapp.ui.views import home_encounters
from pyapp.ui.views.home import rules_named
from pyapp.ui.views.home_encounters import UNTITLED, Browsing, EncounterItem

AT_FIRST = 6
FOES_SHOWN = 4


def _summary(state: PageState, id_: str) -> EncounterSummary:
    return EncounterSummary.of(state.unsaved[id_].history.present.encounter)


def _all(state: PageState, library: Library) -> list[Glance]:
    """Glance at every encounter that is not blank, newest first. Those that storage has not taken come first."""
    now = time.time() * 1000
    unsaved = [glance_at(id_, {"summary": unstructure(_summary(state, id_)), "saved": now}) for id_ in state.unsaved]
    stored = [each for each in library.glances() if each.id not in state.unsaved]
    return [each for each in (*unsaved, *stored) if not each.is_blank]


def _in_campaign(state: PageState, glances: list[Glance]) -> list[Glance]:
    campaign = state.browsing.get("campaign")
    return [each for each in glances if each.campaign == campaign] if campaign else glances


def found(state: PageState, library: Library) -> Sequence[Glance]:
    """Give the encounters of the chosen campaign that the search finds."""
    return matching(_in_campaign(state, _all(state, library)), state.browsing.get("search", ""))


def draw_encounters(state: PageState, library: Library) -> tuple[Node, Node]:
    """Draw the ways to go on, and the list."""
    everything = _all(state, library)
    if not everything:
        return None, None
    campaign, search = state.browsing.get("campaign", ""), state.browsing.get("search", "")
    chosen = _in_campaign(state, everything)
    listed, most = matching(chosen, search), int(state.browsing.get("shown", AT_FIRST))
    campaigns = Counter(each.campaign for each in everything if each.campaign)
    # A campaign stays in the chooser after its last encounter has gone, until another is chosen.
    campaigns.update({campaign: 0} if campaign else {})
    running, prepared, model = (
        each and _item(state, library, each.id) for each in (last_running(chosen), next_prepared(chosen), usual(chosen))
    )
    browsing = Browsing(search, campaign, tuple(sorted(campaigns.items())), len(listed), len(everything))
    items = tuple(_item(state, library, each.id) for each in listed[:most])
    return home_encounters.resuming(running, prepared, model), home_encounters.encounters(items, browsing)


def _item(state: PageState, library: Library, id_: str) -> EncounterItem:
    is_stored = id_ not in state.unsaved
    entry = library.entry(id_) if is_stored else SavedEncounter(id=id_, **asdict(_summary(state, id_), recurse=False))
    foes = entry.foes or entry.names
    return EncounterItem(
        id_,
        entry.title or UNTITLED,
        ", ".join(foes[:FOES_SHOWN]) + ("…" if len(foes) > FOES_SHOWN else ""),
        entry.system,
        rules_named(entry.system, entry.game),
        f"round {entry.round}" if entry.stage is Stage.RUNNING else entry.stage,
        entry.campaign,
        f"{datetime.fromtimestamp(entry.saved):%d %b %H:%M}" if entry.saved else "not saved",
        entry.problem,
    )
