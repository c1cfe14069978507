"""G2: the page rolls for foes, and asks for the party's dice."""

import pytest

from pyapp.ui.intents.outcomes import Status
from tests.ui.tabs import Tab, text_of


@pytest.fixture
def tab():
    tab = Tab("system classic", "add Mira side=party dex=14", "add Bram side=party", "add Ogre")
    tab.load_dice(3, 4, 9, 17, 18, 19)
    return tab


def boxes(tab):
    """By what each is labelled."""
    return {text_of(label[0]): label.find("input") for label in tab.form("called").iter("label")}


def call(tab, **results):
    named = {label.split()[0]: box.get("name") for label, box in boxes(tab).items()}
    return tab.submit("called", {named[who]: result for who, result in results.items()})


def test_the_party_is_asked_and_nothing_happens_meanwhile(tab):
    assert tab.press("Start") is Status.ASKING

    assert list(boxes(tab)) == ["Mira d20 +2", "Bram d20", "Ogre d20"]
    assert "Ogre" in text_of(tab.form("called").find("details"))
    assert not tab.session.table().started


def test_what_the_page_has_rolled_stands_beside_what_is_called(tab):
    tab.press("Start")
    call(tab, Mira=0)

    assert tab.text("dialog") == ""
    assert tab.ask("order") == "Ogre 9, Bram 4, Mira 0"


def test_a_result_can_be_called_for_a_foe_too(tab):
    tab.press("Start")
    call(tab, Ogre=1)

    assert tab.ask("order") == "Mira 5, Bram 4, Ogre 1"


def test_a_roll_off_is_asked_for_after_the_totals_that_cause_it(tab):
    tab.press("Start")
    call(tab, Mira=20, Bram=9)
    assert [label.split()[0] for label in boxes(tab)] == ["Bram", "Ogre"]

    call(tab, Bram=1, Ogre=2)
    assert tab.ask("order") == "Mira 20, Ogre 9, Bram 9"


def test_an_empty_box_hands_the_roll_off_to_the_page(tab):
    tab.press("Start")
    call(tab, Bram=9)

    assert tab.text("dialog") == ""
    assert tab.ask("order") == "Ogre 9, Bram 9, Mira 5"


def test_undo_shows_the_same_faces_and_the_same_calls(tab):
    tab.press("Start")
    call(tab, Mira=15)
    tab.press("Undo")
    tab.press("Start")
    assert boxes(tab)["Mira d20 +2"].get("value") == "15"

    call(tab)
    assert tab.ask("order") == "Mira 15, Ogre 9, Bram 4"


def test_a_call_that_is_rubbed_out_after_undo_is_rolled(tab):
    tab.press("Start")
    call(tab, Mira=15)
    tab.press("Undo")
    tab.press("Start")
    call(tab, Mira="")

    assert tab.ask("order") == "Mira 19, Ogre 9, Bram 4"


def test_a_bad_call_is_refused_in_the_dialog(tab):
    tab.press("Start")

    assert call(tab, Mira="lots") is Status.REFUSED
    assert "lots" in tab.reply
    assert len(boxes(tab)) == 3


def test_closing_the_dialog_changes_nothing(tab):
    before = tab.session.history
    tab.press("Start")
    tab.press("Close")

    assert tab.session.history is before
    assert tab.text("dialog") == ""


@pytest.mark.parametrize(("whose", "status"), [("none", Status.DONE), ("party", Status.DONE), ("all", Status.ASKING)])
def test_the_setting_says_whether_foes_are_asked_for(whose, status):
    tab = Tab("system classic", "add Ogre")
    tab.send("setting", {"rolls": whose})

    assert Tab(storage=tab.storage).press("Start") is status


@pytest.mark.parametrize("button", ["Next", "Step to segment 1"])
def test_the_declaration_sheet_is_not_followed_by_a_second_asking(button):
    tab = Tab("system segments", "add Mira side=party", "start")

    assert tab.press(button) is Status.DONE
    assert tab.ask("now").startswith("round 1 at ")


@pytest.fixture
def stung():
    """A sting has missed Mira. Had it hit, she would have saved against its poison."""
    tab = Tab("system 5e2024", "add Mira side=party hp=40 ac=15", "add Bram side=party hp=40 ac=1", "add Wasp")
    tab.load_dice(2)
    tab.run("action Wasp Sting hit=0 damage=1d6 save=con:12 rider=10:poison", "use Wasp Sting Mira")
    return tab


@pytest.mark.parametrize(("total", "left"), [(12, "38"), (11, "28"), ("", "28")])
def test_a_miss_that_is_made_a_hit_asks_for_the_heros_save_once(stung, total, left):
    steps = len(stung.session.history.steps)
    assert stung.press("Hit") is Status.ASKING
    assert (len(stung.state.dice_call.saves), stung.creature("Mira").current_hp) == (1, 40)
    stung.load_dice(6)
    assert call(stung, Mira=total) is Status.DONE
    assert (stung.press("Miss"), stung.press("Hit")) == (Status.DONE, Status.DONE)
    assert (stung.ask("show Mira hp"), len(stung.session.history.steps)) == (left, steps)


def test_a_blow_that_is_moved_onto_a_hero_asks_for_the_save(stung):
    ((_, blow),) = stung.session.history.results
    stung.send("move_blow", slot=blow.slot)
    assert stung.send("pick", ids=[stung.creature("Bram").id]) is Status.ASKING
    call(stung, Bram=19)
    assert (stung.state.aim, stung.ask("show Bram hp")) == (None, "38")
