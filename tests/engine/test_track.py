"""The marks, bars and reasons that the d20 systems draw."""

from itertools import islice

from pyapp.engine import gate
from pyapp.engine.core import queries
from pyapp.engine.track.marks import MarkKind, MarkStatus
from tests.engine.fights import axis, badges, lanes, marks, played

USED, NOW, DUE, FORESEEN = MarkStatus.USED, MarkStatus.NOW, MarkStatus.DUE, MarkStatus.FORESEEN
TRIO = "add Ash init=20; add Birch init=15; add Cedar init=10; start"


def test_lanes_run_in_the_order_of_the_round():
    session = played("system classic; add Cedar init=10; add Ash init=20; event Roof 15; start; next")
    shown = [(name, lane.marks[0].kind, lane.marks[0].status, lane.acting) for name, lane in lanes(session).items()]
    assert shown == [
        ("Ash", MarkKind.TURN, USED, False),
        ("Roof", MarkKind.EVENT, NOW, True),
        ("Cedar", MarkKind.TURN, DUE, False),
    ]
    assert axis(session).now == lanes(session)["Roof"].marks[0].at


def test_a_turn_above_twenty_is_foreseen_and_then_leaves_a_trail():
    session = played("system fluid; add Wren init=45; add Ogre init=30; start")
    assert marks(session, "Wren") == [("45", NOW, ""), ("25", FORESEEN, "goes again"), ("5", FORESEEN, "goes again")]
    key = lanes(session)["Wren"].marks[0].key

    played("next", session)

    assert marks(session, "Wren") == [("45", USED, ""), ("25", DUE, ""), ("5", FORESEEN, "goes again")]
    assert lanes(session)["Wren"].marks[1].key == key
    assert list(lanes(session)) == ["Wren", "Ogre"]


def test_no_second_turn_is_foreseen_where_none_will_come():
    assert marks(played("system fluid; add Wren init=31; start; shift Wren -1"), "Wren") == [("30", NOW, "")]


def test_the_next_round_is_foreseen():
    session = played(f"system fluid; {TRIO}; shift Birch -17; lag Cedar 2")
    assert marks(session, "Birch") == [("-2", FORESEEN, "no turn"), ("18", FORESEEN, "")]
    assert marks(session, "Cedar") == [("10", DUE, ""), ("8", FORESEEN, "")]
    assert lanes(session)["Cedar"].marks[1].at >= axis(session).last
    assert [zone.label for zone in axis(session).zones] == ["below 1", "round 2"]


def test_what_feats_will_do_is_foreseen():
    session = played("system fluid; add Ash init=15 bab=4 feats=improved,patient; start; feat patient 4")
    assert marks(session, "Ash") == [("15", NOW, ""), ("11", FORESEEN, "after feats")]
    assert badges(session, "Ash") == ("attacks +2",)


def test_a_mark_says_why_it_is_there():
    session = played("system fluid; add Ysolde level=8 int=17; add Corin level=8 dex=16; dice 11 11; start")
    assert lanes(session)["Ysolde"].marks[0].label == "18.2"
    assert session.run("why Ysolde").splitlines() == [
        "Initiative 18 = d20 11 + 4 half level + 3 Int. (F1)",
        "Ahead of Corin: higher score, Int 17 over Dex 16. (F2)",
    ]


def test_the_roll_outlasts_any_number_of_later_reasons():
    session = played("system fluid; add Ash init=1; start" + "; shift Ash +1" * 15)
    why = tuple(map(str, lanes(session)["Ash"].marks[0].why))
    assert (why[0], why[-1]) == ("Initiative 1, as called. (F1)", "Ash is shifted by +1, from 15 to 16. (F9)")
    assert len(why) == 8


def test_an_effect_is_drawn_once_its_maker_has_moved_away():
    session = played(f"system fluid; {TRIO}; effect Birch slowed rounds=3; next")
    assert "slowed" not in lanes(session)
    assert marks(played("shift Ash -2", session), "slowed") == [("20", USED, "on Birch")]


