"""What `segments` and `countup` offer and draw, and what they hold back."""

import pytest

from pyapp.engine.commands.offers import Style
from pyapp.engine.player_view.view import player_view
from pyapp.engine.track.marks import MarkKind, MarkStatus
from tests.engine.fights import badges, cards, labels, lanes, marks, played, sheet, ways_to_move

USED, NOW, DUE, FORESEEN = MarkStatus.USED, MarkStatus.NOW, MarkStatus.DUE, MarkStatus.FORESEEN
DECLARING = "system segments; add Mira hp=30 caster_level=5; add Orc bab=6 hp=9; start"
CASTING = f"{DECLARING}; declare Mira cast start=1 level=3 spell=Web; declare Orc attack at=3,7; next"
UNDECIDED = f"{DECLARING}; declare Mira undecided at=8; declare Orc nothing; next"
TASKS = 4


def buttons(session, name):
    return list(sheet(session, name))


def moves(session, name, index):
    offers = ways_to_move(session, name, index).values()
    return {offer.label: (*offer.command.args.get("to", ()), *offer.asks) for offer in offers}


def choices(session, name):
    return {offer.label: offer for offer in cards(session)[name].offers if offer.style is not Style.LIVE}


def test_a_declaration_offers_what_the_creature_can_do():
    session = played(DECLARING)
    assert list(choices(session, "Mira")) == ["Attack", "Spell", "Cantrips", "Undecided", "Nothing"]
    assert [label for label, offer in choices(session, "Mira").items() if offer.style is Style.CHOSEN] == ["Attack"]

    played("effect Mira grappled", session)

    assert list(choices(session, "Mira")) == ["Attack", "Undecided", "Nothing"]
    assert cards(session)["Mira"].lines == ("It is grappled, and cannot cast.",)


def test_a_spell_that_carries_over_moves_the_first_choice_of_segment():
    session = played(f"{DECLARING}; declare Mira cast start=8 spell=Web; declare Orc nothing; next")
    assert cards(session)["Mira"].lines == ("Its Web carries over, and lands on segment 2.",)
    assert choices(session, "Mira")["Cantrips"].command.args["chosen"] == ("3",)
    assert "chosen" not in choices(session, "Mira")["Attack"].command.args


@pytest.mark.parametrize(
    ("level", "then", "asked"),
    [(19, "", set()), (20, "", {"then"}), (20, "then=cast", {"then", "spell2"})],
)
def test_a_second_spell_is_asked_about_from_level_twenty(level, then, asked):
    session = played(f"{DECLARING}; set Mira caster_level={level}; declare Mira cast start=1 {then}")
    assert {"then", "spell2"}.intersection(cards(session)["Mira"].offers[-1].asks) == asked


def test_a_wound_shows_both_outcomes_of_its_check():
    session = played(f"{CASTING}; damage Mira 6")
    card = cards(session)["Mira is wounded while casting"]
    assert card.urgent
    assert card.lines[1:] == ("Pass: lands on segment 6. Fail: starts over, and lands on segment 8.",)
    assert marks(session, "Mira") == [
        ("1:5", DUE, ""),
        ("1:6", FORESEEN, "on a pass"),
        ("1:8", FORESEEN, "on a failure"),
    ]
    assert ("Check" in buttons(session, "Mira"), "Check" in buttons(session, "Orc")) == (True, False)
    assert "Clock" not in cards(session)
    assert cards(played("damage Mira 1", session))[card.title].lines[2] == "After a pass, 1 more check."


def test_whoever_is_due_has_a_card_even_when_put_down():
    session = played(CASTING)
    assert (cards(session)["Orc"].lines, labels(cards(session)["Orc"].offers)) == (("Attack 1 of 2.",), ["Hold up…"])
    assert cards(played("damage Orc 9", session))["Orc"].lines[1] == "It is down, and still acts in this segment."
    assert cards(played("next", session))["Mira"].lines == ("Web lands, at level 3.",)


def test_actions_are_drawn_as_used_now_or_due():
    session = played(CASTING)
    assert marks(session, "Orc") == [("1:3", NOW, ""), ("1:7", DUE, "")]
    assert marks(played("next", session), "Orc") == [("1:3", USED, ""), ("1:7", DUE, "")]
    assert [(lane.acting, badges(session, name)) for name, lane in lanes(session).items()] == [(True, ()), (False, ())]


