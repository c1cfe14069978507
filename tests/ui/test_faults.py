"""A fault in drawing, or a download that has not come yet, leaves everything as it was, whatever the intent."""

from copy import deepcopy
from unittest.mock import Mock

import pytest

from pyapp.formats import saves
from pyapp.formats.links import gm_fragment
from pyapp.loading import DownloadFailed, Loading
from pyapp.ui import dispatch
from pyapp.ui.intents import routing
from pyapp.ui.intents.library import Upload
from pyapp.ui.intents.outcomes import Status
from pyapp.ui.intents.routing import all_intents
from tests.live.tables import RELAY, LiveTable, Player
from tests.ui.tabs import Tab
from tests.vtt.linking import link_to

FIGHT = ("system classic", "add Mira side=party hp=20 init=15", "add Orc hp=9 init=5")


def stranger():
    return Tab("system fluid", "add Wren")


def first_mark(tab):
    return tab.session.rules.scheduler.lanes(tab.session.table())[0].marks[0].key


def device(table):
    player = Player(table)
    player.claim("Mira")
    return player.device


def after(tab, intent, /, form=None, **given):
    tab.send(intent, form, **given)
    return {}


def preparing(tab):
    tab.run("system 5e2014", "monster ogre x2")
    return {"who": tab.creature("Ogre 1").id}


def asking(tab):
    tab.send("command", verb="add", args={"name": ["Bram"], "side": ["party"]})
    return {"form": {tab.state.dice_call.asked[0].key: 3}}


def saving(tab):
    tab.send("command", verb="damage", args={"targets": ["Mira"], "points": ["2"], "save": ["dex:15"]})
    return {"key": tab.state.dice_call.asked[0].key, "total": 3}


def changed_elsewhere(tab):
    Tab("add Imp", storage=tab.storage)
    return {}


def second_member(tab):
    tab.run("add Bram side=party")
    tab.send("save_party", {"name": "Heroes"})
    return {"name": "Heroes", "member": "Bram"}


def armed(tab):
    tab.run("action Orc Axe hit=3 damage=1")
    return {"who": [tab.creature("Orc").id], "action": "Axe"}


def struck(tab):
    armed(tab)
    tab.run("use Orc Axe Mira")
    return {"slot": tab.session.history.results[0][1].slot}


def gathering(tab):
    tab.send("collect", files=[("rats.csv", 13, lambda: b"Name,HP\nRat,1")])
    tab.state.gathering.work()
    return {"gathering": tab.state.gathering}


def linked(tab):
    link_to(tab, lambda text, origin: None)
    return {}


def moved(tab):
    session = tab.session
    session.run("next")
    return {"save": session.save}


