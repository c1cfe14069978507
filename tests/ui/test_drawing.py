"""What the GM's screen shows beside the system's own cards."""

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.engine.text.prose import duration
from tests.ui.tabs import Tab, text_of


@pytest.mark.parametrize("system", ["classic", "countup", "5e2024"])
def test_whoever_acts_is_shown_with_its_effects_and_nobody_elses(system):
    tab = Tab(
        f"system {system}", "add Ogre init=5", "add Imp init=5", "effect Ogre stunned", "effect Imp prone", "start"
    )
    shown = {}
    for _ in range(2):
        shown[tab.drawn("now").findtext(".//h2/bdi")] = [
            word for word in ("stunned", "prone") if word in tab.text("now")
        ]
        tab.run("next")

    assert shown == {"Ogre": ["stunned"], "Imp": ["prone"]}


def test_the_end_is_offered_once_no_foe_is_standing_or_still_to_come():
    tab = Tab("system d20", "add Mira side=party", "add Orc hp=5", "add Chief hp=9 arrives=4", "damage Orc 6", "start")
    assert "Every foe is down" not in tab.text("now")

    tab.run("remove Chief")
    tab.press("End the fight")
    assert "The fight is over" in tab.text("now")


def test_the_end_is_not_offered_before_a_fallen_foe_has_had_its_blow():
    tab = Tab("system segments", "add Mira side=party fixed=3", "add Orc hp=5 fixed=3", "start", "next", "damage Orc 5")
    assert "Every foe is down" not in tab.text("now")

    tab.run("next")
    assert "Every foe is down" in tab.text("now")


def test_a_fight_without_foes_is_not_won():
    assert "Every foe is down" not in Tab("system d20", "add Mira side=party", "start").text("now")


@pytest.mark.parametrize("system", SYSTEMS)
def test_nobody_has_a_turn_once_the_fight_has_ended(system):
    tab = Tab(f"system {system}", "add Orc hp=5", "start", "next", "end")

    assert tab.text("lanes").startswith("Orc5/5")
    assert tab.drawn("lanes").find(".//*[@data-do='mark']") is None
    assert tab.text("clock") == "Ended"


@pytest.mark.parametrize(("seconds", "words"), [(0, "0 s"), (60, "1 min"), (70, "1 min 10 s")])
def test_game_time_in_words(seconds, words):
    assert duration(seconds) == words


def test_on_a_timeline_one_that_holds_stands_in_full_behind_whoever_acts():
    tab = Tab("system countup", "add Pell init=1 hp=9", "add Orc init=4", "start", "ready")
    tab.platform.narrow = True
    tab.send("redraw")

    assert [text_of(row) for row in tab.drawn("lanes")] == ["1Pell ", "4OrcHP", "1:4Pell9/9holding"]
