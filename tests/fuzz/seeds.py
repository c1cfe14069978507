"""Good input to start from, out of the scenarios, the manual and the other tests' fixtures."""

from functools import cache

from pyapp.engine.state.history import History, Step
from pyapp.session import Session
from pyapp.session.playback import read_transcript
from tests.library.fights import seeded
from tests.transcripts import ROOT, TRANSCRIPTS


@cache
def texts(*patterns):
    return [path.read_text("utf-8") for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def cases_of(test):
    """The first argument of each case of a parametrized test."""
    return [case if isinstance(case, str) else case[0] for case in test.pytestmark[0].args[1]]


@cache
def commands(name):
    return [exchange.command for exchange in read_transcript(TRANSCRIPTS[name])]


@cache
def encounters(name):
    """The encounter that each command of a transcript meets."""
    session, met = seeded(Session(), 0), []
    for line in commands(name):
        met.append(session.encounter)
        session.run(line)
    return met


def session_at(encounter):
    return seeded(Session(History((Step(encounter),))), 0)
