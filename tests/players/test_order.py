"""The order as the players see it: their marks, and who is next."""

import pytest

from pyapp.engine.state.history import History
from pyapp.engine.track.marks import MarkKind
from tests.players.fights import fight, lane, lined_up, play, view


def marks(session, name):
    return [(mark.when, mark.label, mark.behind) for mark in lane(session, name).marks]


def test_a_tie_with_a_hidden_creature_reads_as_no_tie():
    session = fight("5e2014", "add Ada side=party init=12\nadd Stalker hidden init=12\nadd Ogre init=5\nstart")
    assert (marks(session, "Ada"), marks(session, "Ogre")) == ([("12", "12", 0)], [("5", "5", 0)])


def test_only_the_partys_second_turns_are_foreseen():
    session = fight("fluid", "add Ada side=party init=35\nadd Ogre init=30\nadd Imp init=3\nstart")
    assert [[when for when, *_ in marks(session, name)] for name in ("Ada", "Ogre")] == [["35", "15"], ["30"]]
    assert view(play(session, "remove Ogre")).next == ("Ada",)


def test_where_a_turn_was_takes_no_place_on_that_count():
    session = fight("fluid", "add Wren init=25 mod=1\nadd Ogre init=25\nstart\nnext")
    assert (marks(session, "Wren")[0], marks(session, "Ogre")) == (("25", "25", -1), [("25", "25", 0)])


def test_a_surprised_foe_keeps_its_place_and_shows_no_more():
    session = fight("fluid", "add Ada side=party init=30\nadd Ogre init=25 unaware\nstart")
    assert marks(session, "Ogre") == [("25", "25", 0)]


def test_a_foes_recovery_after_its_spell_is_not_drawn():
    session = play(lined_up("countup", "Ada side=party", "Lich", "Imp"), "cast 4 2\ncast 4 2")
    assert [bar.kind for bar in lane(session, "Ada").bars] == [MarkKind.SPELL, MarkKind.RECOVERY]
    assert [bar.kind for bar in lane(session, "Lich").bars] == [MarkKind.SPELL]


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [
        ("Ogre hp=5", "", "Ogre"),
        ("Ada hp=5 side=party", "damage Ada 5", "Ada"),
        ("Ogre hp=5", "event Roof 25", "Ogre"),
    ],
)
def test_the_next_round_opens_with_the_first_creature_that_is_called(first, then, expected):
    session = play(lined_up("d20", first, "Imp", "Bo side=party"), f"next\nnext\n{then}")
    assert view(session).next == (expected,)


def test_one_that_holds_its_action_is_not_next():
    session = play(lined_up("countup", "Ada side=party", "Ogre"), "ready")
    assert "Ada" not in view(session).next


def test_the_clock_stays_on_a_turn_in_view_during_a_reaction():
    session = play(lined_up("5e2014", "Ada side=party", "Ogre"), "ready\ntrigger Ada")
    assert (view(session).clock, view(session).axis.now) == ("count 18", -18)


def test_a_hidden_turn_does_not_put_the_clock_on_one_that_it_ties_with():
    session = fight("5e2014", "add Stalker hidden init=12\nadd Ada side=party init=12\nstart")
    session.history = History(session.history.steps[-1:])
    assert (view(session).clock, view(session).axis.now) == ("", None)
