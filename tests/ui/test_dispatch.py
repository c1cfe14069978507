"""The page between requests: undo across encounters, forms, the library, and faults."""

import pytest

from pyapp.library.storage import MemoryStorage, StorageError
from pyapp.session.playback import differences
from pyapp.systems.fluid.state import Training
from pyapp.ui import dispatch
from pyapp.ui.intents.library import Upload
from pyapp.ui.intents.outcomes import Status
from tests.library.storages import LimitedStorage
from tests.transcripts import TRANSCRIPTS
from tests.ui.tabs import Tab


class CommandBar(Tab):
    def run(self, *lines):
        return "".join(map(self.ask, lines))


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_the_command_bar_answers_as_the_terminal_does(name):
    bar = CommandBar()
    bar.dispatcher.state = bar.state.leaving_home()

    assert list(differences(TRANSCRIPTS[name], bar)) == []
    assert bar.text("banner") == ""


def test_undo_and_redo_cross_into_a_new_encounter_and_back():
    tab = Tab("system classic", "add Ogre", "system fluid", "add Wren", "undo")
    assert "Undonew encounter" in tab.text("history")

    tab.press("Undo")
    assert (tab.session.rules.name, tab.ask("roster")) == ("classic", "Ogre")
    assert Tab(storage=tab.storage).ask("roster") == "Ogre"

    tab.run("redo", "redo")
    assert (tab.session.rules.name, tab.ask("roster")) == ("fluid", "Wren")
    assert sorted(entry.names for entry in tab.library.entries()) == [("Ogre",), ("Wren",)]


def edit(tab, name, /, **changes):
    tab.send("sheet", name="edit", who=tab.creature(name).id)
    return tab.submit("change", changes)


@pytest.mark.parametrize("system", ["classic", "fluid", "segments", "countup", "5e2024", "pf2"])
def test_an_untouched_edit_form_changes_nothing(system):
    tab = Tab(f"system {system}", 'add Orc x2 hp=9 ac=13 group hidden note="a, b"')
    before = tab.session.history

    assert edit(tab, "Orc 1") is Status.DONE
    assert tab.session.history is before
    assert tab.text("sheet") == ""


def test_the_edit_form_sends_only_what_was_changed():
    tab = Tab("system fluid", "add Orc hp=9 ac=13 hidden bab=2 feats=improved,rapid")
    edit(tab, "Orc", name="Chief", ac="", hidden=(), note="no", feats="improved")

    chief = tab.creature("Chief")
    assert (chief.ac, chief.hidden, chief.note, chief.stats[Training].feats, chief.max_hp) == (
        None,
        False,
        "no",
        ("improved",),
        9,
    )
    assert "hp" not in tab.session.history.present.label


def test_a_refused_edit_stays_open():
    tab = Tab("system classic", "add Orc hp=9")

    assert edit(tab, "Orc", current_hp=12) is Status.REFUSED
    assert "its maximum is 9" in tab.reply
    assert tab.text("sheet").startswith("Edit Orc")


def test_an_emptied_box_clears_a_called_initiative():
    tab = Tab("system classic", "add Orc init=12")
    tab.use(tab.drawn("lanes").find(".//form"), {"init": ""})

    assert tab.creature("Orc").init is None


def test_a_preview_is_silent_about_what_is_yet_to_be_typed_and_names_what_is_wrong():
    tab = Tab("system classic", "add Orc hp=9")
    tab.send("sheet", name="hit", who=tab.creature("Orc").id)

    tab.submit("hurt", preview=True)
    assert tab.reply == ""
    tab.submit("hurt", {"points": "lots"}, preview=True)
    assert "lots" in tab.reply
    tab.submit("hurt", {"points": 4}, preview=True)
    assert "5" in tab.reply
    assert tab.ask("show Orc hp") == "9"


@pytest.fixture
def wounded_party():
    tab = Tab("system classic", "add Mira side=party hp=20")
    tab.press("Save the party…")
    tab.submit("save_party")
    tab.run("damage Mira 7")
    tab.send("home")
    return tab


def test_a_full_rest_can_be_taken_back(wounded_party):
    wounded_party.press("Full rest: The party")
    assert "Mira 20/20" in wounded_party.text("home")

    wounded_party.press("Take it back")
    assert "Mira 13/20" in wounded_party.text("home")
    assert wounded_party.text("banner") == ""


