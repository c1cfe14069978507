"""Stat blocks on their way into an encounter, whatever they were read from."""

import pytest

from pyapp.engine import intake
from pyapp.engine.refusals import Refusal
from pyapp.engine.statblock import Abilities, Doubt, StatBlock
from tests.engine.fights import played, said


def taken_in(script, *blocks):
    session = played(script)
    table = session.table(session.dice())
    intake.take_in(table, [intake.draft(table, block) for block in blocks])
    session.keep(table, "import")
    return session


def test_they_fill_an_encounter_and_no_more():
    imp, toad = StatBlock(name="Imp"), StatBlock(name="Toad")
    assert len(taken_in("add Rat x498", imp, toad).encounter.creatures) == 500
    with pytest.raises(Refusal, match="these are 2 more"):
        taken_in("add Rat x499", imp, toad)


def test_a_token_comes_once_and_does_not_sink_the_rest():
    blocks = (StatBlock(name=name, token=token) for name, token in (("Imp", "a"), ("Twin", "a"), ("Toad", "b")))
    session = taken_in("add Ash", *blocks)
    assert session.run("roster") == "Ash, Imp, Toad"
    assert "Twin is left out. Its token is here already." in said(session)


def test_copies_are_numbered_and_none_is_the_token():
    creatures = taken_in("system d20", StatBlock(name="Imp", count=2, token="a")).encounter.creatures
    assert [(each.name, each.origin.token) for each in creatures] == [("Imp 1", ""), ("Imp 2", "")]


def test_if_all_are_refused_the_first_reason_is_given():
    with pytest.raises(Refusal, match=r"^Imp is left out"):
        taken_in("system d20", StatBlock(name="Imp", count=501), StatBlock(name="Toad", count=501))


@pytest.mark.parametrize(("hp", "left"), [(0, "0"), (4, "4"), (12, "9"), (None, "9")])
def test_wounds_come_along(hp, left):
    assert taken_in("system d20", StatBlock(name="Imp", hp=hp, max_hp=9)).run("show Imp hp") == left


def test_legendary_actions_refill():
    session = taken_in("system 5e2024; add Ash init=30", StatBlock(name="Dragon", legendary_actions=3))
    assert played("start; spend Dragon legendary; next", session).run("show Dragon counters") == "legendary actions 3/3"


NIMBLE = {"scores": Abilities(dexterity=14), "modifiers": Abilities(dexterity=2)}


@pytest.mark.parametrize(
    ("system", "known", "bonus"),
    [
        ("d20", NIMBLE, "2"),
        ("d20", NIMBLE | {"improved_initiative": True}, "6"),
        ("d20", NIMBLE | {"doubts": (Doubt("ac", "Smudged."),)}, "2"),
        ("d20", NIMBLE | {"doubts": (Doubt("ac", "Smudged."), Doubt("initiative", "Smudged."))}, "unknown"),
        ("d20", {}, "unknown"),
        ("pf2", NIMBLE, "unknown"),
        ("countup", NIMBLE, "13"),
        ("countup", NIMBLE | {"doubts": (Doubt("level", "Smudged."),)}, "unknown"),
        ("countup", {}, "unknown"),
    ],
)
def test_a_bonus_that_is_not_printed_is_worked_out_only_from_what_is_sure(system, known, bonus):
    assert taken_in(f"system {system}", StatBlock(name="Imp", **known)).run("show Imp bonus") == bonus


def test_what_a_tabletop_knows_comes_along():
    block = StatBlock(name="Imp", hp=7, temp_hp=2, hidden=True, rolled=14)
    (imp,) = taken_in("system d20", block).encounter.creatures
    assert (imp.max_hp, imp.temp, imp.hidden, imp.init, imp.side, imp.counters) == (7, 2, True, 14, "foe", ())
