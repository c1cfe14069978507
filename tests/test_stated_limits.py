"""The manual's limits on links, files, imports and live tables, from both sides. The engine's are in engine/."""

import json
import zlib

import pytest

from pyapp.engine.state.history import History
from pyapp.engine.text.sentences import VERBATIM
from pyapp.formats import importers, links, saves
from pyapp.formats.data.unreadable import Damaged, TooLarge, Unreadable
from pyapp.formats.exporters import discord
from pyapp.formats.saves import files, snapshot
from pyapp.library import Library
from pyapp.library.storage import MemoryStorage
from pyapp.live import messages
from pyapp.live.messages import PlayerMessage
from pyapp.live.phone import ConnectionStatus
from pyapp.session import Session
from pyapp.systems.turns.state import Fight
from pyapp.ui.views.screen import html
from pyapp.ui.views.share import link_box
from tests.library.fights import played
from tests.live.tables import LiveTable, Player

WREN = '{"name": "Wren", "hit_points": 3, "more": %s}'
YAML = "creatures:\n- Imp, 7\nmore: %s"


def nested(levels):
    return "[" * levels + "]" * levels


@pytest.mark.parametrize(
    ("source", "most", "cause"),
    [
        (lambda size: (WREN % f'"{"n" * (size - len(WREN))}"').encode(), 20 * 2**20, "20 MB"),
        (lambda size: WREN % f'"{"é" * 2**20}{"n" * (size - len(WREN) - 2**21)}"', 20 * 2**20, "20 MB"),
        (lambda entries: f"[{WREN % 0}{', {}' * (entries - 1)}]", 10_000, "10,000 entries"),
        (lambda copies: f"Name,HP,Qty\nRat,1,{copies}", 1000, "not a count"),
        (lambda levels: WREN % nested(levels - 1), 100, "100 levels"),
        (lambda levels: YAML % nested(levels - 1), 100, "100 levels"),
        (lambda length: YAML % ("n" * (length - len(YAML % ""))), 500_000, "500,000 characters"),
        (lambda aliases: YAML % f"[&a 1{', *a' * aliases}]", 100, "100 aliases"),
    ],
    ids=["file", "paste", "entries", "copies", "JSON depth", "YAML depth", "YAML length", "aliases"],
)
def test_an_import(source, most, cause):
    assert importers.read(source(most)).blocks
    with pytest.raises(importers.Unreadable, match=cause):
        importers.read(source(most + 1))


def test_30000_characters_of_a_creature_are_kept():
    def kept(length):
        creature = {"name": "Wren", "hit_points": 3, "actions": [{"name": "Bite", "desc": "n" * length + "!"}]}
        return importers.read(json.dumps(creature)).blocks[0].text

    room = 30_000 - len(kept(0))
    assert (len(kept(room)), kept(room)[-1]) == (30_000, "!")
    assert (len(kept(room + 1)), kept(room + 1)[-1]) == (30_000, "n")


def test_a_link_is_a_megabyte_of_text():
    encounter = played("add Ann").encounter
    fragment = links.gm_fragment(encounter)
    assert links.read_gm(fragment.ljust(1_000_000)) == encounter
    with pytest.raises(TooLarge, match="1 MB"):
        links.read_gm(fragment.ljust(1_000_001))


def test_a_link_unpacks_to_five_megabytes():
    text = "n" * (5_000_000 - len('""'))
    assert links.unpack(links.pack("gm", text)) == ("gm", snapshot.VERSION, text)
    with pytest.raises(TooLarge, match="5 MB"):
        links.pack("gm", text + "n")


def test_a_backup_is_limited_in_size(monkeypatch):
    assert files.LARGEST["backup"] == 250_000_000
    # A file of that size would take most of a minute.
    monkeypatch.setitem(files.LARGEST, "backup", 50_000_000)
    source, target = Library(MemoryStorage(), ""), Library(MemoryStorage(), "")
    source.save("a", played("add Ann"))
    with pytest.raises(TooLarge, match="50 MB"):
        target.restore(source.backup().ljust(50_000_001))
    target.restore(source.backup().ljust(50_000_000))
    assert len(target.entries()) == 1


def test_a_save_holds_2000_effects():
    data = snapshot.write(played("add Ann", "effect Ann dazed").encounter) | {"last_id": 3000}
    effects = [data["effects"][0] | {"id": number} for number in range(2, 2003)]
    assert len(snapshot.read(data | {"effects": effects[:2000]}).effects) == 2000
    with pytest.raises(Unreadable):
        snapshot.read(data | {"effects": effects})


@pytest.mark.parametrize("sign", [1, -1])
def test_a_saved_count_is_within_99999(sign):
    text = json.dumps(snapshot.write(played("system d20", "add Ann init=7", "start").encounter))

    def read(count):
        return snapshot.read(json.loads(text.replace('"count": 7', f'"count": {sign * count}')))

    assert read(99_999).fight[Fight].order.places[0].count == sign * 99_999
    with pytest.raises(Damaged, match="count"):
        read(100_000)


@pytest.mark.parametrize(("lines", "first_kept"), [(2000, "0"), (2001, "1")])
def test_a_file_keeps_2000_lines_from_before_its_steps(lines, first_kept):
    session = played()
    session.history = History(session.history.steps, old_log=tuple(VERBATIM(str(number)) for number in range(lines)))
    assert Session.of(saves.read_file(saves.write_file(session.save))).history.log[0].text == first_kept


@pytest.mark.parametrize(("length", "drawn"), [(2900, True), (2901, False)])
def test_a_qr_code_holds_2900_characters(length, drawn):
    assert ("<img" in html(link_box("https://example.org/#".ljust(length, "n"), can_share=False))) is drawn


def test_text_for_discord_is_cut_only_past_2000_characters():
    crowd = [f"add {letter * 90} init={count}" for count, letter in enumerate("abcdefghijklmnopqrst", start=10)]

    def text(name_length):
        session = played("system d20", *crowd, f"add {'z' * name_length} init=40", "start")
        return discord.write(session.rules, session.history)

    room = 2000 - len(text(1)) + 1
    assert (len(text(room)), "…" in text(room)) == (2000, False)
    assert "…" in text(room + 1)


@pytest.mark.parametrize(("address", "largest"), [("gm", 8000), ("state", 1_000_000)])
def test_a_message_that_is_too_large_is_never_decrypted(address, largest):
    with LiveTable("add Aria side=party") as table:
        player = Player(table)
        crypto = table.crypto if address == "gm" else player.phone._connection._platform.crypto
        for size, tries in ((largest, 1), (largest + 1, 0)):
            before = crypto.decrypted
            table.relay.publish(table.topic(address), bytes(size))
            table.settle()
            assert crypto.decrypted - before == tries


def test_a_message_unpacks_to_no_more_than_it_may_be():
    body = messages.encode(PlayerMessage(1, "nonce"))
    size = len(zlib.decompress(body))
    assert messages.decode(body, size) == PlayerMessage(1, "nonce")
    assert messages.decode(body, size - 1) is None


def test_a_phone_is_live_for_ten_seconds_after_an_answer():
    with LiveTable("add Aria side=party") as table:
        player = Player(table)
        table.now += 9.9
        assert player.status is ConnectionStatus.LIVE
        table.now += 0.2
        assert player.status is ConnectionStatus.NO_GM
