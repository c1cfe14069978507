from functools import partial
from random import Random

import pytest

from pyapp.session import Session
from pyapp.session.playback import differences, read_transcript
from tests.transcripts import TRANSCRIPTS


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_transcript_gives_its_written_answers(name):
    # Several seeds, so that a scenario cannot pass by the luck of a roll that it left open.
    for seed in range(5):
        random = Random(seed)
        assert not "\n".join(differences(TRANSCRIPTS[name], Session(chance=partial(random.randint, 1))))
        # One that rolled nothing would only do the same again.
        if random.getstate() == Random(seed).getstate():
            break


def test_every_written_refusal_gives_its_rule_or_its_reason():
    exchanges = ((name, exchange) for name, text in TRANSCRIPTS.items() for exchange in read_transcript(text))
    assert [f"{name}:{exchange.number}" for name, exchange in exchanges if exchange.answer == ("refused",)] == []


@pytest.mark.parametrize(
    ("written", "real", "agrees"),
    [
        ("refused (C10)", "refused: Ash cannot delay. (C10)", True),
        ("refused (C1)", "refused: Ash cannot delay. (C10)", False),
        ("refused (C10)", "refused: Ash is not waiting. (C11)", False),
        ("refused (C10)", "refused: There is no creature named “(C10)”.", False),
        ("refused (C10)", "Ash delays. (C10)", False),
        ("refused (C10)", "", False),
        ("refused", "refused: Ash cannot delay. (C10)", True),
        ("refused", "", False),
    ],
)
def test_a_short_refusal_matches_only_a_refusal_that_cites_its_rule(written, real, agrees):
    [exchange] = read_transcript(f"> delay\n{written}")
    assert exchange.agrees_with(tuple(real.splitlines())) is agrees
