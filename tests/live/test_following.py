"""Starting and ending a table, and staying in step with it."""

import pytest

from pyapp.formats import links
from pyapp.formats.data.records import unstructure
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.links.invitation import PUBLIC_RELAY, read_live, read_relay
from pyapp.library.storage import MemoryStorage
from pyapp.live.limits import TIMEOUT
from pyapp.live.phone import ConnectionStatus
from pyapp.ui.views.seat import Cue, cue
from tests.live.tables import RELAY, Player
from tests.ui.tabs import Tab


def test_the_command_answers_with_the_link_and_gives_the_same_one_again(table):
    first = table.invitation_in_answer()
    for line in ("live", f"live {RELAY}"):
        table.run(line)
        assert table.invitation_in_answer() == first == table.invitation


@pytest.mark.parametrize(
    "address",
    ["http://a.example", "ws://a.example", "ws://127.0.0.1.example", "wss://", "wss://a:99999", "wss://a/#b", "a b"],
)
def test_an_address_that_the_page_may_not_reach_is_refused_and_the_table_goes_on(table, address):
    before = table.invitation
    assert "is not the address of a relay" in table.gm.ask(f"live {address}")
    assert table.invitation == before


@pytest.mark.parametrize("address", [PUBLIC_RELAY, "ws://localhost:9001", "ws://127.0.0.1:1/mqtt", "wss://me:pw@a.b"])
def test_addresses_of_relays(address):
    assert read_relay(f" {address} ") == address


@pytest.mark.parametrize("damage", [{"relay": "ws://a.example"}, {"topic": "#"}, {"key": "00"}, {"gm": 4}])
def test_a_link_with_impossible_parts_is_unreadable(table, damage):
    with pytest.raises(Unreadable):
        read_live(links.pack("live", unstructure(table.invitation) | damage))


def test_a_late_joiner_catches_up_and_follows(table):
    table.run("next")
    player = Player(table)
    assert (player.status, player.phone.view.acting) == (ConnectionStatus.LIVE, ("Bram",))
    table.run("next")
    assert player.phone.view.acting == ("Ogre",)


def test_a_player_is_told_when_next_and_when_up_but_not_by_a_stale_picture(table):
    bram = table.seat("Bram")

    def told():
        return cue(bram.phone.view, bram.phone.phone_state())[0]

    assert told() is Cue.NEXT
    table.run("next")
    assert told() is Cue.UP
    table.relay.stop()
    assert told() is Cue.NONE


def test_both_ends_say_that_the_relay_is_down_and_recover_when_it_is_back(table):
    aria = table.seat("Aria")
    table.relay.stop()
    table.run("next")
    assert aria.status is ConnectionStatus.NO_RELAY
    assert "Not live" in table.shown("header")

    table.relay.start()
    table.settle()
    assert (aria.status, aria.phone.view.acting) == (ConnectionStatus.LIVE, ("Bram",))
    assert "Not live" not in table.shown("header")


def test_a_relay_that_hangs_is_noticed_and_dialled_again(table):
    aria = table.seat("Aria")
    table.relay.withholds = lambda topic: True
    aria.send("End my turn")
    table.wait(2 * TIMEOUT)
    assert aria.status is ConnectionStatus.NO_RELAY
    assert aria.refusal.startswith("No answer came.")
    assert "Not live" in table.shown("header")
    assert table.relay.redialled == 2


def test_an_answer_that_was_lost_in_a_restart_does_not_hold_up_the_next_move(table):
    aria = table.seat("Aria")
    table.relay.withholds = lambda topic: topic.endswith(aria.device)
    aria.send("Delay")
    table.relay.stop()
    table.now += 1
    table.relay.withholds = lambda topic: False
    table.relay.start()
    table.settle()
    assert not aria.send("Resume first")
    assert table.gm.ask("now").endswith("Aria")


def test_a_phone_that_has_slept_is_stale_until_the_gm_answers_it(table):
    player = Player(table)
    table.now += 600
    assert player.status is ConnectionStatus.NO_GM
    table.wait(1)
    assert player.status is ConnectionStatus.LIVE


def test_a_phone_that_missed_a_state_is_stale_and_gets_it_again(table):
    player = Player(table)
    table.relay.withholds = lambda topic: topic.endswith("/state")
    table.run("next")
    table.wait()
    assert player.status is ConnectionStatus.NO_GM
    table.relay.withholds = lambda topic: False
    table.wait()
    assert (player.status, player.phone.view.acting) == (ConnectionStatus.LIVE, ("Bram",))


def test_seats_outlast_a_reload_of_either_page_and_a_clock_that_is_set_back(table):
    aria = table.seat("Aria")
    table.reload()
    table.now -= 500
    aria = Player(table, aria.keyring, aria.storage)
    assert not aria.send("End my turn")
    assert table.gm.ask("now").endswith("Bram")


def test_a_duplicate_of_the_tab_leaves_the_table_to_the_first(table):
    twin = table.open_tab(Tab(storage=table.gm.storage), MemoryStorage(dict(table.memory.items)))
    assert twin.platform.live.room is None


def test_a_seat_carries_over_to_the_next_encounter(table):
    aria = table.seat("Aria")
    table.run("system pf2", "add Wolf", "add Aria side=party")
    assert not aria.send("Initiative", init="14")
    assert table.gm.creature("Aria").init == 14


def test_ending_tells_the_players_and_leaves_nothing_behind(table):
    aria = table.seat("Aria")
    assert table.relay.retained
    table.press("Live")
    table.press("End")
    assert (aria.status, aria.phone.view) == (ConnectionStatus.ENDED, None)
    assert (table.relay.retained, table.relay.sockets, table.keyring.kept, table.memory.items) == ({}, [], {}, {})


def test_replacing_the_link_drops_everyone(table):
    aria, old = table.seat("Aria"), table.invitation
    table.press("Live")
    table.press("Replace the link")
    new = table.invitation
    assert aria.status is ConnectionStatus.ENDED
    assert not {old.topic, old.key, old.gm} & {new.topic, new.key, new.gm}
    assert list(table.relay.retained) == [table.topic("state")]
    assert Player(table, aria.keyring).seat is None


def test_a_backup_holds_nothing_of_the_table(table):
    table.seat("Aria")
    backup = table.gm.library.backup()
    assert "Aria" in backup
    assert table.invitation.key not in backup
