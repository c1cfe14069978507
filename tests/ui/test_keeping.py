"""Nothing in the library is replaced or dropped without a word and a way back."""

import time

import pytest

from pyapp.library.deleted import DAY
from pyapp.ui.intents.library import Upload
from tests.library.storages import LimitedStorage
from tests.ui.tabs import Tab


@pytest.fixture
def wait(monkeypatch):
    def wait(days):
        later = time.time() + days * DAY
        monkeypatch.setattr(time, "time", lambda: later)

    return wait


@pytest.fixture
def tab():
    tab = Tab("system classic", "title Duel", "add Mira side=party hp=20", "add Orc hp=9")
    tab.send("save_party", {"name": "Heroes"})
    tab.send("save_creature", who=tab.creature("Orc").id)
    return tab


def names(tab):
    library = tab.library
    return [
        *(entry.title for entry in library.entries()),
        *library.folder("party").keys(),
        *library.folder("creature").keys(),
    ]


def backup_of(tab):
    tab.send("backup")
    return [Upload("all.json", tab.platform.downloads.popitem()[1].encode())]


def delete_all(tab):
    tab.send("home")
    for name in names(tab):
        tab.press(f"Delete {name}")
    assert names(tab) == []


def test_every_deletion_can_be_taken_back_for_thirty_days(tab, wait):
    delete_all(tab)
    wait(29.9)
    tab = tab.reloaded()
    assert "Recently deleted (3)" in tab.text("home")
    for name in ("Duel", "Heroes", "Orc"):
        tab.press(f"Bring back {name}")
    assert names(tab) == ["Duel", "Heroes", "Orc"]
    assert "Recently deleted" not in tab.text("home")
    tab.send("open", id=tab.library.entries()[0].id)
    assert (tab.ask("roster"), tab.ask("undo")) == ("Mira, Orc", "")


def test_after_thirty_days_what_was_deleted_leaves_storage(tab, wait):
    delete_all(tab)
    wait(30.1)
    assert "Recently deleted" not in tab.reloaded().text("home")
    assert [key for key in tab.storage.items if not key.startswith("setting/")] == []


def test_a_backup_leaves_out_what_was_deleted(tab):
    delete_all(tab)
    other = Tab()
    other.send("opened", uploads=backup_of(tab))
    assert names(other) == []


def test_save_to_library_says_what_it_replaces_and_keeps_that(tab):
    def saved_hit_points():
        other = Tab("system classic", storage=LimitedStorage(dict(tab.storage.items)))
        other.send("add_saved", name="Orc")
        return other.ask("show Orc hp")

    tab.send("save_creature", who=tab.creature("Orc").id)
    assert (tab.text("banner"), tab.library.deleted.entries()) == ("", {})

    tab.run("set Orc hp=50")
    tab.send("save_creature", who=tab.creature("Orc").id)
    assert "replaced the “Orc”" in tab.text("banner")
    assert saved_hit_points() == "50"
    tab.press("Bring it back")
    assert saved_hit_points() == "9"
    tab.send("home")
    tab.press("Bring back Orc")
    assert saved_hit_points() == "50"


def test_a_restore_that_does_not_fit_restores_nothing_and_says_so(tab):
    for number in range(300):
        tab.library.folder("creature").set(f"Orc {number}", tab.library.folder("creature").get("Orc"))
    other = Tab(storage=LimitedStorage(room=tab.storage.size // 2))
    other.send("opened", uploads=backup_of(tab))
    assert other.text("banner").startswith("Storage is full. Nothing was restored.")
    assert names(other) == []


@pytest.mark.parametrize("saved_before", [False, True])
def test_a_backup_holds_the_fight_that_storage_had_no_room_for(saved_before):
    tab = Tab(storage=LimitedStorage(room=None if saved_before else 0))
    tab.run("add Orc")
    tab.storage.room = 0
    tab.run("add Imp")
    other = Tab()
    other.send("opened", uploads=backup_of(tab))
    assert [entry.names for entry in other.library.entries()] == [("Orc", "Imp")]


@pytest.mark.parametrize("name", ["Duel", "Heroes", "Orc"])
def test_in_full_storage_a_deletion_is_for_good_only_if_the_gm_says_so(tab, name):
    tab.send("home")
    tab.storage.room = tab.storage.size
    tab.press(f"Delete {name}")
    assert name in names(tab)
    tab.press("Delete it for good")
    assert name not in names(tab)
    assert tab.storage.size < tab.storage.room


@pytest.mark.parametrize("part", ["head", "base", "3"])
@pytest.mark.parametrize("spoiled", [None, "nonsense"])
def test_an_open_tab_mends_its_damaged_save(tab, part, spoiled):
    tab.storage.apply({f"encounter/{tab.state.fight.id}/{part}": spoiled})
    tab.send("other_tab")
    assert "It has been saved again" in tab.text("banner")
    again = tab.reloaded()
    assert (again.state.encounter, again.text("banner"), names(again)) == (tab.state.encounter, "", names(tab))


def test_a_command_after_storage_was_cleared_saves_the_whole_fight_in_its_place(tab):
    tab.storage.items.clear()
    tab.run("add Imp")
    assert (tab.text("banner"), tab.reloaded().ask("roster")) == ("", "Mira, Orc, Imp")


def test_a_save_with_a_damaged_step_opens_and_says_so(tab):
    tab.run("add Imp", "add Rat")
    del tab.storage.items[f"encounter/{tab.state.fight.id}/{len(tab.session.history.steps)}"]
    again = tab.reloaded()
    assert "last good step" in again.text("banner")
    assert again.ask("roster") == "Mira, Orc, Imp"


def test_a_tab_does_not_catch_up_with_a_save_that_is_damaged(tab):
    other = Tab("add Imp", storage=tab.storage)
    del tab.storage.items[f"encounter/{tab.state.fight.id}/2"]
    tab.send("other_tab")
    assert (tab.text("banner"), tab.ask("roster")) == ("", "Mira, Orc")
    other.send("other_tab")
    tab.send("other_tab")
    assert tab.ask("roster") == "Mira, Orc, Imp"


def test_a_fight_deleted_in_another_tab_can_be_brought_back_from_this_one(tab):
    Tab(storage=tab.storage).send("delete", id=tab.state.fight.id)
    tab.send("other_tab")
    tab.press("Bring it back")
    assert "Duel" in names(tab)


def test_the_age_of_the_backup_is_in_sight_only_where_storage_may_be_cleared(tab, wait):
    tab.send("home")
    assert "may clear" not in tab.text("home")
    tab.library.persistent = False
    tab.send("redraw")
    assert "may clear what Segue keeps in it. You have no backup yet." in tab.text("home")
    tab.press("Back up now")
    assert len(tab.platform.downloads) == 1
    wait(5)
    tab.send("redraw")
    assert "may clear what Segue keeps in it. Last backup: 5 days ago." in tab.text("home")


@pytest.mark.parametrize(("days", "persistent", "told"), [(4, False, True), (2, False, False), (4, True, False)])
def test_a_visit_that_opens_a_fight_tells_of_an_overdue_backup(tab, wait, days, persistent, told):
    wait(days)
    visit = Tab(storage=tab.storage)
    visit.library.persistent = persistent
    visit.platform.memory.remove("open")
    visit.send("resume")
    assert ("Back up now" in visit.text("banner")) is told
