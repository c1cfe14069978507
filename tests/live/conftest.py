from contextlib import ExitStack
from traceback import format_exc

import pytest

from pyapp.live import connection
from tests.live.tables import LiveTable


@pytest.fixture(autouse=True)
def faults_fail(monkeypatch):
    """The page prints a fault and carries on."""
    monkeypatch.setattr(connection, "print_exc", lambda: pytest.fail(format_exc()))


@pytest.fixture
def live():
    """`live(*lines)` runs the lines on the GM's page, and goes live."""
    with ExitStack() as tables:
        yield lambda *lines: tables.enter_context(LiveTable(*lines))


@pytest.fixture
def table(live):
    """Aria is up, then Bram, then an ogre."""
    party = ("add Aria side=party hp=30 init=18", "add Bram side=party hp=20 init=12")
    return live("system classic", *party, "add Ogre hp=40 init=5", "start")