# For each intent, this prepares the tab and gives the arguments with which the intent has something to do.
CASES = {
    "add_hidden": lambda tab, _: {"form": {"hidden": "yes"}},
    "add_one": lambda tab, _: {"form": {"name": "Imp"}},
    "add_lines": lambda tab, _: {"form": {"lines": "Imp x2"}},
    "add_party": lambda tab, _: after(tab, "line", {"line": "remove Mira"}) | {"name": "Heroes", "form": {}},
    "add_saved": lambda tab, _: {"name": "Orc"},
    "aim": lambda tab, _: armed(tab),
    "learn": lambda tab, _: {"system": "fluid"},
    "play_step": lambda tab, _: after(tab, "learn", system="fluid"),
    "back_to_script": lambda tab, _: after(tab, "learn", system="fluid") | after(tab, "line", {"line": "add Imp"}),
    "leave_guide": lambda tab, _: after(tab, "learn", system="fluid"),
    "lean": lambda tab, _: after(tab, "aim", **armed(tab)) | {"word": "advantage"},
    "move_blow": lambda tab, _: struck(tab),
    "pick": lambda tab, _: after(tab, "aim", **armed(tab)) | {"ids": [tab.creature("Mira").id]},
    "several": lambda tab, _: after(tab, "aim", **armed(tab)),
    "use": lambda tab, _: (
        after(tab, "aim", **armed(tab)) | after(tab, "several") | after(tab, "pick", ids=[tab.creature("Mira").id])
    ),
    "approve": lambda tab, table: {"device": device(table), "character": "Mira"},
    "backup": lambda tab, _: {},
    "banner_action": lambda tab, _: after(tab, "delete", id=tab.state.fight.id),
    "begin": lambda tab, _: {"system": "fluid"},
    "begin_as": lambda tab, _: {"id": tab.state.fight.id, "system": "classic"},
    "begin_with_names": lambda tab, _: {"form": {"lines": "Ash\nBirch"}},
    "narrow": lambda tab, _: after(tab, "home") | {"form": {"search": "orc"}},
    "duplicate": lambda tab, _: {"id": tab.state.fight.id},
    "set_campaign": lambda tab, _: {"ids": [tab.state.fight.id], "form": {"campaign": "North"}},
    "choosing_campaign": lambda tab, _: {"id": tab.state.fight.id},
    "put_campaigns_back": lambda tab, _: {"campaigns": {tab.state.fight.id: "North"}},
    "play_house_rule": lambda tab, _: after(tab, "save_house_rule", {"name": "Ours"}) | {"name": "Ours"},
    "save_house_rule": lambda tab, _: {"form": {"name": "Ours"}},
    "share_house_rule": lambda tab, _: after(tab, "save_house_rule", {"name": "Ours"}) | {"name": "Ours"},
    "browse_for": lambda tab, _: {"source": "saved"},
    "one_more": lambda tab, _: preparing(tab),
    "one_fewer": lambda tab, _: preparing(tab),
    "vary": lambda tab, _: preparing(tab) | {"form": {"hp": "rolled"}},
    "party_level": lambda tab, _: {"form": {"level": "3"}},
    "bestiary": lambda tab, _: {"form": {"search": "goblin"}},
    "cast": lambda tab, _: (
        after(tab, "line", {"line": "option game=5e2014"})
        | {"who": tab.creature("Mira").id, "form": {"search": "fireball", "dc": "15"}}
    ),
    "slot": lambda tab, _: after(tab, "aim", **armed(tab)) | {"level": 2},
    "called": lambda tab, _: asking(tab),
    "change": lambda tab, _: {"who": tab.creature("Orc").id, "form": {"ac": 12}},
    "close": lambda tab, _: after(tab, "dialog", name="menu"),
    "browse": lambda tab, _: {"name": "Vermin"},
    "choose_collection": lambda tab, _: {},
    "collect": lambda tab, _: {"files": [("rats.csv", 13, lambda: b"Name,HP\nRat,1")]},
    "collect_more": lambda tab, _: gathering(tab),
    "collect_review": lambda tab, _: after(tab, "pasted", {"text": "Name,HP\nRat,1"}),
    "collection_lost": lambda tab, _: {},
    "keep_collection": lambda tab, _: after(tab, "collect_more", **gathering(tab)) | {"form": {"name": "Vermin"}},
    "review_instead": lambda tab, _: after(tab, "collect_more", **gathering(tab)),
    "command": lambda tab, _: {"verb": "next"},
    "copy": lambda tab, _: {"form": {"text": "words"}},
    "copy_order": lambda tab, _: {},
    "delete": lambda tab, _: {"id": tab.state.fight.id},
    "dialog": lambda tab, _: {"name": "menu"},
    "discard": lambda tab, _: {"folder": "party", "name": "Heroes"},
    "dismiss": lambda tab, _: after(tab, "full_rest", name="Heroes"),
    "download": lambda tab, _: {},
    "drop": lambda tab, _: {"key": first_mark(tab), "to": "3"},
    "end_live": lambda tab, _: {},
    "erase": lambda tab, _: {"key": tab.library.deleted.delete("creature", "Orc")},
    "every_card": lambda tab, _: {},
    "example": lambda tab, _: {"system": "fluid"},
    "export": lambda tab, _: {"key": "summary"},
    "follow_link": lambda tab, _: {"fragment": gm_fragment(stranger().state.encounter)},
    "foundry_choose": lambda tab, _: linked(tab) | {"ids": ["a health"], "theirs": True},
    "foundry_fight": lambda tab, _: {"save": stranger().session.save},
    "foundry_played": lambda tab, _: moved(tab),
    "foundry_trust": lambda tab, _: linked(tab) | {"origin": "https://foundry.example", "trusted": False},
    "foundry_use": lambda tab, _: linked(tab) | {"open_one": True},
    "foundry_warning": lambda tab, _: {"text": "A message was dropped."},
    "full_rest": lambda tab, _: {"name": "Heroes"},
    "go_live": lambda tab, _: {"form": {"relay": f"{RELAY}2"}},
    "home": lambda tab, _: {},
    "hosted": lambda tab, _: {"form": {"address": "https://example.org/"}},
    "hurt": lambda tab, _: {"form": {f"share {tab.creature('Mira').id}": "full", "points": 3}},
    "import_for": lambda tab, _: (
        after(tab, "home") | after(tab, "pasted", {"text": "Name,HP\nRat,1"}) | {"form": {"name": "pf2"}}
    ),
    "import_these": lambda tab, _: after(tab, "pasted", {"text": "Name,HP\nRat,1"}) | {"form": {}},
    "line": lambda tab, _: {"form": {"line": "system fluid"}},
    "link": lambda tab, _: {"kind": "gm"},
    "live_link": lambda tab, _: {},
    "nudge": lambda tab, _: {"key": first_mark(tab), "by": 1},
    "offered_text_copied": lambda tab, _: after(tab, "export", key="summary") | {"copied": True},
    "open": lambda tab, _: {"id": tab.state.fight.id} | after(tab, "home"),
    "opened": lambda tab, _: {"uploads": [Upload("all.json", stranger().library.backup().encode())]},
    "order_copied": lambda tab, _: {"copied": False},
    "other_tab": lambda tab, _: changed_elsewhere(tab),
    "pasted": lambda tab, _: {"form": {"text": "Name,HP\nRat,1"}},
    "player_input": lambda tab, _: {"form": {"on": ()}},
    "player_moved": lambda tab, _: moved(tab),
    "player_rolled": lambda tab, _: saving(tab),
    "player_screen": lambda tab, _: {},
    "redraw": lambda tab, _: {},
    "replace_live_link": lambda tab, _: {},
    "reshape": lambda tab, _: {"shape": "lanes"},
    "rest": lambda tab, _: {"length": "long", "party": "Heroes", "game": "plain", "form": {}},
    "resting": lambda tab, _: {"length": "long", "party": "Heroes"},
    "resume": lambda tab, _: {},
    "save_action": lambda tab, _: {"who": tab.creature("Orc").id, "form": {"name": "Kick", "hit": 2}},
    "save_block": lambda tab, _: {"who": tab.creature("Orc").id, "form": {"text": "Orc\nSpeed 30 ft."}},
    "save_creature": lambda tab, _: {"who": tab.creature("Mira").id},
    "overrule_party": lambda tab, _: {"values": [[tab.creature("Mira").id, ["current_hp"]]]},
    "take_out": lambda tab, _: second_member(tab),
    "save_party": lambda tab, _: {"form": {"name": "Others"}},
    "saving_party": lambda tab, _: {},
    "script": lambda tab, _: {"file": "foundry-macro.js"},
    "setting": lambda tab, _: {"form": {"rolls": "all"}},
    "share_sheet": lambda tab, _: {"text": "https://example.org/"},
    "sheet": lambda tab, _: {"name": "hit"},
    "put_party_back": lambda tab, _: {"name": "Others", "text": tab.library.folder("party").get("Heroes")},
    "text_copied": lambda tab, _: {"copied": False},
    "undelete": lambda tab, _: {"key": tab.library.deleted.delete("creature", "Orc")},
    "unfold": lambda tab, _: {"fold": "fallen"},
    "unseat": lambda tab, table: {"device": device(table)},
    "uploaded": lambda tab, _: {"uploads": [Upload("one.json", saves.write_file(stranger().session.save).encode())]},
}


