"""A lane that is remembered is the one that would have been drawn afresh."""

from importlib.resources import files

import pytest

from pyapp.session import Session
from pyapp.session.playback import play_back
from pyapp.systems.segments import lanes as segments
from pyapp.systems.turns.rules import TurnRules
from tests.transcripts import TRANSCRIPTS

EXAMPLES = {path.name: path.read_text("utf-8") for path in files("pyapp").joinpath("examples").iterdir()}
FIGHTS = {name: text for name, text in (TRANSCRIPTS | EXAMPLES).items() if "system countup" not in text}


@pytest.mark.parametrize("name", FIGHTS)
def test_at_every_step(name, monkeypatch):
    session = Session(chance=lambda sides: 1 + (rolls.append(sides) or len(rolls) * 7) % sides)
    rolls = []
    for _ in play_back(FIGHTS[name], session):
        table = session.table()
        if not table.started:
            continue
        remembered = table.system.lanes(table)
        with monkeypatch.context() as afresh:
            afresh.setattr(segments, "_last_change", lambda booked, now, top: now)
            if isinstance(table.system, TurnRules):
                afresh.setattr(type(table.system), "in_flux", lambda _, table: [each.id for each in table.everyone])
            assert table.system.lanes(table) == remembered
