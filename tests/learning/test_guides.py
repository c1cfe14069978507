"""The guided fights, with no browser: what they claim, and what a reload, an undo or a wrong tap does to them."""

import pytest

from pyapp.ui.guides.drawing import ASTRAY
from pyapp.ui.guides.script import script_of
from pyapp.ui.intents.outcomes import Status
from pyapp.ui.views.manual_links import PUBLISHED
from tests.ui.tabs import Tab

# The words of a step, with a question and the answer that makes those words true.
CLAIMS = {
    "classic": {
        "down to 12": ("show Witch ac", "12"),
        "A 13 hits": ("show Witch hp", "15"),
        "from 18 to 11": ("order", "Bram 14, Tamsin 11, Witch 11, Ogre 7"),
        "Three now share count 11": ("order", "Tamsin 11, Witch 11, Bram 11, Ogre 7"),
        "Bram has his spear out": ("now", "round 1 at 11: Bram"),
    },
    "fluid": {
        "Wren is on 27": ("now", "round 1 at 27: Wren"),
        "His AC is down to 12": ("show Corin ac", "12"),
        "The golem is on -4": ("order", "Ysolde 14, Wren 7, Corin 1, Golem -4"),
        "the turn that he paid for": ("now", "round 1 at 1: Corin"),
        "now goes first": ("order", "Golem 16, Ysolde 14, Wren 10, Corin 1"),
    },
    "segments": {
        "rolled 3 and 9": ("order", "Brand 2:3, Orc 2:3, Mira 2:5, Worg 2:8, Brand 2:9"),
        "The orc is down": ("show Orc hp", "-1"),
        "hurt in mid-spell": ("show Mira check", "DC 19"),
        "the Fireball lands": ("now", "round 2 at 6: Mira"),
        "The worg falls": ("show Worg hp", "-6"),
        "nobody left to hit": ("order", "Brand 2:9"),
    },
    "countup": {
        "she is up again": ("now", "round 1 at 2: Pell"),
        "would land on 8": ("order", "Ghoul 1:5, Wight 1:8, Dorn 1:9"),
        "reels until 10": ("order", "Pell 1:5, Ghoul 1:5, Dorn 1:9, Wight 1:10"),
        "ahead of both foes": ("order", "Dorn 1:9, Wight 1:10, Ghoul 1:10, Pell 2:5"),
    },
}


def learning(system, steps=0, tab=None):
    tab = tab or Tab()
    tab.send("home")
    tab.send("learn", system=system)
    for _ in range(steps):
        assert tab.press("Do it for me") is Status.DONE
    return tab


@pytest.mark.parametrize("system", PUBLISHED)
def test_a_guide_tells_the_truth_at_each_step_and_keeps_its_place_over_a_reload(system):
    tab, claims = learning(system), dict(CLAIMS[system])
    for step in script_of(system).steps:
        tab = tab.reloaded()
        assert step.tells in tab.text("guide")
        for words in [each for each in claims if each in step.tells]:
            question, answer = claims.pop(words)
            assert tab.ask(question) == answer, words
        tab.press("Do it for me" if step.asks else "Play on")

    assert claims == {}
    assert tab.text("guide") == tab.text("banner") == ""


@pytest.mark.parametrize("system", PUBLISHED)
def test_at_any_step_a_wrong_tap_is_one_tap_from_the_script_and_undo_takes_the_guide_back(system):
    tab = learning(system)
    for step in script_of(system).steps[:-1]:
        tab.run(f"damage {tab.state.encounter.creatures[0]} 1d4", "add Imp")
        assert ASTRAY in tab.text("guide")
        tab.press("Back to the script")
        assert step.tells in tab.text("guide")
        tab.press("Do it for me")
        if step.lines:
            tab.run("undo")
            assert step.tells in tab.text("guide")
            tab.run("redo")
        assert step.tells not in tab.text("guide")


def test_a_roll_that_was_made_off_the_script_does_not_come_back_into_it():
    tab = learning("classic", 1)
    tab.load_dice(1)
    tab.run("effect Ogre prone", "use Tamsin Longbow Witch", "undo", "undo", "use Tamsin Longbow Witch")

    assert "A 13 hits" in tab.text("guide")


def test_the_scripts_dice_are_never_saved_and_end_with_the_guide():
    tab = learning("classic", 1)
    assert tab.library.read(tab.state.fight.id).queue == ()

    tab.press("Leave the guide")
    tab.load_dice(1)
    tab.run("use Tamsin Longbow Witch")
    assert tab.ask("show Witch hp") == "22"
    assert tab.reloaded().text("guide") == ""


def test_a_guide_harms_no_saved_fight_and_its_own_do_not_pile_up():
    tab = Tab("system fluid", "add Mira hp=9", "start")
    own, before = tab.state.fight.id, tab.state.encounter
    learning("fluid", 3, tab)
    assert "1 of" in learning("fluid", 0, tab).reloaded().text("guide")
    assert len(tab.library.entries()) == 2

    tab.run("add Imp")
    played_on, then = tab.state.fight.id, tab.state.encounter
    learning("fluid", 2, tab)
    tab.send("open", id=own)

    assert tab.text("guide") == ""
    assert [tab.library.load(each).encounter for each in (own, played_on)] == [before, then]


def test_after_more_wrong_taps_than_undo_keeps_the_script_begins_again(monkeypatch):
    monkeypatch.setattr("pyapp.engine.state.history.STEPS_KEPT", 2)
    tab = learning("fluid", 1)
    tab.run(*["damage Golem 1"] * 4)
    tab.press("Back to the script")

    assert script_of("fluid").steps[0].tells in tab.text("guide")


def test_the_first_screen_and_the_menu_lead_to_the_guides_and_the_manual():
    tab = Tab()
    assert tab.drawn("home").find(".//a[@href='manual/index.html']") is not None
    tab.press("Learn: Count-up")
    tab.press("Leave the guide")
    tab.press("Menu")
    assert tab.drawn("dialog").find(".//a[@href='manual/index.html']") is not None
    tab.press("Guided fight")

    assert script_of("countup").steps[0].tells in tab.text("guide")
