"""The page on a database that answers late, fills up, and is shared with other tabs."""

import asyncio
import json
from pathlib import Path
from random import Random

import pytest

from pyapp.library.mirror import Mirror, Reading
from pyapp.library.storage import StorageError
from pyapp.ui.intents.library import Upload
from pyapp.ui.intents.outcomes import Status
from tests.library.storages import LimitedStorage
from tests.ui.tabs import Tab

DUEL = ("system classic", "add Wren side=party hp=999", "add Ogre hp=999")
DUMP = json.loads((Path(__file__).parent.parent / "fixtures/v1/browser/storage.json").read_bytes())
RELEASED = {key.removeprefix("segue:/:"): text for key, text in DUMP.items()}


class Profile:
    """This stands in for one browser's IndexedDB and `localStorage`."""

    def __init__(self, local=()):
        self.local, self.small, self.large = LimitedStorage(dict(local)), {}, {}
        self.full = self.blocked = False
        self.commits = self.characters_read = 0

    async def read(self, prefixes):
        if self.blocked:
            raise StorageError("This browser blocks storage.")
        items = self.small | {key: text for key, text in self.large.items() if key.startswith(tuple(prefixes))}
        self.characters_read += sum(map(len, items.values()))
        return Reading(items, prefixes, [key for key in self.large if key.startswith("creature/")])

    async def commit(self, revision, small, large):
        if self.blocked or (self.full and any((small | large).values())):
            raise StorageError("This browser's storage is full.")
        if self.small.get("revision") != revision:
            return False
        self.commits += 1
        self.small, self.large = (
            {key: text for key, text in (stored | changes).items() if text is not None}
            for stored, changes in ((self.small, small), (self.large, large))
        )
        return True


class DatabaseTab(Tab):
    """This tab writes to the database only when it is told to `sync`, or has to wait for a reading."""

    def __init__(self, profile, *lines):
        mirror = Mirror(profile, profile.local)
        asyncio.run(mirror.sync(reread=()))
        super().__init__(*lines, storage=mirror)

    def respond(self, request):
        while super().respond(request) is Status.LOADING:
            assert self.storage.is_waiting
            asyncio.run(self.storage.sync())
        return self.response.status

    def sync(self):
        if asyncio.run(self.storage.sync([f"encounter/{self.state.fight.id}/"])):
            self.send("other_tab", cleared=self.storage.was_cleared)
            asyncio.run(self.storage.sync())
        return self


def each_fight(profile, question):
    tab, answers = DatabaseTab(profile), []
    for entry in tab.library.entries():
        tab.send("open", id=entry.id)
        assert tab.text("banner") == ""
        answers.append(tab.ask(question))
    return sorted(answers)


def library_of(profile):
    tab = DatabaseTab(profile)
    tab.send("backup")
    items = json.loads(tab.platform.downloads.popitem()[1])["items"]
    return {key: text for key, text in items.items() if not key.startswith(("setting/backed_up", "setting/told-game/"))}


def released_library():
    return {key: text for key, text in RELEASED.items() if key not in ("reserve", "screen")}


@pytest.fixture
def profile():
    return Profile()


@pytest.fixture
def tab(profile):
    return DatabaseTab(profile, *DUEL).sync()


def test_a_tab_that_is_killed_before_it_writes_loses_nothing(profile, tab):
    tab.run(*["damage Ogre 1"] * 110)
    assert each_fight(profile, "show Ogre hp") == ["889"]
    DatabaseTab(profile).sync()
    assert profile.local.items == {}


def test_a_browser_that_is_killed_loses_nothing_whatever_local_storage_then_holds(profile, tab):
    moments = []
    for _ in range(5):
        tab.run("damage Ogre 1")
        moments.append(dict(profile.local.items))
        tab.sync()
    for on_disk in ({}, *moments):
        profile.local.items = on_disk
        assert each_fight(profile, "show Ogre hp") == ["994"]


def test_a_released_fight_says_once_which_game_it_plays():
    profile = Profile(RELEASED)
    assert "It plays as" in DatabaseTab(profile).sync().text("banner")
    assert "It plays as" not in DatabaseTab(profile).text("banner")


