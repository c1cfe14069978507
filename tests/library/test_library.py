import json
from random import Random

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.engine.rules import roster
from pyapp.engine.state import History
from pyapp.engine.state.encounter import Creature, Origin
from pyapp.formats import saves
from pyapp.formats.data.unreadable import Damaged, TooNew
from pyapp.library import Library, Stale
from pyapp.library.storage import MemoryStorage, StorageError
from pyapp.session import Session
from tests.library import fights
from tests.library.fights import example, play, played
from tests.library.storages import LimitedStorage


class Faulty(LimitedStorage):
    """This storage refuses one write, once `writes_left` have been made."""

    writes_left, written = 10**9, 0

    def set(self, key, value):
        self._tick()
        self.written += len(value)
        super().set(key, value)

    def _tick(self):
        self.writes_left -= 1
        if self.writes_left == -1:
            raise StorageError


@pytest.fixture
def storage():
    return Faulty()


@pytest.fixture
def library(storage):
    return tab(storage)


def tab(storage):
    return Library(storage, "segue/")


def told(steps):
    return [(step.encounter, step.label, step.log, step.rolls) for step in steps]


def run(library, id_, session, turns):
    for _ in range(turns):
        fights.advance(session)
        library.save(id_, session)
    return session


def with_stat_blocks(count, length):
    session = played("system fluid")
    table = session.table(session.dice())
    for number in range(count):
        model = Creature(0, "", origin=Origin(f"Block {number}. ".ljust(length, "x"), f"key{number}"))
        roster.enlist(table, f"Beast{number}", None, model, {})
    session.keep(table, "import")
    return session


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_reload_at_any_point_keeps_the_fight_its_steps_its_log_and_its_dice(storage, library, system):
    session, random = example(system), Random(system)
    for _ in range(8):
        for _ in fights.at_random(session, random, 30):
            library.save("a", session)
        for line in [*["undo"] * random.choice([0, 3, 40]), "redo", "dice", "dice 1 2"]:
            session.run(line)
            library.save("a", session)
        again = tab(storage).load("a")
        assert told(again.history.steps[-51:]) == told(session.history.steps[-51:])
        assert told(again.history.undone) == told(session.history.undone)
        assert again.history.log == session.history.log
        assert (again.queue, again.undone_rolls) == (session.queue, session.undone_rolls)
        if random.random() < 0.3:
            session = fights.seeded(library.load("a"), 1)


def test_fifty_steps_are_kept_however_far_back_one_has_undone(storage, library):
    session = run(library, "a", example("fluid"), 190)
    for _ in range(130):
        library.save("a", play(session, "undo"))
    again = tab(storage).load("a").history
    assert told(again.steps[-51:]) == told(session.history.steps[-51:])
    assert len(again.undone) == 130


def test_a_long_fight_stops_growing(storage, library, monkeypatch):
    monkeypatch.setattr(saves, "LOG_SAVED", 100)
    session = run(library, "a", example("fluid"), 300)
    keys, size = len(storage.items), storage.size
    run(library, "a", session, 500)
    assert len(storage.items) == keys
    assert storage.size < size * 1.02


def test_stat_blocks_are_stored_once_and_a_click_writes_little(storage, library):
    session = play(with_stat_blocks(500, 3000), "start")
    run(library, "a", session, 110)
    assert storage.size < 2_200_000
    before = storage.written
    library.save("a", play(session, "damage Beast7 1"))
    assert storage.written - before < 2000
    assert tab(storage).load("a").encounter == session.encounter


@pytest.mark.parametrize("turns", [5, 99, 100])
@pytest.mark.parametrize("lines", [["next"], ["undo", "next", "next"], ["undo"] * 5])
def test_a_save_that_is_refused_at_any_write_is_made_another_way(turns, lines):
    prepared = Faulty()
    session = played("add Ann", "add Bo", "start")
    run(tab(prepared), "a", session, turns - 3)
    for writes in range(4):
        storage = Faulty(dict(prepared.items))
        library = tab(storage)
        session = play(library.load("a"), *lines)
        storage.writes_left = writes
        library.save("a", session)
        assert tab(storage).load("a").encounter == session.encounter
        run(library, "a", session, 1)
        assert tab(storage).load("a").encounter == session.encounter


