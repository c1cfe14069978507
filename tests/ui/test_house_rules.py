"""A system with its game and options lasts under a name, and travels in a backup or a link."""

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.formats import house_rules, links
from pyapp.session import Session
from pyapp.session.playback import differences
from pyapp.systems.recipes import RECIPES
from pyapp.ui.intents.outcomes import Status
from tests.library.versions import FIXTURES, HOUSE_RULES
from tests.ui.tabs import Tab
from tests.ui.test_keeping import backup_of

OURS = ("system segments", "option game=pf1 draw=4", "title Secret plans", "add Lich hp=99")


def saved(name, *lines, beside=None):
    tab = Tab(*lines, storage=beside and beside.storage)
    tab.send("dialog", name="menu")
    tab.press("Save as a house rule…")
    tab.submit("save_house_rule", {"name": name})
    return tab


def link_to(tab, name):
    tab.send("home")
    tab.press(f"Share {name}")
    return tab.drawn("dialog").find(".//textarea").text


def rules_in(tab):
    return sorted(tab.library.folder("rule").keys())


def played(tab, name):
    tab.send("home")
    tab.press(f"New encounter: {name}")
    return tab.state.rules, tab.state.encounter.options, tab.state.encounter.creatures, tab.state.encounter.title


@pytest.mark.parametrize(
    "lines",
    [
        *([f"system {name}"] for name in SYSTEMS),
        *(["system custom", f"recipe {name}"] for name in RECIPES),
        *HOUSE_RULES.values(),
        OURS,
    ],
    ids=" ".join,
)
def test_the_rules_and_nothing_else_reach_the_next_encounter_and_another_library(lines):
    tab = saved("Ours", *lines)
    expected = tab.state.rules, tab.state.encounter.options, (), ""
    by_link, by_backup = Tab(), Tab()
    by_link.send("follow_link", fragment=link_to(tab, "Ours"))
    by_backup.send("opened", uploads=backup_of(tab))
    assert "House rules added: 1." in by_backup.text("banner")
    assert [played(each, "Ours") for each in (tab, by_link, by_backup)] == [expected] * 3


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("v*/rule-links/*")), ids=lambda path: path.stem)
def test_a_fixture_reads_alike_from_its_link_and_from_storage_and_plays_as_written(path):
    link, _, stored, *transcript = path.read_text("utf-8").splitlines()
    rule, tab = house_rules.read_link(link), Tab()
    tab.library.folder("rule").set(rule.name, stored)
    assert played(tab, rule.name)[1] == rule.new_encounter().options != Session().encounter.options
    assert not list(differences("\n".join(transcript), tab.session))


def test_a_link_never_replaces_a_rule_and_adds_none_twice():
    link, tab = link_to(saved("Ours", *OURS), "Ours"), saved("ours", "system fluid")
    tab.send("follow_link", fragment=link)
    assert "which stays. This one has been added as “Ours (2)”" in tab.text("banner")
    tab.send("follow_link", fragment=link)
    assert "in your library already" in tab.text("banner")
    assert [played(tab, name)[0].name for name in rules_in(tab)] == ["segments", "fluid"]


def test_saving_over_a_rule_and_deleting_one_can_be_taken_back():
    tab = saved("OURS", "system fluid", beside=saved("Ours", *OURS))
    assert "replaced the house rule" in tab.text("banner")
    tab.press("Bring it back")
    assert played(tab, "Ours")[0].name == "segments"
    tab.send("home")
    tab.press("Delete Ours")
    assert (rules_in(tab), "House rule · deleted" in tab.text("home")) == ([], True)
    tab.press("Bring it back")
    assert played(tab, "Ours")[0].name == "segments"


def forged(**changes):
    return links.pack("rule", {"version": 2, "name": "Ours", "system": "custom"} | changes)


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        (forged()[:-5], "cut short"),
        (forged()[:-9] + "A" * 9, "characters have changed"),
        (links.pack("rule", []), "holds no house rule"),
        (forged(name=""), "its name is impossible"),
        (forged(name="x" * 61), "too long"),
        (forged(version=99), "newer version"),
        (forged(system="tarot"), "newer version"),
        (forged(options={"roll": "1d0"}), "is not dice"),
        (forged(options={"roll": "cards", "order": "pick"}), "ards"),
    ],
)
def test_a_damaged_link_is_refused_with_the_reason(link, reason):
    tab = Tab()
    tab.send("follow_link", fragment=link)
    assert reason in tab.text("banner")
    assert (tab.response.status, rules_in(tab)) == (Status.DONE, [])


@pytest.mark.parametrize(
    ("name", "lines", "reason"),
    [
        (" ", OURS, "a name"),
        ("x" * 61, OURS, "60"),
        ("Ours", ("system custom", "option roll=cards order=pick"), "ards"),
    ],
)
def test_a_rule_without_a_name_or_that_could_not_start_is_not_saved(name, lines, reason):
    tab = saved(name, *lines)
    assert (reason in tab.reply, rules_in(tab)) == (True, [])


def test_a_rule_that_cannot_be_read_is_listed_with_the_reason():
    tab = Tab()
    tab.library.folder("rule").set("Later", '{"version":99}')
    tab.send("home")
    assert "newer version" in tab.text("home")
    tab.press("Delete Later")
    assert rules_in(tab) == []