def test_a_released_library_moves_whole_and_leaves_local_storage():
    profile = Profile(RELEASED)
    assert "Round 11" in DatabaseTab(profile).sync().text("clock")
    assert list(profile.local.items) == ["screen"]
    assert library_of(profile) == released_library()


@pytest.mark.parametrize("fault", ["full", "blocked"])
def test_a_released_library_stays_in_use_until_the_database_takes_it(fault):
    profile = Profile(RELEASED)
    setattr(profile, fault, True)
    DatabaseTab(profile, "add Imp").sync()
    assert RELEASED.items() <= profile.local.items.items()
    assert "Imp" in DatabaseTab(profile).ask("roster")

    setattr(profile, fault, False)
    tab = DatabaseTab(profile).sync()
    assert ("Imp" in tab.ask("roster"), len(tab.library.entries()), list(profile.local.items)) == (
        True,
        5,
        ["screen"],
    )


@pytest.mark.parametrize("removed", [0, 1, 4, 7, 8, 60, 150])
def test_a_move_that_is_stopped_while_it_clears_local_storage_loses_and_doubles_nothing(removed, monkeypatch):
    profile, remove = Profile(RELEASED), LimitedStorage.remove

    def stopping(storage, key):
        if len(RELEASED) - len(storage.items) >= removed:
            raise InterruptedError
        remove(storage, key)

    with monkeypatch.context() as patch:
        patch.setattr(LimitedStorage, "remove", stopping)
        with pytest.raises(InterruptedError):
            DatabaseTab(profile)
    assert library_of(profile) == released_library()


def test_a_released_library_that_comes_back_after_a_crash_is_not_moved_again():
    profile = Profile(RELEASED)
    DatabaseTab(profile, "add Imp").sync()
    before, profile.local.items = library_of(profile), dict(RELEASED)
    assert library_of(profile) == before


def test_two_tabs_that_write_at_once_keep_both_commands_and_neither_claims_to_have_caught_up(profile, tab):
    other = DatabaseTab(profile)
    tab.run("damage Ogre 1")
    other.run("damage Ogre 2")
    assert (tab.sync().text("banner"), "its own copy" in other.sync().text("banner")) == ("", True)
    other.send("dismiss")
    tab.run("damage Ogre 10")
    assert (tab.sync().text("banner"), other.sync().text("banner")) == ("", "")
    other.run("damage Ogre 20")
    assert each_fight(profile, "show Ogre hp") == ["977", "988"]


def test_a_command_of_a_killed_tab_is_kept_though_another_tab_went_on(profile, tab):
    other = DatabaseTab(profile)
    tab.run("damage Ogre 1")
    other.run("damage Ogre 2")
    other.sync()
    assert each_fight(profile, "show Ogre hp") == ["997", "998"]


@pytest.mark.parametrize("seed", range(8))
def test_no_command_is_lost_however_two_tabs_take_turns(profile, tab, seed):
    random, tabs = Random(seed), [tab, DatabaseTab(profile)]
    for number in range(20):
        random.choice(tabs).run(f"add Imp{number}x")
        for each in random.sample(tabs, random.randint(0, 2)):
            each.sync()
        if random.random() < 0.15:
            tabs[random.randint(0, 1)] = DatabaseTab(profile)
    kept = " ".join(each_fight(profile, "roster"))
    assert [number for number in range(20) if f"Imp{number}x" not in kept] == []


def test_two_tabs_follow_each_other_and_then_write_nothing(profile, tab):
    other = DatabaseTab(profile, "damage Ogre 4").sync()
    assert ("has caught up" in tab.sync().text("banner"), tab.ask("show Ogre hp")) == (True, "995")
    commits = profile.commits
    for each in (other, tab, other, tab):
        each.sync()
    assert profile.commits == commits


@pytest.mark.parametrize("commands", [0, 1])
def test_an_open_tab_notices_a_cleared_database_and_saves_its_fight_again(profile, tab, commands):
    tab.run(*["damage Ogre 1"] * commands)
    profile.small, profile.large = {}, {}
    assert "storage was cleared" in tab.sync().text("banner")
    assert each_fight(profile, "show Ogre hp") == [str(999 - commands)]