@pytest.mark.parametrize(("title", "shown"), [("The party", "Mira 13/20"), ("Untitled", "prepared")])
def test_what_is_deleted_can_be_brought_back(wounded_party, title, shown):
    wounded_party.press(f"Delete {title}")
    assert shown not in wounded_party.text("home")

    wounded_party.press("Bring it back")
    assert shown in wounded_party.text("home")


def test_a_deletion_that_storage_refuses_is_not_announced(wounded_party, monkeypatch):
    def refuse(storage, key):
        raise StorageError("This browser blocks storage.")

    monkeypatch.setattr(MemoryStorage, "remove", refuse)
    wounded_party.press("Delete The party")

    assert "Mira 13/20" in wounded_party.text("home")
    assert "Bring it back" not in wounded_party.text("banner")


def test_the_offer_to_take_a_rest_back_does_not_follow_into_a_fight(wounded_party):
    wounded_party.press("Full rest: The party")
    wounded_party.send("example", system="classic")

    assert wounded_party.text("banner") == ""


def test_a_fault_leaves_the_page_as_it_was(monkeypatch):
    tab = Tab("system classic", "add Ogre", "dice 7")
    draw = dispatch.draw
    monkeypatch.setattr(
        dispatch, "draw", lambda state, context: 1 / 0 if state.table().started else draw(state, context)
    )

    assert tab.press("Start") is Status.REFUSED
    assert "Something went wrong" in tab.text("banner")

    monkeypatch.undo()
    tab.run("start")
    assert tab.ask("order") == "Ogre 7"


def test_a_fight_goes_on_in_full_storage_and_is_saved_once_there_is_room():
    storage = LimitedStorage(room=0)
    tab = Tab("system classic", "add Ogre", storage=storage)
    assert "a reload would lose it" in tab.text("banner")

    storage.room = None
    tab.run("add Imp")
    assert tab.text("banner") == ""
    assert Tab(storage=storage).ask("roster") == "Ogre, Imp"


def test_a_tab_that_has_missed_a_change_goes_on_with_its_own_copy():
    first = Tab("system classic", "add Ogre")
    second = Tab(storage=first.storage)
    first.run("add Imp")
    second.run("add Rat")

    assert "its own copy" in second.text("banner")
    assert sorted(entry.names for entry in first.library.entries()) == [("Ogre", "Imp"), ("Ogre", "Rat")]


def test_a_saved_encounter_and_a_roster_can_be_dropped_together():
    source = Tab("system fluid", "add Wren")
    source.send("download")
    (saved,) = source.platform.downloads.values()
    tab = Tab()
    tab.send("uploaded", uploads=[Upload("a.csv", b"Name,HP\nImp,3"), Upload("b.json", saved.encode())])
    tab.submit("import_these")

    assert tab.ask("roster") == "Wren, Imp"


def test_a_fight_that_could_not_be_saved_outlasts_opening_another():
    storage = LimitedStorage(room=0)
    tab = Tab("title First", "add Orc hp=9", "damage Orc 2", storage=storage)
    first = tab.state.fight.id
    tab.send("home")
    tab.send("example", system="fluid")
    tab.send("home")

    assert "First" in tab.text("home")
    tab.send("open", id=first)
    assert tab.ask("show Orc hp") == "7"

    storage.room = None
    tab.send("redraw")
    assert {entry.title for entry in tab.library.entries()} == {"First", "Clock tower"}
    assert tab.text("banner") == ""


def test_a_command_on_the_first_screen_leaves_the_last_encounter_alone():
    tab = Tab("system fluid", "add Orc")
    tab.send("home")
    tab.run("add Imp")

    assert sorted(entry.names for entry in tab.library.entries()) == [("Imp",), ("Orc",)]


def test_an_example_is_always_fresh_and_is_kept_only_once_it_is_played():
    tab = Tab()
    for _ in range(2):
        tab.send("example", system="fluid")
    assert len(tab.library.entries()) == 1

    opening = tab.ask("now")
    tab.run("next")
    tab.send("example", system="fluid")
    assert (tab.ask("now"), len(tab.library.entries())) == (opening, 2)