@pytest.mark.parametrize("system", SYSTEMS)
def test_storage_barely_larger_than_a_fight_holds_it(system):
    def least_room(history):
        least = LimitedStorage()
        tab(least).save("a", Session(History(history.steps[-1:], (), History(history.steps[:-1]).log)))
        return least.size

    session = example(system)
    fights.advance(session)
    history = session.history
    storage = LimitedStorage(room=max(map(least_room, (history, history.undo()))) + 300)
    library = tab(storage)
    library.save("a", Session(history.undo()))
    library.save("a", session)
    assert tab(storage).load("a").history.log == session.history.log


@pytest.mark.parametrize("room", [12_000, 19_000, 24_000])
def test_tight_storage_costs_undo_steps_and_not_the_fight(storage, library, room):
    storage.room = room
    session = run(library, "a", example("fluid"), 110)
    again = tab(storage).load("a")
    assert (again.encounter, again.history.log) == (session.encounter, session.history.log)
    assert len(again.history.steps) < 51


def test_full_storage_says_so_and_keeps_nothing_by_halves(storage, library):
    storage.room = 500
    with pytest.raises(StorageError):
        library.save("a", example("fluid"))
    assert not [key for key in storage.items if "encounter" in key]


def test_an_encounter_past_the_limit_is_not_stored_and_its_file_says_what_it_lacks(library):
    session = with_stat_blocks(200, 30_000)
    with pytest.raises(StorageError, match="5 MB"):
        library.save("a", session)
    opened = Session.of(saves.read_file(saves.write_file(session.save)))
    assert len(opened.encounter.creatures) == 200
    assert "left out" in opened.history.log[-1].text


def test_two_tabs_never_overwrite_each_other(storage, library):
    mine = example("fluid")
    library.save("a", mine)
    other = tab(storage)
    with pytest.raises(Stale):
        other.save("a", example("classic"))
    theirs = other.load("a")
    assert not library.changed_elsewhere("a")
    run(other, "a", theirs, 1)
    assert library.changed_elsewhere("a")
    with pytest.raises(Stale):
        library.save("a", mine)
    assert library.load("a").encounter == theirs.encounter
    other.deleted.delete_encounter("a")
    with pytest.raises(Stale):
        library.save("a", mine)


def test_entries_are_newest_first_and_of_this_prefix_only(storage, library, monkeypatch):
    for second, (id_, system) in enumerate([("b", "fluid"), ("c", "segments"), ("a", "pf2")]):
        monkeypatch.setattr("time.time_ns", lambda second=second: second * 10**9)
        library.save(id_, example(system))
    Library(storage, "other/").save("d", example("d20"))
    library.deleted.erase("c")
    found = [(entry.id, entry.system, entry.stage, entry.round, entry.saved) for entry in library.entries()]
    assert found == [("a", "pf2", "running", 1, 2), ("b", "fluid", "running", 1, 0)]
    assert not [key for key in storage.items if "/c/" in key]


@pytest.mark.parametrize(
    ("part", "spoil", "error"),
    [
        ("head", lambda text: text.replace('"version":2', '"version":999'), TooNew),
        ("base", lambda text: text.replace('"system"', '"sister"'), TooNew),
        ("base", lambda text: text.replace('"system":"fluid"', '"system":7'), Damaged),
        ("base", lambda text: text[:40], Damaged),
    ],
)
def test_a_save_that_cannot_be_read_is_listed_offered_carried_along_and_left_alone(
    storage, library, part, spoil, error
):
    tab(storage).save("a", example("fluid"))
    key = f"segue/encounter/a/{part}"
    spoiled = storage.items[key] = spoil(storage.items[key])
    with pytest.raises(error):
        library.load("a")
    with pytest.raises(Stale):
        library.save("a", example("fluid"))
    assert library.entries()[0].problem
    assert spoiled in json.loads(library.raw("a"))["items"].values()
    elsewhere = MemoryStorage()
    assert tab(elsewhere).restore(library.backup()).unreadable == 1
    assert tab(elsewhere).restore(library.backup()).already_here == library.restore(library.backup()).already_here == 1
    assert elsewhere.items[key] == storage.items[key] == spoiled


