"""A running fight: its track and its panel."""

from collections import deque

from attrs import frozen

from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.core.table import Table
from pyapp.engine.state.encounter import AnyEncounter
from pyapp.engine.text.messages import Event, Tone
from pyapp.ui.views.figures import figures
from pyapp.ui.views.now import clock, headline, now_view, upcoming
from pyapp.ui.views.screen import Screen, html
from pyapp.ui.views.track import board


@frozen
class Sight:
    """All that the picture of a fight depends on."""

    system: AnySystem
    events: tuple[Event, ...]
    encounter: AnyEncounter
    preview: AnyEncounter | None
    """As it would be, if the open form were confirmed."""
    narrow: bool
    every_card: bool


_remembered = deque[tuple[Sight, Screen]](maxlen=3)
"""The present, a preview, and what Next would bring. An encounter has no hash, so they are found by comparing."""


def fight(sight: Sight) -> Screen:
    for seen, screen in _remembered:
        if seen == sight:
            return screen
    _remembered.appendleft((sight, _drawn(sight)))
    return _remembered[0][1]


def _drawn(sight: Sight) -> Screen:
    system, table = sight.system, Table(sight.system, sight.encounter)
    now, lanes = system.now(table), system.lanes(table)
    previewed = system.lanes(Table(system, sight.preview)) if sight.preview else ()
    notices = (event.text for event in sight.events if event.tone is Tone.NOTICE)
    return {
        **board(figures(table, lanes, previewed), system.axis(table, [*lanes, *previewed]), narrow=sight.narrow),
        "now": html(now_view(table, now, sight.events, every_card=sight.every_card)),
        "upcoming": html(upcoming(table, now)),
        "announcer": html(" ".join([f"{clock(now)}: {headline(table, now)}.", *notices])),
    }
