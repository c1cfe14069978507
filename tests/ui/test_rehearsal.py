"""Next is drawn ahead of the click. That must change nothing but the time that the click takes."""

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.ui.scene import rehearsal
from pyapp.ui.views import fight
from tests.ui.desks import Tab


def example(system):
    tab = Tab()
    tab.send("example", system=system)
    return tab


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_click_finds_the_picture_that_was_rehearsed(system):
    tab = Tab(f"system {system}", "add Orc x6", "dice 1 2 3 4 5 6", "start", "next")
    before = tab.desk.session.history

    rehearsed = rehearsal(tab.desk)
    assert tab.desk.session.history is before

    tab.press("Next")
    assert tab.response.screen["now"] is rehearsed["now"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_rehearsal_is_not_shown_once_something_else_has_happened(system):
    tab = example(system)
    rehearsal(tab.desk)
    tab.run("add Latecomer hp=77 arrives=9")
    tab.send("command", verb="next", asks=False)
    shown = tab.text("lanes"), tab.text("now")

    fight._remembered.clear()
    tab.send("rest")
    assert "Latecomer" in shown[0]
    assert (tab.text("lanes"), tab.text("now")) == shown


@pytest.mark.parametrize("lines", [("add Orc",), ("add Orc", "start", "dice 4"), ("add Orc", "start", "end")])
def test_nothing_is_rehearsed_that_takes_dice_or_would_be_refused(lines):
    tab = Tab("system segments", *lines)
    queued = list(tab.desk.session.queue)

    assert rehearsal(tab.desk) == {}
    assert tab.desk.session.queue == queued
