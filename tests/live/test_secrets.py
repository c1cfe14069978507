"""Nothing that is sent, or left unsent, tells a secret."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pyapp.catalogue import SYSTEMS
from pyapp.engine.commands.refusals import ParseError, Refusal
from pyapp.live.public_state import NOT_NOW, PublicState
from tests.live.tables import Player
from tests.players.test_random_fights import fights_with_blows, history_with_secrets


@pytest.fixture
def haunted(live):
    """Aria is up, then a hidden stalker, then Bram."""
    party = ("add Aria side=party init=18", "add Bram side=party init=12")
    return live("system classic", *party, "add Stalker hp=9 init=15 hidden", "start")


@pytest.mark.parametrize("ended_by", ["the GM", "the player"])
def test_nothing_is_published_for_a_hidden_turn(haunted, ended_by):
    aria, _ = haunted.seat("Aria"), haunted.seat("Bram")
    before = haunted.overheard("state")
    if ended_by == "the GM":
        haunted.run("next")
    else:
        aria.send("End my turn")
    haunted.run("damage Stalker 3", "set Stalker note=lurking")
    haunted.wait()
    assert haunted.overheard("state") == before
    assert haunted.overheard(aria.device)[-1].revision == before[-1].revision

    haunted.run("next")
    assert [state.revision for state in haunted.overheard("state")[len(before) :]] == [before[-1].revision + 1]


def test_a_player_cannot_end_a_hidden_turn_and_its_undo_brings_a_new_prompt(haunted):
    aria = haunted.seat("Aria")
    prompt = aria.seat.prompt
    aria.send("End my turn")
    assert aria.send("End my turn") == NOT_NOW
    assert haunted.gm.ask("now").endswith("Stalker")
    haunted.run("undo")
    assert aria.seat.prompt != prompt


def test_a_claim_to_a_hidden_creature_is_answered_like_one_to_nobody(haunted):
    haunted.run("set Stalker side=party")
    player, answers = Player(haunted), set()
    for name in ("Stalker", "Nobody"):
        player.claim(name)
        answers.add(player.refusal)
    assert answers == {"Choose one of the party."}


def test_a_secret_effect_changes_no_offer_and_is_in_no_refusal(live):
    table = live("system segments", "add Aria side=party", "start")
    aria = table.seat("Aria")
    before = aria.seat
    table.run("effect Aria bound secret")
    assert aria.seat == before
    assert aria.send("Spell") == NOT_NOW


def test_what_the_gm_typed_into_a_form_is_censored(live):
    table = live("system segments", "add Aria side=party", "add Stalker hidden", "start")
    aria = table.seat("Aria")
    table.run('declare Aria cast spell="Hold Stalker"')
    assert "Hold something" in [form_field.value for form_field in aria.seat.moves[-1].blanks]


def test_a_rule_never_names_a_hidden_creature_and_an_echo_never_confirms_one(haunted):
    public = PublicState(haunted.gm.session.rules, haunted.history)
    assert public.tell(Refusal("The stalker is in the way.")) == NOT_NOW
    assert public.tell(Refusal("Bram is in the way.")) == "Bram is in the way."
    assert public.tell(ParseError("There is no task “Stalker”.")) == "There is no task “Stalker”."


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_in_any_fight_other_secrets_give_the_same_moves_and_results(system, data):
    session, hidden, offered = data.draw(fights_with_blows(system)), data.draw(st.integers(1, 3)), []
    for scale in (2, 3):
        public = PublicState(session.rules, history_with_secrets(session.history, hidden, scale))
        told = (public.call, public.moves, public.details, public.results)
        offered.append([(name, *(each(name) for each in told)) for name in public.party])
    assert offered[0] == offered[1]
    assert "Secret" not in repr(offered)
