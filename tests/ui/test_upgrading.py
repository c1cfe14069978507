"""Creatures that were saved without actions gain them from their stat blocks."""

import pytest
from attrs import evolve

from pyapp.engine.state import History
from pyapp.engine.state.encounter import Origin
from pyapp.formats import saves
from pyapp.library import parties
from pyapp.ui.intents.library import Upload
from tests.library import fights
from tests.transcripts import ROOT
from tests.ui.tabs import Tab

TEXT = """Bog Stalker
Large monstrosity, unaligned
Armor Class 14
Hit Points 45 (6d10 + 12)
STR DEX CON INT WIS CHA
18 (+4) 16 (+3) 14 (+2) 3 (-4) 12 (+1) 6 (-2)
Saving Throws Con +4, Wis +3
Damage Resistances cold
Challenge 3 (700 XP)
Actions
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) piercing damage.
Mire Spit (Recharge 5-6). Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, taking 14 (4d6) \
acid damage on a failed save, or half as much damage on a successful one.
"""


def saved_without_actions(origin, *lines):
    """Make a fight as a release without actions would have: the creature has only its text, or its key."""
    session = fights.played("system 5e2014", "add Beast side=party hp=45 init=5 con_save=7")
    beast = evolve(session.encounter.creatures[0], origin=origin)
    session.history = History(
        (evolve(session.history.present, encounter=evolve(session.encounter, creatures=(beast,))),)
    )
    return fights.play(session, *lines)


def opened(session):
    tab = Tab()
    tab.send("opened", uploads=[Upload("old.json", saves.write_file(session.save).encode())])
    return tab


@pytest.mark.parametrize(
    ("origin", "actions"), [(Origin(text=TEXT), "Bite, Mire Spit"), (Origin(bestiary="ogre"), "Greatclub, Javelin")]
)
def test_an_open_fight_gains_actions_that_no_undo_takes_away(origin, actions):
    tab = opened(saved_without_actions(origin, "start", "damage Beast 5", "damage Beast 1", "undo"))
    for line, hp in (("redo", "39"), ("undo", "40"), ("undo", "45")):
        tab.run(line)
        assert (tab.ask("show Beast hp"), tab.ask("show Beast actions")[: len(actions)]) == (hp, actions)


def test_what_the_gm_set_stays_and_so_does_initiative():
    tab = opened(saved_without_actions(Origin(text=TEXT), "start"))
    tab.run("dice 10", "damage Beast 10 type=cold save=con:17")
    assert (tab.ask("show Beast hp"), tab.ask("show Beast bonus")) == ("43", "0")


def test_an_action_that_the_gm_removes_does_not_come_back():
    tab = opened(saved_without_actions(Origin(text=TEXT)))
    tab.run("action Beast Bite remove")
    assert tab.reloaded().ask("show Beast actions") == "Mire Spit"


@pytest.mark.parametrize(
    ("lines", "effects", "hp"),
    [
        (["damage Beast 25"], "regeneration", "30"),
        (["effect Beast knitting heal=3", "damage Beast 25"], "knitting", "23"),
        (["set Beast side=foe", "damage Beast 45"], "none", "0"),
    ],
)
def test_a_troll_gains_its_regeneration_unless_it_heals_already_or_has_fallen(lines, effects, hp):
    tab = opened(saved_without_actions(Origin(bestiary="troll"), "add Wren init=1", *lines)).reloaded()
    tab.run("start")
    assert (tab.ask("show Beast effects"), tab.ask("show Beast hp")) == (effects, hp)
    assert saves.read_file(saves.write_file(tab.session.save)).history.present.encounter == tab.session.encounter


def test_a_saved_troll_gains_its_regeneration():
    tab, session = Tab("system classic"), saved_without_actions(Origin(bestiary="troll"))
    parties.save_creature(tab.library, session.table(), session.encounter.creatures[0])
    tab.send("add_saved", name="Beast")
    assert [(each.healing, each.stopped_by) for each in tab.session.encounter.effects] == [("10", ("acid", "fire"))]


def test_a_saved_creature_and_a_party_gain_actions():
    tab, session = Tab("system classic"), saved_without_actions(Origin(text=TEXT))
    parties.save_creature(tab.library, session.table(), session.encounter.creatures[0])
    parties.save_party(tab.library, session, "Pack")
    tab.send("add_saved", name="Beast")
    assert tab.ask("show Beast counters") == "Mire Spit 1/1"
    tab.run("remove Beast")
    tab.send("add_party", name="Pack")
    assert tab.ask("show Beast actions") == "Bite, Mire Spit"


def test_a_party_keeps_actions_and_the_dead_stay_dead_through_a_rest():
    tab = Tab("system 5e2024", "add Ann side=party hp=10", "add Bo side=party hp=10")
    tab.send("save_party", {"name": "Two"})
    tab.run("action Ann Sword hit=5 damage=1d8", "damage Ann 10", "deathsave Ann stable", "damage Bo 20")
    tab.run("system pf2")
    tab.send("add_party", name="Two")
    assert [tab.ask(f"show {fact}") for fact in ("Ann state", "Ann actions", "Bo state")] == ["stable", "Sword", "dead"]
    tab.send("full_rest", name="Two")
    tab.run("system d20")
    tab.send("add_party", name="Two")
    assert [tab.ask(f"show {name} state") for name in ("Ann", "Bo")] == ["up", "dead"]


def test_a_released_link_says_once_which_game_it_plays():
    old = (ROOT / "tests/fixtures/v1/d20.link").read_text("utf-8")
    tab = Tab()
    tab.send("follow_link", fragment=old)
    assert "It plays as “Pathfinder 1”" in tab.text("banner")
    again = tab.reloaded()
    again.send("follow_link", fragment=old)
    assert "plays as" not in again.text("banner")
    assert again.state.encounter == tab.state.encounter
