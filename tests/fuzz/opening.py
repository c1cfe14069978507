"""These targets damage Segue's own files and links."""

import json
from unittest.mock import patch

from pyapp.engine.player_view.view import player_view
from pyapp.formats import saves
from pyapp.formats.data import bounded
from pyapp.formats.data.records import unstructure
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.links import gm_fragment, pack, read_gm, unpack
from pyapp.formats.links.invitation import invite, read_live
from pyapp.formats.links.player import read_player
from pyapp.formats.saves import snapshot
from pyapp.session import Session
from tests.fuzz import seeds
from tests.fuzz.damage import damaged_json, garbled, one_of, reshaped
from tests.fuzz.laws import (
    assert_can_be_shown,
    assert_plays_on,
    some_session,
)
from tests.live.tables import RELAY
from tests.ui.tabs import Tab

FILES = [json.loads(text) for text in seeds.texts("tests/fixtures/v*/*.json") if '"steps"' in text[:60]]


def snapshots(draw):
    """A snapshot or a file that is let in can be drawn, played on and saved again."""
    try:
        if draw(one_of(range(4))):
            good = [snapshot.write(some_session(draw).encounter) for _ in range(2)]
            session = seeds.session_at(snapshot.read(json.loads(draw(reshaped(good)))))
        else:
            session = Session.of(saves.read_file(draw(damaged_json([draw(one_of(FILES))]))))
    except Unreadable:
        return False
    for _ in range(draw(one_of(range(6)))):
        session.run("undo")
    assert_plays_on(session)
    return True


LINKS = seeds.texts("tests/fixtures/v*/*.link")


def packed(kind, text):
    """With a true checksum, which would otherwise stop all damage at the door."""
    with patch.object(bounded, "dumps", lambda _: text.encode(errors="backslashreplace").decode()):
        return pack(kind, None)


def links(draw):
    """A link that is let in can be played on, shown or dialled, as its kind says."""
    session, kind = some_session(draw), draw(one_of(["gm", "gm", "player", "player", "live", "as sent"]))
    good = {
        "gm": unpack(gm_fragment(session.encounter))[2],
        "player": unstructure(player_view(session.rules, session.history)),
        "live": unstructure(invite(RELAY, bytes(65))),
    }
    try:
        fragment = packed(kind, draw(damaged_json([good[kind]]))) if good.get(kind) else draw(garbled(LINKS))
        read = {"player": read_player, "live": read_live}.get(kind, read_gm)(fragment)
    except Unreadable:
        return False
    if kind == "live":
        assert read.host
    elif kind == "player":
        assert_can_be_shown(read)
    else:
        assert_plays_on(seeds.session_at(read))
    return True


RULES = [unpack(text.split()[0])[2] for text in seeds.texts("tests/fixtures/v*/rule-links/*")]


def house_rules(draw):
    """A link is refused with a reason and adds nothing, or its rule is listed, plays, and is shared unchanged."""
    tab = Tab()
    tab.send("follow_link", fragment=packed("rule", draw(damaged_json(RULES))))
    names = tab.library.folder("rule").keys()
    assert "went wrong" not in tab.text("banner")
    assert bool(names) == ("has been added" in tab.text("banner"))
    if not names:
        return False
    tab.send("share_house_rule", name=names[0])
    tab.send("follow_link", fragment=tab.state.dialog.given["fragment"])
    assert "already" in tab.text("banner")
    tab.press("Play it")
    tab.run("add Aria side=party hp=9", "add Ogre hp=20", "start")
    assert_plays_on(tab.session)
    return True
