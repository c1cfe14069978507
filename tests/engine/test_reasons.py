"""What `why` answers, and what a creature is said to bring to initiative."""

import pytest

from pyapp.engine.core import queries
from pyapp.engine.rules.effects import lasting
from tests.engine.fights import lanes, played

COUNTING = "system countup; add Kest init=1 dex=14; add Orc init=4; start"


@pytest.mark.parametrize(
    ("script", "name", "reason"),
    [
        ("system d20; add Ash init=9 mod=1; add Birch init=9; start", "Birch", "Behind Ash: higher bonus, +1 over +0."),
        ("system d20; add Ash init=9; start; add Birch init=9 mod=1", "Birch", "Ahead of Ash: higher bonus"),
        ("system d20; add Ash init=9; event Roof 9; start", "Roof", "Behind Ash: an event loses ties."),
        ("system d20; add Orc x2 group init=9; start", '"Orc 2"', "one group, in number order"),
        ("system pf2; add Ash init=9; add Birch init=9; start", "Birch", "added first"),
        ("system fluid; add Ash init=9 dex=14; add Birch init=9 mod=2; start", "Ash", "higher modifier, Dex +2"),
        ("system fluid; add Ash init=9; add Birch init=-2; start", "Birch", "-2 gains 20 at the round's end (F8)."),
        ("system fluid; add Ash init=9; lag Ash 2; start", "Ash", "add -2 at the round's end (F10)."),
        (COUNTING, "Kest", "Initiative Order 13, then Dexterity 14"),
        (f"{COUNTING}; daze Kest 1; cast 5 2", "Kest", "Kest recovers for 3."),
        (f"{COUNTING}; ready; trigger Kest", "Kest", "uses its held action"),
        (f"{COUNTING}; give Orc", "Orc", "Override: Orc acts now"),
        (f"{COUNTING}; event Tide 5", "Tide", "segment 5 of every round"),
    ],
)
def test_why_gives_the_reason(script, name, reason):
    assert reason in played(script).run(f"why {name}")


@pytest.mark.parametrize(("script", "rule"), [("shift Birch -7", "F10"), ("lag Birch 2", "F8")])
def test_a_forecast_cites_no_rule_that_has_no_part_in_it(script, rule):
    session = played(f"system fluid; add Ash init=9; add Birch init=5; start; {script}")
    (reason,) = lanes(session)["Birch"].marks[-1].why
    assert rule not in str(reason)


def test_an_effect_above_twenty_says_where_its_place_is():
    session = played("system fluid; add Wren init=31; start; effect Wren lit rounds=2")
    assert "31 is 11" in lanes(session)["lit"].marks[0].why[-1].text


@pytest.mark.parametrize(
    ("system", "fields", "words"),
    [
        ("d20", "dex=14", "d20 + 2 Dex"),
        ("d20", "unaware", "d20, unaware"),
        ("pf2", "unaware", "d20"),
        ("segments", "bab=6", "2 attacks"),
        ("segments", "fixed=2,5 caster_level=3", "attacks on 2 and 5, caster level 3"),
        ("countup", "reductions=1", "d8, Order 11"),
        ("countup", "surprise=10", "d10 + 10 surprised, Order 11"),
    ],
)
def test_a_creature_is_described_by_what_its_system_uses(system, fields, words):
    session = played(f"system {system}; add Ash {fields}")
    assert queries.describe(session.table(), session.encounter.creatures[0]) == words


def test_an_effect_says_that_the_one_it_waits_on_has_left():
    table = played("add Ash init=9; add Imp init=5; start; effect Ash held until=end:Imp; remove Imp").table()
    assert lasting(table, table.encounter.effects[0]).text == "until the end of a turn whose owner has left"
