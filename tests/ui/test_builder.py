"""The builder: searching, browsing, the steppers, the difficulty, and `monster` (E1 to E3)."""

import pytest

from pyapp.engine.commands import read_amount
from pyapp.engine.state import StatBlock
from pyapp.formats.bestiaries.hit_dice import hit_dice
from pyapp.library import parties
from pyapp.tools.cli import main
from pyapp.ui.intents.outcomes import Status
from tests.collections.homemade import keep_copies
from tests.ui.tabs import Tab, filled, text_of

HEROES = "add Hero x4 side=party hp=40 level=5"
PF2_OGRE = StatBlock(name="Ogre Warrior", game="pf2", level=3, max_hp=50, ac=17, text="Ogre\nCreature 3\nLarge Giant")


def search(tab, words, **filters):
    tab.submit("bestiary", {"search": words, **filters}, preview=True)
    return [text_of(each.find("button/b")) for each in tab.drawn().iter("li") if "found" in each.get("class", "")]


def tap(tab, label, words=""):
    """Press a button of the search's form."""
    form = tab.form("bestiary")
    pressed = next(each for each in form.iter("button") if each.get("aria-label", text_of(each)) == label)
    values = filled(form) | ({"search": words} if words else {})
    key = pressed.get("name") or pressed.get("data-fill")
    return tab.use(form, values | {key: pressed.get("value")}, preview=pressed.get("type") == "button")


def enter(tab, words, **more):
    return tab.submit("bestiary", {"search": words, **more})


@pytest.mark.parametrize(
    ("words", "kind", "copies", "fields"),
    [
        ("an ogre", "Ogre", 1, {}),
        ("12 shadows group", "Shadow", 12, {"group": 1}),
        ("stalker hidden", "Invisible Stalker", 1, {"hidden": True}),
        ("three wolves", "Wolf", 3, {}),
        ("Goblin x2 hp=9 arrives=2", "Goblin", 2, {"max_hp": 9, "arrives": 2}),
        ("2 x giant spider", "Giant Spider", 2, {}),
        ("dragon, young red", "Young Red Dragon", 1, {}),
        ("guard ally", "Guard", 1, {"side": "party"}),
    ],
)
def test_a_search_is_typed_as_it_is_said(words, kind, copies, fields):
    tab = Tab("system 5e2014")
    assert enter(tab, words) is Status.DONE
    creatures = tab.state.encounter.creatures
    assert [each.kind for each in creatures] == [kind] * copies
    assert {key: getattr(creatures[-1], key) for key in fields} == fields
    assert tab.drawn().find(".//li[@class='found']") is None


def test_a_rating_a_type_and_a_size_list_all_that_have_them():
    tab = Tab("system 5e2014")
    monsters = tab.dispatcher.context.sources.shipped["srd51"].monsters
    assert sorted(search(tab, "cr 5")) == sorted(each.name for each in monsters if each.cr == "5")
    assert search(tab, "cr 1/8-1/4 undead") == ["Skeleton", "Zombie"]
    assert search(tab, "huge giants cr 9+") == ["Cloud Giant", "Fire Giant", "Storm Giant"]
    assert search(tab, "", type="undead", size="large", lowest="1", highest="2") == ["Minotaur Skeleton", "Ogre Zombie"]
    assert search(tab, "goblin") == []
    assert "No monster passes these filters." in tab.text("now")


def test_a_list_stays_while_monsters_are_added_from_it_and_over_a_reload():
    tab = Tab("system 5e2024")
    found = search(tab, "undead cr 1-3")
    enter(tab, "undead cr 1-3")
    assert tab.ask("roster") == "none"
    tap(tab, "Add Wight")
    tap(tab, "Add Ghoul")
    tab = tab.reloaded()
    assert filled(tab.form("bestiary"))["search"] == ("undead cr 1-3",)
    assert all(name in tab.text("now") for name in found)
    assert tab.ask("roster") == "Wight, Ghoul"


def test_a_long_list_comes_a_page_at_a_time_and_a_tap_shows_a_stat_block():
    tab = Tab("system 5e2014")
    tap(tab, "Browse")
    assert len(search(tab, "")) == 50
    tap(tab, "Show more")
    assert len(search(tab, "")) == 100
    tap(tab, "Stat block: Aboleth CR 10 · large aberration · 135 hp · AC 17")
    assert "Mucous Cloud" in text_of(tab.drawn().find(".//*[@aria-label='Preview']"))


def test_steppers_set_how_many_and_leave_no_gap_in_the_numbers():
    tab = Tab("system 5e2014", HEROES, "monster ogre")
    for label in ("One more Ogre", "One more Ogre", "One fewer Ogre", "One more Ogre"):
        tab.press(label)
    assert tab.ask("roster").endswith("Hero 4, Ogre 1, Ogre 2, Ogre 3")
    assert "Medium 1,350 XP, counted as 2,700" in tab.text("axis")
    tab.press("One fewer Ogre")
    tab.press("One fewer Ogre")
    assert tab.ask("roster").endswith("Hero 4, Ogre")
    tab.press("One fewer Ogre")
    assert tab.ask("roster").endswith("Hero 4")
    tab.run("monster rat x2 group")
    tab.press("One more Rat")
    assert tab.creature("Rat 3").group == tab.creature("Rat 1").id
    tab.run("monster troll")
    tab.press("One more Troll")
    assert tab.ask('show "Troll 2" effects') == tab.ask('show "Troll 1" effects') != "none"


