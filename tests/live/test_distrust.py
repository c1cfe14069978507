"""A relay that replays and floods, and someone with the link who sends what no phone would."""

import json
import zlib
from itertools import count

import pytest
from attrs import evolve
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pyapp.live import envelope
from pyapp.live.limits import FROM_ALL_IN_A_SECOND, FROM_ONE_IN_A_SECOND, MOST_DEVICES, TIMEOUT
from pyapp.live.messages import Act, PlayerMessage, Receipt, decode
from pyapp.live.phone import ConnectionStatus
from pyapp.live.public_state import NOT_NOW
from tests.live.tables import LiveTable, Player, Signer

COUNTERS = count(10**9)


def player_message(**parts):
    return PlayerMessage(next(COUNTERS), "nonce", **parts)


def replay(table, messages):
    for topic, data in messages:
        table.relay.publish(topic, data)
    table.settle()


def test_a_replayed_move_does_nothing_even_after_an_undo_or_a_reload(table):
    table.seat("Aria").send("End my turn")
    sent = table.relay.to("gm")
    for step in (lambda: None, lambda: table.run("undo"), table.reload):
        step()
        before = table.history
        replay(table, sent)
        assert table.history is before


def test_a_late_move_does_nothing_though_undo_has_brought_the_turn_back(table):
    aria = table.seat("Aria")
    late = Act(aria.seat.prompt, 0)
    for line in ("next", "undo"):
        table.run(line)
        before = table.history
        table.forge(aria.signer, "gm", player_message(act=late))
        assert table.history is before
        assert table.overheard(aria.device)[-1].refusal == NOT_NOW


def test_a_move_that_crosses_the_gms_next_does_not_end_the_following_turn(table):
    table.seat("Aria").phone.act(0, {})
    table.run("next")
    assert table.gm.ask("now").endswith("Bram")


def test_only_the_approved_key_moves_a_character(table):
    aria, bram, rival = table.seat("Aria"), table.seat("Bram"), Player(table)
    rival.claim("Aria")
    impostor = Signer()
    signed_as_itself, impostor.public = Signer().sign, aria.signer.public
    impostor.sign = signed_as_itself
    before, end_of_turn = table.history, Act(aria.seat.prompt, 0)
    for signer in (bram.signer, rival.signer, Signer(), impostor):
        table.forge(signer, "gm", player_message(act=end_of_turn))
    table.forge(bram.signer, "gm", player_message(act=Act(bram.seat.prompt, 0)))
    table.forge(aria.signer, "gm", player_message(act=evolve(end_of_turn, move=-1)))
    assert table.history is before

    table.forge(aria.signer, "gm", player_message(act=end_of_turn))
    assert table.history is not before


def test_only_the_gm_sets_the_state_and_an_old_one_is_not_taken_again(table):
    player = Player(table)
    old = table.relay.to("state")
    table.run("next")
    table.forge(Signer(), "state", evolve(table.overheard("state")[0], revision=999))
    replay(table, old)
    assert (player.status, player.phone.view.acting) == (ConnectionStatus.LIVE, ("Bram",))


def test_neither_the_retained_state_nor_old_or_forged_answers_make_a_phone_live(table):
    player = Player(table)
    answers = table.relay.to(player.device)
    table.relay.withholds = lambda topic: topic.endswith("/gm")
    table.wait(TIMEOUT)
    replay(table, answers)
    table.forge(Signer(), player.device, Receipt(table.overheard("gm")[-1].nonce, 1))
    newcomer = Player(table)
    assert newcomer.phone.view.acting == ("Aria",)
    assert player.status is newcomer.status is ConnectionStatus.NO_GM


def test_size_and_overall_rate_are_checked_before_any_cryptography(table):
    table.wait(1)
    replay(table, [(table.topic("gm"), bytes(1_000_001))])
    assert table.crypto.decrypted == 0
    for _ in range(10):
        replay(table, [(table.topic("gm"), b"noise")] * 50)
    assert (table.crypto.decrypted, table.crypto.verified) == (FROM_ALL_IN_A_SECOND, 0)
    table.wait(1)
    assert Player(table).status is ConnectionStatus.LIVE


def test_one_sender_is_held_to_its_rate_and_replays_do_not_spend_it(table):
    aria, bram = table.seat("Aria"), table.seat("Bram")
    table.now += 1
    answered = len(table.relay.to(bram.device))
    for _ in range(30):
        table.forge(bram.signer, "gm", player_message())
    assert len(table.relay.to(bram.device)) - answered == FROM_ONE_IN_A_SECOND

    replay(table, table.relay.to("gm")[:1] * 30)
    aria.send("End my turn")
    assert table.gm.ask("now").endswith("Bram")


def test_a_crowd_of_new_keys_is_bounded_and_unseats_nobody(table):
    aria = table.seat("Aria")
    for _ in range(MOST_DEVICES + 10):
        table.now += 0.05
        table.forge(Signer(), "gm", player_message(claim="Aria"))
    assert len(list(table.gm.platform.live.room.clients)) == MOST_DEVICES
    assert aria.seat.approved


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)
TYPED = st.dictionaries(
    st.sampled_from(["at", "task", "who", "choice"]), st.text("0123456789 ,-+d−\n\0é²", max_size=9) | VALUES, max_size=2
)


@st.composite
def bodies(draw, prompt):
    act = {"prompt": prompt, "move": draw(st.integers(-1, 6) | st.just(5)), "values": draw(TYPED)}
    data = {"counter": next(COUNTERS), "nonce": "n", "act": act}
    data |= draw(st.dictionaries(st.sampled_from(["act", "claim", "revision", "nonce", "view"]), VALUES, max_size=1))
    message = [draw(st.sampled_from(["Letter", "Letter", "State", "Receipt"])), data]
    return zlib.compress(draw(st.sampled_from([json.dumps(message).encode()] * 3 + [draw(st.binary()), b"[" * 3000])))


@settings(max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_garbage_never_raises_however_well_it_is_wrapped(data):
    with LiveTable("system segments", "add Aria side=party", "add Ogre", "start") as table:
        aria = table.seat("Aria")
        for address in ("gm", "state", aria.device):
            replay(table, [(table.topic(address), data.draw(st.binary(max_size=300)))])
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(
                    envelope, "encode", lambda it, real=envelope.encode: it if type(it) is bytes else real(it)
                )
                table.forge(aria.signer, address, data.draw(bodies(aria.seat.prompt if aria.seat else "")))
        table.reload()
        table.run("next")
        assert table.gm.text("banner") == ""
        assert aria.phone.view.clock.startswith("segment")


@given(st.binary() | VALUES.map(json.dumps).map(str.encode).map(zlib.compress))
def test_what_is_no_message_decodes_to_nothing(body):
    assert decode(body, 1000) is None


def test_a_small_letter_that_unpacks_to_a_large_one_is_dropped(table):
    aria = table.seat("Aria")
    answered = len(table.relay.to(aria.device))
    table.forge(aria.signer, "gm", player_message(claim="a" * 500_000))
    assert len(table.relay.to("gm")[-1][1]) < 1000
    assert len(table.relay.to(aria.device)) == answered
