"""In a crowd, lanes and the timeline merge a group and fold the fallen away."""

import pytest

from pyapp.ui.views.manual_links import PUBLISHED
from tests.ui.tabs import Tab, text_of

PARTY = [f"add {name} side=party hp=9" for name in ("Ana", "Bo", "Cy")]


def crowd(system, *, narrow=False, rats=6):
    tab = Tab(f"system {system}", *PARTY, f"add Rat x{rats} hp=5 group")
    tab.platform.narrow = narrow
    tab.run("start", *(["next"] if system == "segments" else []))
    return tab


def others(tab):
    """Name the full rows and the folds, other than the party's."""
    heads = (row.find("button" if row.get("class") == "fold" else ".//*[@class='name']") for row in tab.drawn("lanes"))
    return [text_of(each) for each in heads if each is not None and text_of(each) not in ("Ana", "Bo", "Cy")]


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("system", PUBLISHED)
def test_a_group_shares_a_lane_and_unfolds(system, narrow):
    tab = crowd(system, narrow=narrow)
    assert others(tab) == ["Rat × 6"]

    tab.press("6 up")
    assert sorted(others(tab)) == [*(f"Rat {number}" for number in range(1, 7)), "Rat × 6"]
    tab.press("Rat × 6")
    assert others(tab) == ["Rat × 6"]


@pytest.mark.parametrize("narrow", [False, True])
def test_fallen_foes_fold_away_and_a_dying_hero_does_not(narrow):
    tab = Tab("system segments", *PARTY, "add Rat x6 hp=5 group", "start")
    tab.platform.narrow = narrow
    tab.run('damage "Rat 1","Rat 4",Ana 9')
    assert others(tab) == ["Rat × 4", "2 fallen"]
    assert "Ana" in tab.text("lanes")

    tab.press("2 fallen")
    assert others(tab) == ["Rat × 4", "2 fallen", "Rat 1", "Rat 4"]


def test_a_member_with_a_time_of_its_own_has_its_own_lane():
    tab = Tab("system segments", *PARTY, "add Rat x6 hp=5 group", "start", 'declare "Rat 3" cast spell=Squeak')

    assert others(tab) == ["Rat × 5", "Rat 3"]


def test_all_the_members_that_act_in_a_segment_are_marked():
    tab = Tab("system segments", *PARTY, "add Rat x6 hp=5 group fixed=1", "start", "next")

    assert len(tab.drawn("lanes").findall(".//button[@class='member acting']")) == 6


def test_a_small_fight_keeps_every_lane():
    tab = crowd("classic", rats=2)
    tab.run('damage "Rat 1","Rat 2" 5')

    assert sorted(others(tab)) == ["Rat 1", "Rat 2"]


def cards(tab):
    return [each.get("aria-label") for each in tab.drawn("now").iterfind("div[@role='group']")]


def test_a_group_that_acts_at_once_has_one_name_and_one_card():
    tab = Tab("system segments", "add Rat x5 group fixed=1", "add Ogre fixed=1", "start", "next")
    assert text_of(tab.drawn("now").find("h2")) == "Rat × 5 and Ogre"
    assert cards(tab) == ["Rat 1", "Ogre", "Clock"]

    tab.run('effect "Rat 3" prone')
    assert cards(tab) == ["Rat 1", "Rat 3", "Ogre", "Clock"]
    tab.press("Show 3 more like Rat 1")
    assert cards(tab) == ["Rat 1", "Rat 2", "Rat 4", "Rat 5", "Rat 3", "Ogre", "Clock"]


def test_a_group_leaves_room_for_the_stat_block_of_whoever_acts_with_it():
    tab = Tab("system segments", "monster goblin x4 group", "monster ogre", "start")
    tab.run('declare "Goblin 1",Ogre attack at=2', "next")

    assert "Nimble Escape" in tab.text("block")
    assert "Greatclub" in tab.text("block")
