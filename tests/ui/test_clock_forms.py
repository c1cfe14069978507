"""The forms and the lanes of `countup` and `segments`."""

import pytest

from pyapp.systems.countup.state import Stats
from tests.ui.tabs import Tab, filled, text_of


def form(tab, label):
    return tab.drawn().find(f".//form[@aria-label='{label}']")


def test_who_is_surprised_previews_takes_everyone_and_reopens_as_it_stands():
    tab = Tab("system countup", "add Ash", "add Bo unaware")
    assert filled(form(tab, "Who is surprised")) == {"targets": ("Bo",), "by10": ()}
    everyone = {"targets": ["Ash", "Bo"], "by10": ["Ash"]}
    tab.use(form(tab, "Who is surprised"), everyone, preview=True)
    assert tab.reply == "This would happen: Surprised by 5: Bo.Surprised by 10: Ash."
    tab.use(form(tab, "Who is surprised"), everyone)
    assert filled(form(tab, "Who is surprised")) == {"targets": ("Bo",), "by10": ("Ash",)}
    tab.use(form(tab, "Who is surprised"), {"targets": (), "by10": ()})
    assert "surprised," not in tab.text("lanes")


@pytest.mark.parametrize(
    ("line", "missed"), [("set Kest name=Kestrel", "Kestrel"), ("copy Kest", "Kest 1"), ("remove Kest", "Kest")]
)
def test_editing_keeps_whom_a_creature_has_missed(line, missed):
    tab = Tab("system countup", "add Kest", "add Guard", "set Guard misses=Kest,Guard", line)
    tab.send("sheet", name="edit", who=tab.creature("Guard").id)
    tab.submit("change", {"ac": 12})
    assert (tab.creature("Guard").ac, tab.creature("Guard").stats[Stats].misses) == (12, (missed,))


@pytest.mark.parametrize("line", ["set Orc fixed=3,7", "option chart=on"])
def test_attacks_that_are_not_rolled_ask_for_no_die(line):
    tab = Tab("system segments", "add Orc caster_level=1", "start")
    assert "at" in filled(form(tab, "Attack: Orc"))
    tab.run(line)
    assert "at" not in filled(form(tab, "Attack: Orc"))


def test_a_spell_is_changed_and_cancelled_by_button():
    tab = Tab("system segments", "add Mira", "add Orc fixed=3", "start", "declare Mira cast start=2 spell=Web", "next")
    tab.send("sheet", name="creature", who=tab.creature("Mira").id)
    change = form(tab, "Change to spell")
    tab.use(change, filled(change) | {"delay": 6})
    assert (tab.ask("order"), "Web" in tab.text("lanes")) == ("Orc 1:3, Mira 1:8", True)
    tab.press("Cancel the rest")
    assert tab.ask("order") == "Orc 1:3"


def test_marks_in_one_segment_share_one_caption():
    tab = Tab("system segments", "add Mira general=3", "start", "declare Mira undecided at=4,4,5")
    captions = tab.drawn("lanes").findall(".//span[@class='caption']")
    assert [text_of(each) for each in captions] == ["undecided"]
