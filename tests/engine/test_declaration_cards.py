"""The forms on which a round of `segments` is declared."""

import pytest

from pyapp.engine.commands.offers import Style
from tests.engine.fights import cards, labels, played, pressed

DECLARING = "system segments; add Mira bab=6; start"


def carrying(lands):
    """Round 2, with a spell that lands on that segment."""
    return played(f"{DECLARING}; declare Mira cast start=10 delay={lands}; next")


def form(session):
    return next((offer for offer in cards(session)["Mira"].offers if offer.style is Style.LIVE), None)


def test_an_event_declares_nothing():
    assert list(cards(played(f"{DECLARING}; event Rocks 4"))) == ["Mira", "Clock"]


def test_magic_is_offered_while_a_segment_is_free_for_it():
    assert {"Spell", "Cantrips"} <= set(labels(cards(carrying(9))["Mira"].offers))
    assert not {"Spell", "Cantrips"} & set(labels(cards(carrying(10))["Mira"].offers))
    assert "Cantrips" not in labels(cards(played(f"{DECLARING}; set Mira cantrips=0"))["Mira"].offers)


@pytest.mark.parametrize("script", ["declare Mira nothing", "declare Mira cast; effect Mira bound"])
def test_there_is_no_form_with_nothing_to_fill_in(script):
    assert form(played(f"{DECLARING}; {script}")) is None


def test_the_empty_box_says_how_many_dice_to_call_for():
    offer = form(played(DECLARING))
    assert (offer.asked_keys, offer.asks[0].default) == ({"at", "task"}, "2 × d10")


@pytest.mark.parametrize(
    ("script", "asks"),
    [
        ("declare Mira cantrips chosen=1", False),
        ("declare Mira cantrips chosen=1 at=4", True),
        ("set Mira cantrips=2; declare Mira cantrips chosen=1", True),
        ("set Mira attacks=0", True),
    ],
)
def test_one_cantrip_alone_needs_no_dice(script, asks):
    assert ("at" in form(played(f"{DECLARING}; {script}")).asked_keys) == asks


def test_the_form_sends_back_what_was_declared():
    session = played(f"{DECLARING}; declare Mira cast start=4 delay=2 spell=Web")
    declared = session.encounter
    assert pressed(session, form(session)).encounter == declared


def test_the_form_follows_a_spell_that_slips_past_the_declared_start():
    session = played("declare Mira cast start=3; hinder Mira 3", carrying(2))
    assert form(session).command.args["start"] == ("6",)
    assert "start" not in form(played(f"{DECLARING}; declare Mira cast")).command.args


def test_a_second_spell_is_forgotten_once_it_is_no_longer_chosen():
    session = played(f"{DECLARING}; declare Mira cast delay2=9")
    assert session.encounter == played(f"{DECLARING}; declare Mira cast").encounter