def test_no_two_intents_share_a_name():
    names = [name for name, _ in {each for module in routing.MODULES for each in routing._intents_of(module).items()}]
    assert sorted(names) == sorted(set(names))


def outside(table):
    """Everything that a request can change, other than the page's state."""
    tab, platform, room = table.gm, table.gm.platform, table.gm.platform.live.room
    stores = [each.items for each in (tab.storage, platform.memory, table.memory)]
    acts = platform.downloads, platform.copied, platform.shared, platform.player_screens
    return deepcopy((stores, acts, len(table.tasks), room and (room.invitation, room.presence())))


@pytest.mark.parametrize(("fault", "status"), [(ZeroDivisionError, Status.REFUSED), (Loading, Status.LOADING)])
@pytest.mark.parametrize("intent", sorted(all_intents()))
def test_a_request_that_cannot_be_drawn_changes_nothing_and_works_when_it_can(intent, fault, status, monkeypatch):
    with LiveTable(*FIGHT) as table:
        tab = table.gm
        tab.send("save_party", {"name": "Heroes"})
        tab.send("save_creature", who=tab.creature("Orc").id)
        table.run("start", "damage Mira 7")
        arguments = CASES[intent](tab, table)
        before, state, faults, draw = outside(table), tab.state, [fault], dispatch.draw

        def fail_once(*given):
            if faults:
                raise faults.pop()
            return draw(*given)

        monkeypatch.setattr(dispatch, "draw", fail_once)
        assert tab.send(intent, **arguments) is status
        assert outside(table) == before
        assert tab.state.fight is state.fight
        assert tab.state is state if fault is Loading else "nothing was changed" in tab.text("banner")

        tab.dispatcher.state = state
        assert tab.send(intent, **arguments) in (Status.DONE, Status.ASKING), tab.reply or tab.text("answer")
        assert "its own copy" not in tab.text("banner")
        table.settle()