def test_hit_points_are_average_or_rolled():
    tab = Tab("system 5e2014")
    tab.load_dice(1, 1, 6, 6, 2, 2)
    enter(tab, "2 goblins", rolled="yes")
    tab.press("One more Goblin")
    assert [each.max_hp for each in tab.state.encounter.creatures] == [2, 12, 4]
    tab.submit("vary", {"hp": "average"})
    assert [each.max_hp for each in tab.state.encounter.creatures] == [7, 7, 7]


def test_the_hit_dice_of_every_shipped_monster_give_its_hit_points():
    shipped = Tab().dispatcher.context.sources.shipped.values()
    monsters = [monster for source in shipped for monster in source.monsters]
    assert [
        each.name for each in monsters if max(int(read_amount(hit_dice(each.text)).average), 1) != each.max_hp
    ] == []


def test_one_box_gives_the_party_its_level_and_the_summary_gives_the_xp():
    tab = Tab("system 5e2024", "add Hero x4 side=party hp=9")
    assert "Party level" not in tab.text("axis")
    tab.run("monster troll", "monster ogre", "monster ogre arrives=9")
    assert "Give a level to Hero 1" in tab.text("axis")
    tab.submit("party_level", {"level": "5"})
    assert "Moderate 2,700 of 3,000 XP" in tab.text("axis")
    tab.run("start", "damage Troll 500", "remove Troll", "end")
    assert "2,250 XP in all, and 562 for each of 4 characters." in tab.text("now")
    tab.press("Copy the log as Markdown")
    assert "2,250 XP in all" in tab.platform.copied[-1]


def test_in_pathfinder_2_each_character_gets_what_a_party_of_four_would():
    tab = Tab("system pf2", "add Hero x5 side=party level=3", "add Boss level=5", "add Minion level=1", "add Odd")
    tab.run("start", "end")
    assert "100 XP in all, and 80 for each of 5 characters. That leaves out 1 with no rating." in tab.text("now")


def test_a_summon_joins_behind_whoever_acts_and_the_sheet_closes():
    tab = Tab("system 5e2024", "add Mage side=party hp=30 init=15", "add Orc init=10", "start")
    tab.press("Add")
    search(tab, "wolf")
    tap(tab, "Summon Wolf for Mage", "wolf")
    assert (tab.state.sheet, tab.ask("order")) == (None, "Mage 15, Wolf 15, Orc 10")
    tab.run("action Orc Blast save=dex:30 damage=99", "use Orc Blast Mage,Wolf")
    assert tab.ask("roster") == "Mage, Orc"


def test_a_game_with_no_bestiary_gets_no_other_games_monster_by_default():
    tab = Tab("system pf2")
    assert tab.ask("monster ogre").endswith("add from=5e2024 or from=5e2014. (E1)")
    assert "Ogre" in search(tab, "ogre")
    assert all(words in tab.text("now") for words in ("Another game: 5e (2014)", "json-assets.zip"))
    assert (enter(tab, "ogre"), tab.state.encounter.creatures) == (Status.REFUSED, ())
    tab.run("monster ogre from=5e2014")
    assert (tab.ask("show Ogre ac"), "Ogre is from SRD 5.1." in tab.text("now")) == ("11", True)


def test_a_collection_is_its_games_bestiary():
    tab = Tab("system pf2")
    keep_copies(tab.library, "Core", [PF2_OGRE], count=1)
    [name] = search(tab, "level 3")
    assert "Another game" not in tab.text("now")
    enter(tab, f"elite {name}")
    assert [tab.ask(f'show "{name}" {fact}') for fact in ("hp", "ac", "level")] == ["65", "19", "4"]
    tab.submit("vary", {"adjust": "weak"})
    assert tab.creature(name).max_hp == 35


def test_monster_takes_an_exact_name_before_a_prefix_and_the_gms_own_first():
    tab = Tab(
        "system 5e2024", "monster ogre", "monster ogre z", "monster goblins x2", "monster young red dragon hidden"
    )
    assert tab.ask("roster") == "Ogre, Ogre Zombie, Goblin Warrior 1, Goblin Warrior 2, Young Red Dragon"
    assert tab.ask("show Ogre hp") == "68"
    assert tab.ask("monster young").startswith("refused: “young” could be Young ")
    assert "Nobody" in tab.ask("monster wolf follows=Nobody")
    tab.run("set Ogre hp=99")
    parties.save_creature(tab.library, tab.session.table(), tab.creature("Ogre"))
    tab.run("system classic", "monster ogre x2 ac=3", "monster orc")
    assert [(each.max_hp, each.ac) for each in tab.state.encounter.creatures] == [(99, 3), (99, 3), (15, 13)]
    assert "Orc is from SRD 5.1." in tab.text("now")


def test_only_a_few_parties_are_to_hand_and_the_search_finds_the_rest():
    tab = Tab()
    for name in ("Ash", "Birch", "Cedar", "Dill", "Elm"):
        tab.run("system 5e2024", f"add {name} side=party")
        session = tab.session
        parties.save_party(tab.library, session, f"{name} band")
    tab.run("system 5e2024")
    assert "Elm band" not in tab.text("now")
    tab.press("Other parties…")
    tab.press("Add party Elm band")
    tab.run("system 5e2024")
    assert ("Elm band" in tab.text("now"), "Cedar band" in tab.text("now")) == (True, False)


def test_monster_works_in_segue_play(tmp_path, capsys):
    transcript = tmp_path / "fight.txt"
    transcript.write_text("> system fluid\n> monster dire wolf x2 hidden\n> roster\nDire Wolf 1, Dire Wolf 2\n")
    assert main(["play", "--check", str(transcript)]) == 0
    assert capsys.readouterr().err == "Dire Wolf is from SRD 5.1. (E1)\n"