def test_waiting_is_a_bar_up_to_the_place_where_it_would_be_lost():
    session = played(f"system classic; {TRIO}; next; ready brace")
    (bar,), place = lanes(session)["Birch"].bars, lanes(session)["Birch"].marks[0].at
    assert (bar.start, bar.kind, bar.caption) == (place, MarkKind.WAITING, "brace against a charge")
    (bar,) = lanes(played("next", session))["Birch"].bars
    assert bar.start < bar.end == place


def test_an_interrupted_turn_is_still_due():
    session = played(f"system fluid; {TRIO}; ready; trigger Ash")
    assert (marks(session, "Ash")[-1], marks(session, "Birch")) == (("15.2", NOW, ""), [("15.1", DUE, "interrupted")])
    session = played(f"system fluid; {TRIO}; delay; shift Birch -12; resume Ash before")
    assert marks(session, "Birch") == [("3", DUE, "interrupted")]


def test_the_surprised_are_shown_with_their_flat_footed_ac():
    session = played("system classic; add Ash init=20 ac=15 dex=14 unaware; add Birch init=5; start")
    assert marks(session, "Ash") == [("20", USED, "")]
    assert (queries.armor_class(session.table(), session.table().named("Ash")), badges(session, "Ash")) == (
        13,
        ("flat-footed",),
    )
    session = played("system classic; add Ash init=2 unaware; add Birch init=5; start")
    assert marks(session, "Ash") == [("2", FORESEEN, "loses this turn")]


def test_the_axis_stays_readable_however_far_apart_the_counts_are():
    wide = axis(played("system classic; add Ash init=999; add Birch init=-999; start"))
    assert wide.first == -999 < 999 < wide.last
    assert len(wide.ticks) <= 46


def test_foresight_plays_next_and_leaves_the_fight_alone():
    table = played(f"system classic; {TRIO}").table()
    before = table.encounter
    coming = [(now.round, now.acting) for _, now in islice(gate.play_ahead(table), 3)]
    assert coming == [(1, (2,)), (1, (3,)), (2, (1,))]
    assert table.encounter is before


def test_a_turn_that_was_delayed_to_a_count_is_due_there_in_this_round_or_the_next():
    assert marks(played(f"system classic; {TRIO}; delay 5"), "Ash") == [("5", DUE, "")]
    assert marks(played(f"system classic; {TRIO}; delay 25"), "Ash") == [("25", FORESEEN, "in the next round")]
    assert marks(played(f"system classic; {TRIO}; delay"), "Ash") == [("20", USED, "")]


def test_only_a_turn_that_will_be_lost_is_marked_as_surprised():
    session = played(
        "system classic; add Ash init=20; add Birch init=9 unaware; event Roof 5; start; give Birch; give Ash"
    )
    assert (marks(session, "Birch"), marks(session, "Roof")) == ([("9", DUE, "")], [("5", FORESEEN, "")])


def test_marks_stand_on_their_counts_and_behind_those_who_tie_with_them():
    session = played("system fluid; add Wren init=25; add Ash init=9 mod=1; add Elm init=9; start; next")
    drawn = {name: [(mark.at, mark.behind) for mark in lane.marks] for name, lane in lanes(session).items()}
    assert drawn == {"Wren": [(-25, -1), (-5, 0)], "Ash": [(-9, 0)], "Elm": [(-9, 1)]}


def test_an_effects_point_is_drawn_on_its_count_until_it_has_come_up():
    session = played(f"system fluid; {TRIO}; next; effect Ash lit rounds=2; shift Birch -9; next; next")
    assert marks(session, "lit") == [("15", FORESEEN, "on Ash")]
    assert lanes(session)["lit"].marks[0].at == -15


def test_a_lane_acts_while_any_of_its_turns_does():
    assert lanes(played("system fluid; add Wren init=31; start"))["Wren"].acting