def test_an_open_tab_notices_a_damaged_step(profile, tab):
    profile.large[f"encounter/{tab.state.fight.id}/2"] = "nonsense"
    assert "saved again" in tab.sync().text("banner")
    assert each_fight(profile, "roster") == ["Wren, Ogre"]


def test_local_storage_covers_for_a_full_database(profile, tab):
    profile.full = True
    tab.run("damage Ogre 1")
    tab.send("save_creature", who=tab.creature("Ogre").id)
    assert not tab.sync().storage.at_risk
    again = DatabaseTab(profile)
    assert (again.ask("show Ogre hp"), again.library.folder("creature").keys()) == ("998", ["Ogre"])


def test_the_database_covers_for_full_local_storage(profile, tab):
    profile.local.room = 0
    tab.run("damage Ogre 1")
    assert tab.storage.at_risk
    assert not tab.sync().storage.at_risk
    assert each_fight(profile, "show Ogre hp") == ["998"]


def test_with_both_full_the_page_says_so_and_erasing_still_frees_room(profile, tab):
    old = tab.state.fight.id
    tab.run("system fluid", "add Imp")
    tab.sync()
    profile.full, profile.local.room = True, 0
    tab.run("add Rat")
    tab.sync().run("add Bat")
    assert "a reload would lose it" in tab.text("banner")
    tab.send("opened", uploads=[Upload("all.json", Tab("add Eel").library.backup().encode())])
    assert "Nothing was restored" in tab.text("banner")

    tab.send("erase", key=old)
    tab.sync()
    assert not [key for key in profile.small | profile.large if old in key]
    profile.full = False
    tab.sync().send("redraw")
    tab.sync()
    assert each_fight(profile, "roster") == ["Imp, Rat, Bat"]


class Tight(Profile):
    """Its database takes a click's writes, and neither it nor `localStorage` takes a backup."""

    async def commit(self, revision, small, large):
        self.full = any("Eel" in (text or "") for text in large.values())
        return await super().commit(revision, small, large)


def restoring_too_much(profile):
    tab = DatabaseTab(profile, *DUEL).sync()
    elsewhere = Tab("add Eel")
    elsewhere.library.restore(tab.library.backup())
    elsewhere.send("open", id=tab.state.fight.id)
    elsewhere.run("damage Ogre 100")
    profile.local.room = 0
    tab.send("opened", uploads=[Upload("all.json", elsewhere.library.backup().encode())])
    assert (tab.text("banner").startswith("Restored 1 encounter."), tab.ask("show Ogre hp")) == (True, "899")
    return tab


def test_a_restore_that_the_database_refuses_is_taken_back_whole_and_holds_no_fight_up():
    tab = restoring_too_much(profile := Tight()).sync()
    assert (tab.storage.turned_away, tab.storage.problem, tab.storage.at_risk) == (True, "", False)
    tab.run("damage Ogre 1")
    tab.sync()
    assert each_fight(profile, "show Ogre hp") == ["998"]


def test_a_restore_that_has_been_played_on_is_not_taken_back():
    tab = restoring_too_much(Tight())
    tab.run("damage Ogre 1")
    assert (tab.sync().storage.turned_away, tab.storage.at_risk, tab.ask("show Ogre hp")) == (False, True, "898")


def test_starting_reads_neither_creatures_nor_other_fights(profile, tab):
    tab.send("save_creature", who=tab.creature("Ogre").id)
    tab.run("system fluid", "add Imp")
    tab.sync()
    profile.large |= {key: text + " " * 10**6 for key, text in profile.large.items() if tab.state.fight.id not in key}
    profile.characters_read = 0

    again = DatabaseTab(profile)
    again.send("home")
    assert ("Delete Ogre" in str(again.response.screen["home"]), profile.characters_read < 10**5) == (True, True)
    again.run("system classic")
    again.send("add_saved", name="Ogre")
    assert again.ask("show Ogre hp") == "999"