def test_the_unaware_are_marked_so():
    assert badges(played("system segments; add Mira; add Orc unaware; start"), "Orc") == ("unaware",)


def test_the_undecided_may_decide_and_cast_only_when_free():
    session = played(UNDECIDED)
    attacks = ["Attack on 2:2", "Attack on 10", "Attack now"]
    spells = ["Spell on 2:2…", "Spell on 10…", "Spell now…"]
    assert labels(cards(session)["Mira"].offers) == [*attacks, *spells, "Hold up…"]
    assert labels(cards(played("effect Mira grappled", session))["Mira"].offers) == [*attacks, "Hold up…"]
    assert buttons(session, "Mira")[:3] == attacks

    played("decide Mira attack last", session)

    assert cards(session)["Mira"].lines == ("It has decided: attack on segment 10.",)
    assert marks(session, "Mira") == [("1:8", USED, ""), ("1:10", DUE, "")]


def test_a_sheet_offers_overrides_only_where_they_would_do_something():
    assert buttons(played(DECLARING), "Orc") == []
    changes = [f"Change to {choice}…" for choice in ("attack", "spell", "cantrips", "undecided")]
    assert buttons(played(UNDECIDED), "Orc") == [*changes, "Act now", "Move an action…"]
    assert buttons(played(CASTING), "Orc")[TASKS:] == ["Hold up…", *changes, "Cancel the rest", "Move an action…"]
    assert buttons(played(CASTING), "Mira")[-3:] == ["Cancel the rest", "Act now", "Move an action…"]


def test_a_mark_moves_a_segment_either_way_but_not_into_the_past():
    session = played(CASTING)
    assert moves(session, "Orc", 0) == {"Move to…": ("1:3", "to"), "A segment later": ("1:4",), "Cancel it": ()}
    assert moves(session, "Orc", 1) == {
        "Move to…": ("1:7", "to"),
        "A segment earlier": ("1:6",),
        "A segment later": ("1:8",),
        "Act now": ("1:3",),
        "Cancel it": (),
    }


def test_the_axis_holds_this_round_and_as_much_of_the_next_as_is_in_use():
    def axis(script):
        session = played(script)
        return session.rules.scheduler.axis(session.table(), list(lanes(session).values()))

    near, far = axis(CASTING), axis(f"{CASTING}; place Mira 2:6")
    assert (near.first, near.now, near.last, far.last) == (1, 3, 13, 16)
    assert [tick.label for tick in near.ticks] == [*map(str, range(1, 11)), "1", "2", "3"]
    assert [(zone.label, zone.start, zone.end) for zone in far.zones] == [("round 2", 11, 16)]
    assert axis(DECLARING).now is None


COUNTING = "system countup; add Kest init=1 hp=9 side=party; add Orc init=4 hp=9; start"


def test_an_effect_is_drawn_where_it_next_loses_a_round():
    session = played(f"{COUNTING}; effect Orc slowed rounds=2; effect Orc shaken rounds=1; effect Orc lit segments=4")
    drawn = [lanes(session)[name].marks[0] for name in ("slowed", "shaken", "lit")]
    assert [(mark.when, mark.label, mark.caption) for mark in drawn] == [
        ("2:1", "", "on Orc"),
        ("2:1", "", "on Orc"),
        ("1:5", "", "on Orc"),
    ]
    assert ["loses a round" in mark.why[0].text for mark in drawn] == [True, False, False]


def test_a_casting_is_drawn_with_the_turn_that_follows_it():
    session = played(f"{COUNTING}; daze Kest 1; cast 4 2 spell=Web")
    assert marks(session, "Kest") == [("1:1", USED, ""), ("1:5", DUE, ""), ("1:8", FORESEEN, "")]
    assert [(bar.start, bar.end, bar.caption) for bar in lanes(session)["Kest"].bars] == [(1, 5, "Web"), (5, 8, "")]
    assert badges(session, "Kest") == ("casting", "dazed 1")
    assert "Break concentration" in buttons(session, "Kest")

    card = cards(played("next", session))["Kest"]

    assert card.lines == ("Web lands. The next turn is on segment 8.", "A daze adds 1 to the coming recovery.")
    assert (card.offers, badges(session, "Kest")) == ((), ("dazed 1",))


