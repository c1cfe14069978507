"""The transcripts reach corners that a few random fights do not, so the laws are held to them too."""

import pytest

from pyapp.engine.rules import validation
from pyapp.session.playback import read_transcript
from tests.engine.plays import Play, by_the_laws
from tests.strategies import seeded
from tests.transcripts import TRANSCRIPTS


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_every_step_keeps_the_laws_and_leaves_a_sound_fight(name):
    session, terms = seeded(), {}
    for exchange in read_transcript(TRANSCRIPTS[name]):
        table, earlier = session.table(), session.history.present
        session.run(exchange.command)
        step = session.history.present
        if step is not earlier and not session.is_own(command := session.parse(exchange.command)):
            terms[step] = by_the_laws(terms.get(earlier, {}), Play(table, command, step))
            validation.validate(session.table())
