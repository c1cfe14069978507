"""An encounter stays one encounter through links, files and backups."""

import json
from pathlib import Path

import pytest
from attrs import evolve

from pyapp.catalogue import SYSTEMS
from pyapp.engine.state import History
from pyapp.engine.text.sentences import VERBATIM
from pyapp.formats import links, saves
from pyapp.formats.exporters import summary
from pyapp.library.storage import MemoryStorage
from pyapp.session import Session
from pyapp.ui.intents.library import Upload
from tests.library.fights import played
from tests.library.test_library import with_stat_blocks
from tests.ui.tabs import Tab

RELEASED = Path(__file__).parent.parent / "fixtures/v1"
WAYS = ["link", "file", "backup"]


def sent(tab, way):
    if way == "link":
        return tab.ask("link gm").partition("#")[2]
    tab.platform.downloads.clear()
    tab.send("download" if way == "file" else "backup")
    (text,) = tab.platform.downloads.values()
    return text


def receive(tab, text):
    """Open a link, a file or a backup, and give the banner that it leaves."""
    if text.startswith("gm."):
        tab.send("follow_link", fragment=text)
    else:
        tab.send("opened", uploads=[Upload("sent.json", text.encode())])
    banner = tab.text("banner")
    if tab.state.at_home:
        tab.send("open", id=tab.library.entries()[0].id)
    return banner


def without_identity(text):
    """Give a link or a file as a released Segue would have made it."""
    if text.startswith("gm."):
        return links.gm_fragment(links.read_gm(text))
    return saves.write_file(evolve(saves.read_file(text), lineage={}))


def log(tab):
    return [line.text for line in tab.session.history.log]


def texts(tab):
    return [creature.origin.text for creature in tab.state.encounter.creatures]


def listed(tab):
    return len(tab.library.entries())


@pytest.fixture
def laptop():
    tab = Tab()
    receive(tab, saves.write_file(with_stat_blocks(2, 50).save))
    tab.run("set Beast0 hp=99", "start", "next", "damage Beast0 1")
    return tab


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("played_on", [0, 2])
@pytest.mark.parametrize("way", ["file", "backup"])
def test_a_link_and_then_its_file_are_one_encounter_with_the_log_and_undo(laptop, way, played_on, released):
    link, fuller, phone = sent(laptop, "link"), sent(laptop, way), Tab()
    if released:
        link, fuller = without_identity(link), without_identity(fuller) if way == "file" else fuller
    receive(phone, link)
    for tab in (phone, laptop):
        tab.run(*["damage Beast0 2"] * played_on)
    receive(phone, fuller)

    phone = phone.reloaded()
    assert (listed(phone), log(phone), texts(phone)) == (1, log(laptop), texts(laptop))
    phone.run(*["undo"] * (played_on + 1))
    assert phone.ask("show Beast0 hp") == "99"


@pytest.mark.parametrize("turns", [1, 120])
@pytest.mark.parametrize("back", WAYS)
@pytest.mark.parametrize("out", WAYS)
def test_a_fight_sent_back_further_on_updates_the_first(laptop, out, back, turns):
    phone, before, blocks, id_ = Tab(), log(laptop), texts(laptop), laptop.state.fight.id
    receive(phone, sent(laptop, out))
    phone.run(*["next"] * turns, "damage Beast0 5")

    assert "up to date" in receive(laptop, sent(phone, back))
    assert (listed(laptop), laptop.state.fight.id, texts(laptop)) == (1, id_, blocks)
    assert (laptop.ask("now"), laptop.ask("show Beast0 hp")) == (phone.ask("now"), "93")
    assert log(laptop.reloaded())[: len(before)] == before
    laptop.run("undo")
    assert (laptop.ask("show Beast0 hp"), listed(laptop)) == ("98", 1)


@pytest.mark.parametrize("way", WAYS)
def test_a_fight_that_has_moved_in_both_places_is_kept_twice_and_said_to_be(laptop, way):
    phone = Tab()
    receive(phone, sent(laptop, way))
    phone.run("damage Beast0 5")
    laptop.run("damage Beast0 7")
    back = sent(phone, way)

    assert "both" in receive(laptop, back)
    receive(laptop, back)
    fights = (Session.of(laptop.library.read(entry.id)) for entry in laptop.library.entries())
    assert sorted(fight.run("show Beast0 hp") for fight in fights) == ["91", "93"]


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("way", ["link", "file"])
def test_an_old_link_or_file_leads_to_the_fight_as_it_stands(laptop, way, released):
    old, phone = without_identity(sent(laptop, way)) if released else sent(laptop, way), Tab()
    receive(phone, old)
    phone.run(*["next"] * 120, "damage Beast0 5")

    assert "has gone on since" in receive(phone, old)
    assert (listed(phone), phone.ask("show Beast0 hp")) == (1, "93")


def test_a_fight_goes_round_three_devices_by_link_twice(laptop):
    tabs = [laptop, Tab(), Tab()]
    for turn in range(6):
        tabs[turn % 3].run("damage Beast0 1")
        receive(tabs[(turn + 1) % 3], sent(tabs[turn % 3], "link"))
    assert (list(map(listed, tabs)), laptop.ask("show Beast0 hp")) == ([1, 1, 1], "92")


def test_two_fights_that_began_alike_stay_two():
    first, second = Tab("add Mira"), Tab("add Mira", "add Orc")
    assert receive(first, sent(second, "file")) == ""
    assert listed(first) == 2


def test_a_deleted_fight_opens_from_its_link_as_the_link_has_it(laptop):
    link = sent(laptop, "link")
    laptop.run("damage Beast0 5")
    laptop.send("delete", id=laptop.state.fight.id)
    receive(laptop, link)
    assert (listed(laptop), laptop.ask("show Beast0 hp")) == (1, "98")


@pytest.mark.parametrize("system", sorted(path.stem for path in RELEASED.glob("*.link") if path.stem in SYSTEMS))
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2), (0, 2, 1)])
def test_a_released_link_file_and_backup_of_one_fight_are_one(system, order):
    backup = json.loads((RELEASED / "backup.json").read_bytes())
    backup["items"] = {key: text for key, text in backup["items"].items() if key.startswith(f"encounter/{system}/")}
    link, file = ((RELEASED / f"{system}.{kind}").read_text("utf-8").strip() for kind in ("link", "json"))
    tab = Tab()
    for index in order:
        receive(tab, [link, file, json.dumps(backup)][index])
    assert (listed(tab), log(tab)) == (1, [line.text for line in saves.read_file(file).history.log])
    assert (tab.ask("redo"), tab.ask("undo"), tab.ask("undo")) == ("", "", "")


def test_a_released_backup_of_a_library_that_was_then_played_on_adds_nothing():
    stored = json.loads((RELEASED / "browser/storage.json").read_bytes())
    items = {key.removeprefix("segue:/:"): text for key, text in stored.items()}
    tab = Tab(*["next"] * 110, storage=MemoryStorage(dict(items)))
    assert receive(tab, json.dumps({"segue": "backup", "version": 1, "items": items})).startswith("Already here: 5 en")
    assert listed(tab) == 5


def test_the_summary_says_when_its_log_is_not_whole():
    def written(session):
        return summary.write(session.rules, session.history)

    session = played("add Ann", "start")
    assert "whole" not in written(session)
    assert "The log is not whole" in written(Session.of(links.read_save(links.gm_fragment(session.encounter))))
    session.history = History(session.history.steps, old_log=tuple(VERBATIM(str(line)) for line in range(2500)))
    assert "The log may not be whole" in written(Session.of(saves.read_file(saves.write_file(session.save))))
