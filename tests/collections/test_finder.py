"""One search covers every source."""

from random import Random

import pytest

from pyapp.engine.state import StatBlock
from pyapp.formats.bestiaries.bestiary import Bestiary
from pyapp.formats.bestiaries.finder import Filter, Finder
from tests.collections import homemade
from tests.ui.tabs import Tab


def source(id_, game, *monsters):
    blocks = [StatBlock(name=name, game=game, text=f"{name}\n{kind}\nCR {cr}") for name, kind, cr in monsters]
    return Bestiary(id_, id_, game, lambda: Bestiary.dump("", blocks))


OLD = source(
    "old",
    "5e2014",
    ("Wolf", "Medium beast", "1/4"),
    ("Dire Wolf", "Large beast", 1),
    ("Werewolf", "Medium humanoid (shapechanger)", 3),
    ("Wolf Spider", "Small beast", "1/8"),
    ("Pack of Wolves", "Huge swarm of Medium beasts", 5),
    ("Small Wolf, Dire", "Large undead", 2),
)
NEW = source("new", "5e2024", ("Wolf", "Medium Beast", "1/4"))


@pytest.mark.parametrize(
    ("typed", "only", "names"),
    [
        ("wolf", Filter(), ["Wolf", "Wolf Spider", "Dire Wolf", "Small Wolf, Dire", "Werewolf"]),
        ("WOLF, dire", Filter(), ["Dire Wolf", "Small Wolf, Dire"]),
        ("wolves", Filter(), ["Wolf", "Pack of Wolves"]),
        ("direwolf", Filter(), ["Dire Wolf"]),
        ("", Filter(lowest=1, highest=3), ["Dire Wolf", "Small Wolf, Dire", "Werewolf"]),
        ("", Filter(highest=0.125), ["Wolf Spider"]),
        ("w", Filter(type="beast", size="huge"), ["Pack of Wolves"]),
        ("wolf", Filter(size="small"), ["Wolf Spider"]),
        ("wolf", Filter(games=("pf2",)), []),
        ("zebra", Filter(), []),
    ],
)
def test_what_a_search_finds_and_in_which_order(typed, only, names):
    assert [entry.name for entry in Finder([OLD]).search(typed, only)] == names


def test_the_earlier_game_comes_first_and_a_source_of_another_game_is_not_read():
    finder = Finder([OLD, NEW, Bestiary("other", "", "pf2", lambda: 1 / 0)])
    found = finder.search("wolf", Filter(games=("5e2024", "5e2014")), limit=2)

    assert [(entry.source, entry.name) for entry in found] == [("new", "Wolf"), ("old", "Wolf")]
    assert finder.block(finder.entry("new", "Wolf")).game == "5e2024"
    assert finder.entry("gone", "Wolf") is finder.entry("new", "Owl") is None
    assert (finder.types(["5e2024"]), finder.sizes(["5e2014"])) == (["beast"], ["small", "medium", "large", "huge"])


def test_a_search_finds_just_what_a_look_at_every_name_does():
    random, names = Random(0), homemade.names(600)
    finder = Finder([source("many", "pf1", *((name, "", 1) for name in names))])
    for _ in range(60):
        words = [
            word[random.randrange(2) :][:3].rstrip("s")
            for word in random.sample(random.choice(names).lower().split(), 2)
        ]
        expected = {name for name in names if all(word in name.lower().replace(" ", "") for word in words)}
        assert {entry.name for entry in finder.search(" ".join(words), limit=600)} == expected


def test_saved_creatures_are_found_as_they_are_saved_and_filtered_by_their_rating():
    tab = Tab("system 5e2014", "add Zorbo hp=9 ac=13 cr=2")
    context = tab.dispatcher.context
    assert context.finder.search("zorbo") == []
    tab.send("save_creature", who=tab.creature("Zorbo").id)

    (found,) = context.finder.search("zorbo", Filter(lowest=2))
    assert (found.source, found.key, found.hp, found.ac) == ("saved", "Zorbo", 9, 13)
    assert context.finder.search("zorbo", Filter(lowest=3)) == []
