"""What a custom order says of a creature, offers to the GM and to players, and carries to another system."""

import pytest

from pyapp.engine.commands import Refusal
from pyapp.engine.core import queries
from pyapp.systems.custom.picking import Picking
from tests.engine.fights import cards, labels, played, sheet, ways_to_move

TRIO = "add Ash side=party hp=1; add Birch side=party hp=9; add Orc hp=9"


@pytest.mark.parametrize(
    ("recipe", "creature", "event"),
    [
        ("list", "score 2.5, 2 turns", "on count 4"),
        ("reroll", "1d20 + 2.5, the best of 3, 2 turns", "on count 4"),
        ("sides", "goes with its side, 2 turns", "on count 4"),
        ("popcorn", "is picked, 2 turns", "last in the round"),
        ("cards", "a card, the best of 3, 2 turns", "last in the round"),
    ],
)
def test_the_roster_describes_only_what_the_recipe_uses(recipe, creature, event):
    table = played(f"system custom; recipe {recipe}; add Ash mod=2.5 draws=3 turns=2; event Bell 4").table()
    assert [queries.describe(table, each) for each in table.everyone] == [creature, event]


def test_a_modifier_keeps_its_quarters_through_another_system():
    session = played("system custom; add Ash dex=14 mod=5.75; switch d20")
    assert session.run("show Ash bonus") == "5"
    assert played("switch custom", session).run("show Ash bonus") == "5.75"


@pytest.mark.parametrize(
    ("options", "moves", "holds"),
    [
        ("holding=yes", ["Later", "Set count…", "Move beside…"], ["Delay", "Delay to…", "Ready", "Ready for…"]),
        ("holding=yes order=around", ["Later", "Move beside…"], ["Delay", "Ready", "Ready for…"]),
        ("roll=ten", ["Later", "Move beside…"], []),
    ],
)
def test_a_count_is_asked_for_only_where_turns_go_by_numbers(options, moves, holds):
    session = played(f"system custom; option {options}; add Ash side=party; add Orc; start")
    first = session.run("now").rpartition(": ")[2]
    assert (labels(ways_to_move(session, first).values()), labels(cards(session)[first].offers)) == (moves, holds)


def test_a_crowd_is_swapped_with_from_a_list():
    session = played("system custom; add Ash; add Rat x9; start")
    assert [label for label in sheet(session, "Ash") if "Swap" in label] == ["Swap with…"]


def test_a_pick_is_refused_if_the_end_of_the_turn_changes_who_can_act():
    session = played(f"system custom; recipe popcorn; {TRIO}; set Orc turns=2; start; pick Orc")
    played("effect Orc doom damage=9 at=end", session)
    with pytest.raises(Refusal, match="Orc is down"):
        played("pick Orc", session)
    with pytest.raises(Refusal, match="Birch would act before Orc"):
        played("remove Ash; pick Orc", session)


@pytest.mark.parametrize(
    ("script", "offered"),
    [
        ("recipe popcorn; start", []),
        ("recipe popcorn; start; pick Ash", ["Birch is next"]),
        ("recipe popcorn; start; pick Orc; pick Birch; next", []),
        ("recipe alternating; start", ["I go next"]),
        ("recipe alternating; start; pick Birch", []),
    ],
)
def test_a_player_picks_only_when_the_choice_is_theirs_and_only_among_those_in_view(script, offered):
    table = played(f"system custom; {TRIO}; {script}").table()
    seen = {who.id: who.name for who in table.everyone if who.name != "Orc"}
    assert labels(Picking().player_offers(table, table.named("Ash"), seen)) == offered
