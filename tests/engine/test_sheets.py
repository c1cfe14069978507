"""The buttons of a creature's sheet and of its marks, and what a tap on them does."""

import pytest

from pyapp.engine.core import queries
from tests.engine.fights import labels, played, pressed, sheet, ways_to_move

TRIO = "add Ash init=20 hp=9 side=party; add Birch init=15; add Cedar init=10; event Roof 5; start"
COUNTING = "system countup; add Kest init=1 hp=9; add Orc init=4; add Imp init=6; event Tide 9; start"
DECLARING = "system segments; add Mira; add Orc fixed=3,7; event Rocks 9; start"
CARRYING = f"{DECLARING}; declare Mira cast start=8; next; next; next; next"


@pytest.mark.parametrize(
    ("script", "name", "label", "offered"),
    [
        (f"system classic; {TRIO}", "Ash", "Reaction", True),
        (f"system classic; {TRIO}", "Birch", "Reaction", False),
        (f"system classic; {TRIO}", "Roof", "Reaction", False),
        (f"system fluid; {TRIO}", "Roof", "Shift…", False),
        (f"system fluid; {TRIO}" + "; grant Ash" * 18, "Ash", "Grant a turn…", True),
        (f"system fluid; {TRIO}" + "; grant Ash" * 19, "Ash", "Grant a turn…", False),
        ("system fluid; add Ash hp=0; start", "Ash", "Grant a turn…", False),
        (f"system 5e2014; {TRIO}", "Ash", "Stabilize", False),
        (f"system 5e2014; {TRIO}; damage Ash 9", "Ash", "Stabilize", True),
        (f"system 5e2014; {TRIO}; damage Ash 9; deathsave Ash stable", "Ash", "Stabilize", False),
        (COUNTING, "Orc", "Opportunity action", False),
        (COUNTING, "Tide", "Opportunity action", False),
        (f"{COUNTING}; next; damage Kest 9", "Kest", "Opportunity action", False),
        (f"{COUNTING}; next; give Kest", "Kest", "Opportunity action", False),
        (f"{COUNTING}; next; give Imp; give Kest", "Kest", "Opportunity action", False),
        (f"{COUNTING}; give Orc", "Orc", "Act now", False),
        (f"{COUNTING}; give Orc", "Kest", "Act now", True),
        (f"{DECLARING}; dice 5; next", "Rocks", "Hold up…", False),
        (f"{DECLARING}; declare Mira undecided at=1; next", "Mira", "Spell now…", True),
        (CARRYING, "Mira", "Move an action…", True),
        (f"{CARRYING}; declare Mira undecided at=3; next; place Mira 2 action=2", "Mira", "Spell now…", False),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_sheet_has_a_button_only_while_its_rule_allows_it(script, name, label, offered):
    assert any(each.startswith(label) for each in sheet(played(script), name)) == offered


@pytest.mark.parametrize(
    ("script", "offered"),
    [
        ("system fluid; add Ash", ["Awareness check…"]),
        ("system fluid; add Ash; event Roof 5", ["Awareness check…"]),
        ("system fluid; event Roof 5", []),
        ("system countup; add Ash; event Roof 5", ["Who is surprised…"]),
        ("system countup; event Roof 5", []),
    ],
)
def test_surprise_is_offered_once_there_is_a_creature(script, offered):
    session = played(script)
    assert labels(queries.preparations(session.table())) == offered


def test_a_shift_asks_which_turn_only_of_one_that_has_several():
    session = played(f"system fluid; {TRIO}; grant Birch")
    assert sheet(session, "Ash")["Shift…"].asks == ("by",)
    shift = sheet(session, "Birch")["Shift…"]
    assert shift.asks[1].kind.captions == {"1": "Turn 1, on 15", "2": "Turn 2, on 20"}
    assert (shift.asks[1].required, shift.command.args["turn"]) == (True, ("1",))


def test_moving_an_action_asks_which_only_if_there_are_several():
    session = played(f"{DECLARING}; dice 5; next")
    assert [sheet(session, name)["Move an action…"].asks for name in ("Mira", "Orc")] == [("to",), ("to", "action")]


def test_breaking_concentration_costs_one_segment():
    session = played(f"{COUNTING}; cast 9 9")
    assert "Kest 1:5" in pressed(session, sheet(session, "Kest")["Break concentration"]).run("order")


def test_a_countup_turn_is_moved_from_where_it_is():
    session = played(f"{COUNTING}; next 2")
    offers = sheet(session, "Orc")["Move the turn…"], ways_to_move(session, "Orc")["Move to…"]
    assert [offer.command.args["to"] for offer in offers] == [("1:4",), ("1:4",)]
    assert ways_to_move(session, "Kest", 0) == {}


def test_a_segments_mark_moves_its_own_action():
    session = played(f"{DECLARING}; declare Mira nothing; next")
    later = ways_to_move(session, "Orc", 1)["A segment later"]
    assert pressed(session, later).run("order") == "Orc 1:3, Orc 1:8, Rocks 1:9"
    assert "Act now" not in ways_to_move(played(CARRYING), "Mira")


@pytest.mark.parametrize(
    ("script", "name", "offered"),
    [
        ("add Ash init=9; start", "Ash", ["Set count…"]),
        ("add Ash hp=0; start", "Ash", ["Set count…", "Give the turn"]),
        ("add Ash init=9; add Elm init=5; start", "Ash", ["Later", "Set count…", "Move beside…"]),
        ("add Ash init=9; add Elm init=5; start", "Elm", ["Earlier", "Set count…", "Move beside…", "Give the turn"]),
        (
            "add Ash init=9; add Elm init=5; start; ready; trigger Ash",
            "Elm",
            ["Earlier", "Set count…", "Move beside…", "Give the turn"],
        ),
    ],
)
def test_a_mark_offers_the_overrides_that_would_change_something(script, name, offered):
    assert list(ways_to_move(played(f"system classic; {script}"), name)) == offered


def test_a_mark_of_a_second_turn_moves_that_turn():
    session = played(f"system fluid; {TRIO}; grant Cedar")
    later = ways_to_move(session, "Cedar", 0)["Later"]
    assert pressed(session, later).run("order") == "Ash 20, Birch 15, Cedar 15, Cedar 10, Roof 5"
