"""A party member's checks and saves go to that player's phone, and so do their results."""

import pytest
from attrs import evolve

from pyapp.live.public_state import NOT_NOW
from pyapp.ui.intents.changes import TYPING_SECONDS
from pyapp.ui.intents.outcomes import Status
from pyapp.ui.views.rolls import FORM

PARTY = ("add Aria side=party hp=30 ac=15 init=12", "add Bram side=party hp=30 ac=15 init=8")

CHECKS = {
    "save ends": ("5e2014", ["effect Aria held ends=wis:14", "next", "next"], "Wis save", "DC 14", "Wis save"),
    "death save": ("5e2024", ["damage Aria 30", "next"], "Death save", "DC 10", "death save"),
    "recovery": ("pf2", ["damage Aria 30", "next", "next"], "Recovery check", "DC 11", "recovery check"),
    "stabilizing": ("d20", ["damage Aria 32", "next"], "Check to stabilize", "DC 12", "stabilizing check"),
    "flat": ("pf2", ['effect Aria "persistent damage" 1', "next", "next"], "Flat check", "DC 15", "flat check"),
    "concentration": (
        "5e2014",
        ["effect Drake held concentration=Aria", "damage Aria 24"],
        "Concentration check",
        "DC 12",
        "concentration check",
    ),
}


def answer(player, typed):
    box = next(move for move in player.seat.moves if move.answers and move.blanks)
    return player.send(box.label, **{box.blanks[0].key: typed})


def waits(player):
    return [move.label for move in player.seat.moves if move.answers]


@pytest.mark.parametrize("ending", [[], ["end"]], ids=["running", "ended"])
@pytest.mark.parametrize("check", CHECKS)
def test_a_check_comes_with_its_dc_takes_no_word_and_shows_its_result(live, check, ending):
    system, lines, call, dc, named = CHECKS[check]
    table = live(f"system {system}", "add Drake hp=90 init=20", *PARTY, "start", *lines, *ending)
    aria, bram, before = table.seat("Aria"), table.seat("Bram"), table.history
    assert (aria.seat.call, waits(aria)[1:], waits(bram)) == (call, ["Roll for me"], [])
    assert dc in aria.seat.details[0]
    assert not {"Pass", "Fail", "Skip"} & set(aria.labels)
    for word in ("pass", "Fail", "skip", "p", "1d2+18"):
        assert "plain numbers" in answer(aria, word)
    assert table.history is before

    assert not answer(aria, "16")
    assert (aria.result, bram.result, waits(aria)) == (f"Aria passes the {named} with 16.", "", [])
    table.run("overrule 1 fail")
    assert aria.result == f"Aria fails the {named}."


@pytest.fixture
def lair(live):
    breath = "action Drake Breath save=dex:15 half damage=20:fire"
    return live("system 5e2014", "add Drake hp=90 init=20", *PARTY, breath, "start")


def test_a_check_that_the_gm_settles_leaves_the_phone_and_shows_its_result(lair):
    aria = lair.seat("Aria")
    lair.run("damage Aria 30", "next", "check Aria 4")
    assert (waits(aria), aria.result) == ([], "Aria fails the death save with 4.")
    assert aria.phone.view.lanes[1].badges[:2] == ("dying", "0 passed, 1 failed")


@pytest.mark.parametrize(
    "secret",
    [["effect Aria hexed secret ends=cha:20"], ["effect Bram hexed secret concentration=Aria", "damage Aria 1"]],
)
def test_an_answer_settles_the_check_that_was_shown_though_a_secret_one_is_older(lair, secret):
    aria = lair.seat("Aria")
    lair.run(*secret, "effect Aria held ends=wis:14", "next", "next")
    assert aria.seat.details == ("DC 14. A pass ends “held”.",)
    answer(aria, "14")
    assert [effect.label for effect in lair.history.present.encounter.effects] == ["hexed"]
    assert (waits(aria), aria.result) == ([], "Aria passes the Wis save with 14.")


def breathe(table, who="Drake"):
    args = {"who": [who], "action": ["Breath"], "targets": ["Aria", "Bram"]}
    assert table.gm.send("command", verb="use", args=args) is Status.ASKING
    table.settle()


def hit_points(table):
    return [table.gm.creature(name).current_hp for name in ("Aria", "Bram")]


