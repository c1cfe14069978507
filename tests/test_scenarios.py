from random import Random

import pytest

from pyapp.session import Session
from pyapp.session.playback import differences
from tests.transcripts import TRANSCRIPTS


def seeded(seed):
    random = Random(seed)
    return Session(chance=lambda sides: random.randint(1, sides))


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_transcript_gives_its_written_answers(name):
    # Several seeds, so that a scenario cannot pass by the luck of a roll that it left open.
    for seed in range(5):
        assert not "\n".join(differences(TRANSCRIPTS[name], seeded(seed)))
