"""What players hear of attacks, saves and checks, and what they see of a fallen party member."""

from itertools import islice

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.engine.gate import play_ahead
from pyapp.engine.player_view.results import MOST_RESULTS
from pyapp.engine.player_view.view import last_public_moment
from pyapp.formats.exporters import discord
from pyapp.formats.links.player import player_fragment, read_player
from tests.players.fights import fight, lane, lined_up, play, sent, view

ACTIONS = """
action Drake Bite hit=7 damage=2d6+4:piercing
action Drake Breath save=dex:15 half damage=4d6:fire recharge=5
action Stalker Tentacle hit=7 damage=1d6
action Brand Sword hit=5 damage=1d8+2:slashing
"""


@pytest.fixture
def lair():
    """The drake is up, then a hidden stalker, Brand and Mira."""
    party = ("Brand side=party hp=40 ac=16", "Mira side=party hp=20 ac=12")
    return play(lined_up("5e2014", "Drake hp=60 ac=15 resist=slashing", "Stalker hp=9 ac=9 hidden", *party), ACTIONS)


def told(session, script=""):
    return [result.text for result in view(play(session, script)).results]


@pytest.mark.parametrize(
    ("script", "lines"),
    [
        ("dice 12 5 5\nuse Drake Bite Brand", ["Drake's Bite hits Brand: 14 damage."]),
        ("dice 2\nuse Drake Bite Brand", ["Drake's Bite misses Brand."]),
        ("dice 20 1 1 1 1\nuse Drake Bite Brand", ["Drake's Bite critically hits Brand: 8 damage."]),
        ("dice 12 5 5\nuse Drake Bite Brand\noverrule 1 miss", ["Drake's Bite misses Brand."]),
        ("dice 12 5 5\nuse Drake Bite Brand\nundo", []),
        ("set Brand immune=piercing\ndice 12 5 5\nuse Drake Bite Brand", ["Drake's Bite hits Brand: no damage."]),
        ("dice 12 8\nuse Brand Sword Drake", ["Brand's Sword hits Drake."]),
        ("reveal hp\ndice 12 8\nuse Brand Sword Drake", ["Brand's Sword hits Drake: 5 damage."]),
        ("dice 12 3\nuse Stalker Tentacle Brand", ["Something hits Brand: 3 damage."]),
        ("dice 12 3\nuse Stalker Tentacle Brand\nset Stalker hidden=no", ["Something hits Brand: 3 damage."]),
        ("dice 12 5 5\nuse Drake Bite Brand\nset Drake hidden\nnext\nnext", ["Something hits Brand: 14 damage."]),
        ("dice 2\nuse Stalker Tentacle Brand", []),
        ("dice 12 3\nuse Brand Sword Stalker", []),
        ("damage Drake 9 save=dex:15", []),
        ("dice 3\ndamage Mira 9 save=con:11", ["Mira fails the Con save: 9 damage."]),
        (
            "dice 3 3 3 3 15 4\nuse Drake Breath Brand,Mira",
            [
                "Brand passes against Drake's Breath: 6 damage.",
                "Mira fails against Drake's Breath: 12 damage.",
            ],
        ),
        (
            'action Drake "Call the Stalker" hit=0\ndice 2\nuse Drake "Call the Stalker" Mira',
            ["Drake's Call the something misses Mira."],
        ),
    ],
)
def test_what_the_players_hear(lair, script, lines):
    assert told(lair, script) == lines
    assert read_player(player_fragment(view(lair))) == view(lair)


def test_an_attack_that_waits_for_the_gms_word_is_not_told(lair):
    assert told(lair, "add Cleo side=party init=1\nuse Drake Bite Cleo") == []


def test_results_outlast_secret_commands_and_go_after_the_next_round(lair):
    before = sent(play(lair, "dice 2\nuse Drake Bite Brand"))
    assert sent(play(lair, "set Drake ac=3\ndice 2\nuse Stalker Tentacle Mira\ndamage Stalker 1 save=dex:9")) == before
    assert told(lair, "next\n" * 7) == ["Drake's Bite misses Brand."]
    assert told(lair, "next") == []


def test_a_new_encounter_has_no_old_results(lair):
    assert told(lair, "use Drake Bite Brand\nsystem 5e2014\nadd A side=party\nadd B side=party\nadd C side=party") == []


def test_a_blow_in_a_hidden_turn_is_told_with_the_next_visible_one(lair):
    before = sent(lair)
    assert sent(play(lair, "next\ndice 12 3\nuse Stalker Tentacle Brand")) == before
    assert told(lair, "next") == ["Something hits Brand: 3 damage."]