def type_for(table, name, text, seconds_ago):
    """The GM types into a line of the dice dialog."""
    dispatcher, names = table.gm.dispatcher, table.gm.state.dice_call.names
    dispatcher.note_drafts({FORM: {key: (text,) for key in names if names[key] == name}})
    dispatcher.state = evolve(dispatcher.state, typed_at=dispatcher.state.typed_at - seconds_ago)


def test_a_breath_waits_for_each_phone_and_then_goes_ahead_as_one_step(lair):
    aria, bram, before = lair.seat("Aria"), lair.seat("Bram"), lair.history
    lair.gm.load_dice(3)
    breathe(lair)
    assert (aria.seat.call, aria.seat.details) == ("Dex save", ("DC 15, against Drake's Breath.",))
    assert aria.labels == ["Save", "Roll for me"]
    assert "plain numbers" in answer(aria, "pass")
    assert "must be from" in answer(aria, "99999")

    assert not answer(aria, "17")
    assert "sent 17" in lair.shown("dialog")
    assert (aria.seat.call, aria.labels, lair.history) == ("", [], before)
    assert aria.seat.details == ("The GM has your 17. Waiting for the others.",)

    assert not bram.send("Roll for me")
    assert (lair.shown("dialog"), hit_points(lair), lair.history.steps[:-1]) == ("", [20, 10], before.steps)
    assert aria.result == "Aria passes the DC 15 Dex save against Drake's Breath with 17, and takes 10 damage."
    assert bram.result == "Bram fails the DC 15 Dex save against Drake's Breath with 3, and takes 20 damage."


def test_damage_with_a_save_is_asked_for_too(lair):
    aria = lair.seat("Aria")
    lair.gm.send("command", verb="damage", args={"targets": ["Aria", "Drake"], "points": ["9"], "save": ["con:11"]})
    lair.settle()
    assert (aria.seat.call, aria.seat.details) == ("Con save", ("DC 11.",))
    answer(aria, "11")
    assert aria.result == "Aria passes the DC 11 Con save with 11, and takes 4 damage."


def test_a_line_that_the_gm_has_typed_counts_as_answered(lair):
    aria = lair.seat("Aria")
    breathe(lair)
    type_for(lair, "Bram", "15", TYPING_SECONDS)
    answer(aria, "2")
    assert hit_points(lair) == [10, 20]


@pytest.mark.parametrize(("text", "seconds_ago"), [("1", -60), ("x", TYPING_SECONDS)], ids=["half typed", "no number"])
def test_the_dialog_stays_for_a_line_that_the_gm_has_not_finished(lair, text, seconds_ago):
    aria = lair.seat("Aria")
    breathe(lair)
    type_for(lair, "Bram", text, seconds_ago)
    assert not answer(aria, "2")
    assert "sent 2" in lair.shown("dialog")
    assert hit_points(lair) == [30, 30]


@pytest.mark.parametrize(("typed", "left"), [("", [20, 10]), ("1", [10, 10])])
def test_the_gm_can_roll_the_rest_or_type_over_an_answer(lair, typed, left):
    aria, bram = lair.seat("Aria"), lair.seat("Bram")
    lair.gm.load_dice(3)
    breathe(lair)
    answer(aria, "17")
    lair.gm.submit("called", {lair.gm.state.dice_call.asked[0].key: typed})
    lair.settle()
    assert (hit_points(lair), waits(bram)) == (left, [])


def test_a_cancelled_dialog_takes_the_call_off_the_phone_and_a_late_answer_does_nothing(lair):
    aria, before = lair.seat("Aria"), lair.history
    breathe(lair)
    aria.phone.act(0, {"result": "17"})
    lair.gm.send("close")
    lair.settle()
    assert (aria.seat.call, aria.labels, aria.refusal, lair.history) == ("", [], NOT_NOW, before)
    breathe(lair)
    assert waits(aria) == ["Save", "Roll for me"]


def test_a_hidden_creatures_save_has_no_name_and_in_its_own_turn_is_not_sent(lair):
    lair.run("add Stalker hidden init=15", "action Stalker Breath save=dex:13")
    aria = lair.seat("Aria")
    breathe(lair, "Stalker")
    assert aria.seat.details == ("DC 13.",)
    lair.gm.send("close")
    lair.settle()
    lair.run("next")
    before = lair.overheard("state")
    breathe(lair, "Stalker")
    assert lair.overheard("state") == before
    assert "Stalker" not in repr(before)
