"""The task times of `segments` and the recovery times of `countup`, as a table changes them."""

import pytest

from pyapp.engine.commands import fields_of
from pyapp.engine.player_view.view import player_view
from pyapp.formats.links.player import payload, read_payload
from pyapp.systems.countup.recoveries import RecoveryTimes
from pyapp.systems.segments.task_times import TaskTimes
from pyapp.tools.manual.markdown import read_pages
from pyapp.ui.views.player import player_screen
from tests.transcripts import ROOT
from tests.ui.tabs import Tab, filled, parsed

BACK = "Back to the book's times"


def change(tab, title, **typed):
    form = tab.drawn().find(f".//form[@aria-label='{title}']")
    tab.use(form, filled(form) | typed)


@pytest.mark.parametrize(
    ("system", "title", "key"), [("segments", "Task times", "potion"), ("countup", "Recovery times", "sword")]
)
def test_a_time_is_bounded_and_goes_back_to_the_books(system, title, key):
    tab = Tab(f"system {system}", "add Ash")
    by_the_book = tab.state.encounter
    assert BACK not in tab.text("axis")
    for wrong in (0, 100):
        change(tab, title, **{key: wrong})
        assert "must be from 1 to 99" in tab.reply
    change(tab, title, **{key: 4})
    assert f"{title}: 1 changed" in tab.reloaded().text("axis")
    tab.press(BACK)
    assert tab.state.encounter == by_the_book


def test_the_buttons_follow_the_recovery_times():
    tab = Tab("system countup", "option sword=4", "add Ash init=1", "start")
    assert "Move +3Long sword +4Force" in tab.text("now")
    tab.press("Long sword +4")
    assert tab.ask("now") == "round 1 at 5: Ash"


@pytest.mark.parametrize(
    ("declared", "lands"), [("attack at=1", 6), ("cast start=3", 10), ("cantrips chosen=3", 6), ("cast", 10)]
)
def test_a_declared_task_takes_the_time_that_holds_as_the_round_opens(declared, lands):
    tab = Tab("system segments", "add Ash", "start", f"declare Ash {declared} task=draw", "option draw=5", "next")
    assert tab.ask("order") == f"Ash 1:{lands}"


@pytest.mark.parametrize(("line", "order"), [("add Ash init=0", "Ash 1:10"), ("add Ash init=1", "Ash 1:1")])
def test_a_typed_starting_roll_of_0_is_the_10_of_a_d10(line, order):
    tab = Tab("system countup", line, "start")
    assert tab.ask("order") == order
    assert "from 1 to 8, not 0" in tab.ask("add Bo reductions=1 init=0")


@pytest.mark.parametrize(("system", "record"), [("segments", TaskTimes), ("countup", RecoveryTimes)])
def test_a_handout_marks_the_books_times_and_its_links_carry_the_tables_own(system, record):
    book = {param.key: str(param.default) for param in fields_of(record)}
    (handout,) = read_pages(ROOT / "docs", [ROOT / f"docs/handouts/{system}.md"])
    marked = {(each.get("data-time"), each.text) for each in parsed(handout.html).iterfind(".//span[@data-time]")}
    assert marked == {each for each in book.items() if each[0] != "draw_two"}

    key = next(iter(book))
    tab = Tab(f"system {system}", f"option {key}=9", "add Ash", "start")
    tab.press("Menu")
    view = read_payload(payload(player_view(tab.state.rules, tab.session.history)))
    for drawn in (tab.drawn("dialog"), parsed(player_screen(view, None, narrow=False)["handout"])):
        assert drawn.find(".//a[@data-handout]").get("href") == f"manual/handouts/{system}.html#{key}=9"