def test_a_file_keeps_everything(library):
    session = play(with_stat_blocks(3, 50), 'add "Zoë 🐉"', "start", "next", "undo", "undo", "dice 4")
    opened = Session.of(saves.read_file(saves.write_file(session.save)))
    assert told(saves.timeline(opened.history)) == told(saves.timeline(session.history))
    assert (opened.encounter, opened.queue, opened.undone_rolls) == (session.encounter, [4], session.undone_rolls)


def test_restoring_merges_and_never_doubles(library):
    session = run(library, "a", example("fluid"), 1)
    library.set_setting("theme", "dark")
    backup = library.backup()
    run(library, "a", session, 120)
    assert str(library.restore(backup)) == "Already here: 1 encounter."
    phone = tab(MemoryStorage())
    phone.save("mine", example("pf2"))
    assert (phone.restore(backup).added, phone.restore(backup).added, phone.get_setting("theme")) == (1, 0, "dark")
    phone.set_setting("theme", "light")
    assert phone.restore(library.backup()).updated == 1
    assert (phone.load("a").encounter, phone.get_setting("theme")) == (session.encounter, "light")
    assert phone.restore(backup).already_here == 1
    assert {entry.id for entry in phone.entries()} == {"a", "mine"}


def test_restoring_keeps_both_of_a_fight_that_went_two_ways(library):
    session = run(library, "a", example("fluid"), 1)
    phone = tab(MemoryStorage())
    phone.restore(library.backup())
    theirs = play(phone.load("a"), "damage Wren 1")
    phone.save("a", theirs)
    library.save("a", play(session, "damage Wren 2"))
    assert [phone.restore(library.backup()).kept_both for _ in range(2)] == [1, 0]
    assert phone.load("a").encounter == theirs.encounter
    assert [phone.load(entry.id).encounter for entry in phone.entries() if entry.id != "a"] == [session.encounter]


@pytest.mark.parametrize("spoiled", [None, "[]", '{"cut', '{"change":{"stage":[7]}}'])
@pytest.mark.parametrize("good", [1, 4, 8])
def test_a_missing_or_damaged_step_opens_the_last_good_one(storage, library, spoiled, good):
    session = played("add Ann", "add Bo", "start", *["next"] * 6, "undo")
    library.save("a", session)
    key = f"segue/encounter/a/{good + 1}"
    storage.apply({key: spoiled})

    again = tab(storage)
    opened = again.load("a")
    assert told(opened.history.steps) == told(session.history.steps[:good])
    assert again.was_recovered("a")
    again.save("a", play(opened, "add Cy"))
    assert told(library.load("a").history.steps) == told(opened.history.steps)
    assert not library.was_recovered("a")


def test_a_damaged_head_loses_no_step(storage, library):
    session = run(library, "a", example("fluid"), 130)
    storage.items["segue/encounter/a/head"] = "nonsense"
    assert told(tab(storage).load("a").history.steps[-51:]) == told(session.history.steps[-51:])


def test_a_released_save_that_was_stopped_between_its_base_and_its_head_opens(storage, library):
    session = example("fluid")
    while len(session.history.steps) < 100:
        run(library, "a", session, 1)
    head, base = (storage.items[f"segue/encounter/a/{part}"] for part in ("head", "base"))
    while storage.items["segue/encounter/a/base"] == base:
        run(library, "a", session, 1)
    storage.items["segue/encounter/a/head"] = head
    assert tab(storage).load("a").encounter == session.encounter


def test_a_backup_mends_a_damaged_save(storage, library):
    session = run(library, "a", example("fluid"), 10)
    backup = library.backup()
    del storage.items[f"segue/encounter/a/{len(session.history.steps) - 4}"]
    assert tab(storage).restore(backup).updated == 1
    assert told(tab(storage).load("a").history.steps) == told(session.history.steps)