def test_a_held_action_follows_the_clock_until_it_interrupts():
    session = played(f"{COUNTING}; ready shoot")
    assert marks(session, "Kest") == [("1:1", USED, ""), ("1:4", FORESEEN, "shoot")]
    assert cards(session)["Kest holds an action"].lines == ("shoot",)
    assert buttons(session, "Kest")[:2] == ["Trigger", "Opportunity action (3 left)"]
    assert buttons(session, "Orc") == ["Daze or stun…", "Move the turn…"]
    assert list(cards(played("trigger Kest", session))) == ["Kest", "Orc is interrupted"]


def test_one_that_is_down_can_only_recover():
    assert labels(cards(played(COUNTING))["Kest"].offers)[-4:] == ["Recover", "Cast…", "Hold", "Ready…"]
    assert labels(cards(played(f"{COUNTING}; damage Kest 9"))["Kest"].offers)[-1] == "Recover"


def test_the_segments_that_an_effect_has_left_follow_the_clock():
    session = played(f"{COUNTING}; effect Orc slowed rounds=2; effect Orc lit segments=5; next")
    assert [(effect.rounds, effect.segments) for effect in session.encounter.effects] == [(2, None), (None, 2)]


@pytest.mark.parametrize(("recovery", "moment"), [(99, "Moment 1"), (100, "Moment 2")])
def test_a_moment_is_ten_rounds(recovery, moment):
    session = played(f"system countup; add Kest init=1; start; next {recovery}")
    assert player_view(session.rules, session.history).round.startswith(moment)


def test_each_kind_of_call_has_its_own_sign():
    session = played(f"{COUNTING}; event Tide 9; cast 5 2")
    signs = [[mark.kind for mark in lane.marks] for lane in lanes(session).values()]
    assert signs == [[MarkKind.TURN, MarkKind.SPELL, MarkKind.TURN], [MarkKind.TURN], [MarkKind.EVENT]]
    assert badges(played("next 3", session), "Orc") == ()


def test_no_mark_shares_a_key_with_another():
    session = played(f"{COUNTING}; event Tide 2; cast 5 2; next")
    keys = [mark.key for lane in lanes(session).values() for mark in lane.marks]
    assert len(set(keys)) == len(keys) == 6


def test_only_the_last_to_interrupt_is_acting():
    session = played(f"{COUNTING}; add Imp init=5; give Orc; give Imp")
    assert [lane.acting for lane in lanes(session).values()] == [False, False, True]
    assert list(cards(session)) == ["Imp", "Orc is interrupted", "Kest is interrupted"]
    assert len(cards(session)["Imp"].lines) == 1


def test_an_action_readied_before_the_fight_names_the_turn_that_it_would_replace():
    (line,) = cards(played(f"{COUNTING}; add Imp init=5 readied"))["Imp holds an action"].lines
    assert "first turn, on segment 6" in line


def test_a_delay_is_a_bar_from_where_the_attack_was_and_a_spell_keeps_its_own():
    session = played(f"{CASTING}; hinder Orc 1; hinder Orc draw; hinder Mira draw")
    bars = [(bar.start, bar.end, bar.kind, bar.caption) for lane in lanes(session).values() for bar in lane.bars]
    assert bars == [(1, 7, MarkKind.SPELL, "Web"), (3, 6, MarkKind.ACTION, "drawing a weapon")]


def test_one_that_is_down_is_not_marked_as_unaware_and_one_that_attacks_twice_acts_each_time():
    assert badges(played(f"{DECLARING}; damage Orc 9"), "Orc") == ()
    assert lanes(played(CASTING))["Orc"].acting


@pytest.mark.parametrize(("segment", "offered"), [(9, True), (10, False)])
def test_a_step_is_offered_up_to_the_last_segment(segment, offered):
    assert ("Clock" in cards(played(f"system segments; add Orc fixed={segment}; start; next"))) == offered


def test_an_event_cannot_be_held_up():
    assert cards(played("system segments; add Orc fixed=5; event Rocks 2; start; next"))["Rocks"].offers == ()


def test_nothing_is_offered_with_no_action_to_hold_up_or_nobody_to_act():
    session = played(f"{UNDECIDED}; decide Mira cast last; effect Mira bound")
    assert (cards(session)["Mira"].lines, cards(session)["Mira"].offers) == (("It has decided: nothing is left.",), ())
    assert cards(played("remove Mira; remove Orc", session)) == {}
