"""Typed text never names what the players have not seen, and a secret effect leaves no trace."""

import json

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.engine.state import History, Step
from pyapp.formats.links import gm_fragment, read_gm
from tests.players.fights import fight, lane, lined_up, play, sent, view
from tests.vtt.tables import export


def read_as(name, label, *then):
    session = lined_up("d20", "Mira side=party", f'"{name}" hidden')
    play(session, "\n".join([f'effect Mira "{label}"', *then]))
    # A link has no history to look back into.
    session.history = History((Step(read_gm(gm_fragment(session.encounter))),))
    return lane(session, "Mira").effects[0]


@pytest.mark.parametrize(
    "then", ["remove Stalker", "set Stalker name=Shade", "set Stalker name=Shade hidden=no", "copy Stalker"]
)
def test_a_name_stays_hidden_when_nobody_has_it_any_more(then):
    assert read_as("Stalker", "held by the Stalker", then) == "held by the something"


@pytest.mark.parametrize("then", [["set Stalker hidden=no", "remove Stalker"], ["remove Stalker", "add Stalker"]])
def test_a_name_that_the_players_have_seen_is_shown(then):
    assert read_as("Stalker", "held by the Stalker", *then) == "held by the Stalker"


OTHER_FORMS = {
    "Stalker": "STALKERS", "Wolf": "wolves", "Wolves": "wolf", "Harpy": "harpies", "Zombie": "zombies",
    "Lich": "liches", "Succubus": "succubi", "Octopus": "octopuses", "Lizardman": "lizardmen", "Mouse": "mice",
    "Boss": "bosses", "Yeti": "yetis", "Larva": "larvae", "Zoë": "Zoe", "👻": "👻", "The Stalker": "Stalker",
    "Swarm of Bats": "swarms of bats", "Mind Flayer": "mind-flayers",
}  # fmt: skip


@pytest.mark.parametrize(("name", "typed"), OTHER_FORMS.items())
def test_other_forms_of_a_hidden_name_are_kept_back(name, typed):
    assert read_as(name, f"near {typed}, in {typed}'s web") == "near something, in something's web"


@pytest.mark.parametrize(("name", "label"), [("Rat", "rattled"), ("Cur", "curse"), ("Fire Elemental", "on fire")])
def test_a_word_that_only_resembles_a_hidden_name_is_left_alone(name, label):
    assert read_as(name, label) == label


@pytest.mark.parametrize(
    ("name", "label", "read"),
    [
        ("Invisible Stalker", "held by the stalker", "held by the something"),
        ("Invisible Stalker", "Stalker's mark", "something's mark"),
        ("Young Red Dragon", "fears a red dragon", "fears a something"),
        ("Dire Wolf", "wolves' bite", "something's bite"),
        ("Invisible Stalker", "invisible", "invisible"),
        ("Animated Armor", "mage armor", "mage armor"),
        ("Fire Giant", "giant strength", "giant strength"),
    ],
)
def test_the_end_of_a_hidden_name_is_kept_back_where_it_names_a_creature(name, label, read):
    assert read_as(name, label) == read


@pytest.mark.parametrize("seen", ["Giant", '"Hill Giant"'])
def test_the_end_of_a_name_is_left_alone_if_it_fits_a_creature_in_view(seen):
    assert read_as("Fire Giant", "held by the giant", f"add {seen}") == "held by the giant"


def test_a_seen_name_that_holds_a_hidden_one_is_left_alone():
    assert read_as("Shade", "held by Shade king", 'add "Shade king"') == "held by Shade king"


def test_a_copy_that_has_left_keeps_the_number_that_the_players_knew():
    session = fight("d20", 'add Ada side=party init=19\nadd Orc x2 init=3\nset "Orc 1" hidden\nstart')
    play(session, 'effect Ada "marked by Orc 2"\nremove "Orc 2"')
    assert lane(session, "Ada").effects == ("marked by Orc 1",)


def test_a_revealed_title_names_only_those_in_view():
    session = lined_up("d20", "Mira side=party", "Stalker hidden")
    play(session, 'title "The Stalkers\' lair"\nreveal title')
    assert view(session).title == "The something's lair"
    assert "talker" not in export("discord", session) + export("roll20-card", session)
    assert view(play(session, "set Stalker hidden=no")).title == "The Stalkers' lair"


@pytest.mark.parametrize("lasting", ["", "rounds=2", "until=end:Ogre"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_secret_effect_changes_nothing_that_is_sent(system, lasting):
    session = lined_up(system, "Mira side=party hp=30 ac=15", "Ogre")
    before, kept_up = sent(session), "concentration=Mira" if system.startswith("5e") else ""
    assert sent(play(session, f"effect Mira,Ogre hexed secret {lasting} {kept_up}")) == before


def test_a_caster_who_also_keeps_up_a_public_effect_is_shown_as_concentrating():
    session = lined_up("5e2024", "Mira side=party", "Ogre")
    play(session, "effect Ogre hexed secret concentration=Mira\neffect Ogre held concentration=Mira")
    assert lane(session, "Mira").badges == ("concentrating",)


def turns_in_foundry(session):
    return {each["name"]: each["turns"] for each in json.loads(export("foundry", session))["creatures"]}


def test_a_tabletop_gets_a_foes_second_turn_only_once_it_is_due():
    session = fight("fluid", "add Ogre init=35\nadd Ada side=party init=30\nadd Imp init=15\nstart")
    assert turns_in_foundry(session) == {"Ogre": [35], "Ada": [30, 10], "Imp": [15]}
    assert len(turns_in_foundry(play(session, "next"))["Imp"]) == 1
    assert int(turns_in_foundry(session)["Ogre"][-1]) == 15


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_tabletop_gets_no_turn_for_a_reinforcement(system):
    session = play(lined_up(system, "Ada side=party"), "add Wolf arrives=2")
    assert turns_in_foundry(session)["Wolf"] == []


def test_a_tabletop_gets_no_foes_declaration():
    session = fight("segments", "add Ada side=party\nadd Lich\nstart\ndeclare Lich cast start=2 delay=3")
    assert turns_in_foundry(session)["Lich"] == []