def test_legendary_resistance_shows_nothing(lair):
    play(lair, 'counter Drake "Legendary Resistance" 3\naction Mira Hold save=wis:30')
    before = sent(lair)
    assert sent(play(lair, "use Mira Hold Drake")) == before
    assert sent(play(lair, "overrule 1 resist")) == before


@pytest.mark.parametrize(
    "script",
    [
        "effect Brand hexed secret ends=wis:12\nnext\nnext\nnext",
        "effect Drake hexed secret concentration=Brand\ndamage Brand 4",
    ],
)
@pytest.mark.parametrize("total", [1, 25])
def test_a_check_about_a_secret_effect_is_not_told(lair, script, total):
    before = sent(play(lair, script))
    assert sent(play(lair, f"check Brand {total}")) == before


def test_regeneration_is_shown_for_the_party_alone(lair):
    play(lair, 'effect Drake,Brand regeneration heal=5 stopped_by=fire\neffect Drake "Fast healing" heal=2')
    assert (lane(lair, "Drake").effects, lane(lair, "Brand").effects) == ((), ("regeneration",))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("goblins", "longest"), [(8, 1000), (26, 2000)])
def test_a_link_with_the_most_results_keeps_its_length(system, goblins, longest):
    party, attackers = ("Aria", "Brand", "Cleo", "Dorn"), [f'"Goblin {n}"' for n in range(1, MOST_RESULTS + 1)]
    session = fight(system, "\n".join(f"add {name} side=party hp=40 ac=15" for name in party))
    play(session, f"add Goblin x{goblins} hp=7 ac=13 group\nstart\nnext\nnext")
    play(session, "\n".join(f"action {name} Scimitar hit=4 damage=1d6+2" for name in attackers))
    shown = view(play(session, f"use {','.join(attackers)} Scimitar {','.join(party)}"))
    assert len(shown.results) == MOST_RESULTS
    assert len(f"https://example.org/segue/#{player_fragment(shown)}") <= longest


def test_a_long_volley_is_cut_to_its_last_lines(lair):
    play(lair, f"action Drake Frenzy blows={','.join(['Bite'] * 10)}\ndice {'2 ' * 10}")
    assert told(lair, "use Drake Frenzy Brand") == ["Drake's Bite misses Brand."] * MOST_RESULTS


@pytest.mark.parametrize("ending", ["", "end"])
@pytest.mark.parametrize(
    ("system", "script", "badges"),
    [
        ("5e2014", "damage Ada 10\ndeathsave Ada 4", ("dying", "0 passed, 1 failed")),
        ("5e2014", "damage Ada 10\ndeathsave Ada stable", ("stable",)),
        ("5e2024", "damage Ada 20", ("dead",)),
        ("pf2", "damage Ada 10", ("dying",)),
        ("d20", "damage Ada 10", ("disabled",)),
        ("d20", "damage Ada 11", ("dying",)),
    ],
)
def test_a_party_members_state_is_shown_during_and_after_the_fight(system, script, badges, ending):
    session = play(lined_up(system, "Ada side=party hp=10", "Bo side=party", "Ogre"), f"next\n{script}\n{ending}")
    assert lane(session, "Ada").badges[: len(badges)] == badges
    assert lane(session, "Ada").state == badges[0]


def test_the_dead_are_not_next_and_chat_says_that_they_are_dead():
    session = play(lined_up("5e2014", "Ada side=party hp=10", "Bo side=party", "Ogre"), "next\nnext\ndamage Ada 20")
    assert view(session).next == ("Bo",)
    assert "dead" in discord.write(session.rules, session.history)


def test_a_dying_value_stands_in_for_the_word():
    session = play(lined_up("pf2", "Ogre", "Ada side=party hp=10"), "damage Ada 10")
    assert discord.write(session.rules, session.history).count("dying") == 1


def test_coming_turns_run_past_a_recharge_and_a_flat_check():
    session = lined_up("pf2", "Ada side=party hp=90", "Drake hp=60", "Bo side=party")
    play(session, "action Drake Breath save=ref:15 damage=1 recharge=5\nuse Drake Breath Ada")
    play(session, 'effect Ada,Drake "persistent damage" 2')
    table, _ = last_public_moment(session.rules, session.history)
    coming = [table.names(now.acting).text for _, now in islice(play_ahead(table), 5)]
    assert coming == ["Drake", "Bo", "Ada", "Drake", "Bo"]
    for name in coming:
        assert view(session).next == (name,)
        play(session, "next")