def test_after_a_deletion_that_could_not_be_drawn_the_fight_is_still_saved_in_its_place(monkeypatch):
    tab = Tab(*FIGHT)
    draw = dispatch.draw
    monkeypatch.setattr(dispatch, "draw", lambda state, context: 1 / 0 if state.at_home else draw(state, context))
    tab.send("delete", id=tab.state.fight.id)
    tab.run("add Imp")

    assert [entry.names for entry in tab.library.entries()] == [("Mira", "Orc", "Imp")]


def test_a_creature_that_storage_has_no_room_for_is_not_said_to_be_saved():
    tab = Tab(*FIGHT)
    tab.storage.room = tab.storage.size

    assert tab.send("save_creature", who=tab.creature("Orc").id) is Status.REFUSED
    assert tab.text("answer") == "refused: Storage is full."


def test_a_link_opens_even_if_storage_has_no_room_for_it():
    tab = Tab()
    tab.storage.room = 0
    tab.send("follow_link", fragment=gm_fragment(stranger().state.encounter))

    assert "a reload would lose it" in tab.text("banner")
    assert tab.ask("roster") == "Wren"


@pytest.mark.parametrize("delay", [Loading(), DownloadFailed("a game")])
def test_a_change_whose_save_has_to_wait_for_a_download_is_made_once_and_saved_later(monkeypatch, delay):
    tab = Tab(*FIGHT)
    with monkeypatch.context() as patch:
        patch.setattr(tab.library, "save", Mock(side_effect=delay))
        tab.run("damage Orc 2")
    tab.send("redraw")

    assert tab.reloaded().creature("Orc").current_hp == 7
    assert tab.text("banner") == ""
