"""What any released version wrote must open for ever, and play on as it did."""

import json
from functools import reduce

import pytest

from pyapp.formats import links, saves
from pyapp.formats.data import changes
from pyapp.formats.saves import snapshot
from pyapp.library import Library, parties
from pyapp.library.storage import MemoryStorage
from pyapp.session import Session
from pyapp.session.playback import differences
from tests.library import versions

LINKS = sorted(versions.FIXTURES.glob("v*/*.link"))
FILES = [path for path in LINKS if path.with_suffix(".json").exists()]
FIRST = [path for path in FILES if path.parent.name == "v1"]
IGNORED = json.loads((versions.FIXTURES / "v1/ignored-fields.json").read_text("utf-8"))


CHANGED_BY_RULES = {
    # Frightened drops by 1 as its bearer's turn ends (K4).
    "v1/pf2": ['91: > show "Masked duelist" effects\n  expected: frightened (2)\n  got:      none'],
}
"""A released fixture is never edited. These of its answers have changed, because a later rule says so."""


def named(value):
    return value if isinstance(value, str) else f"{value.parent.name}-{value.stem}"


def opened(way, link, file, backup, id_):
    library = Library(MemoryStorage(), "")
    if way == "link":
        return library.load(library.adopt(links.read_save(link)).id)
    if way == "file":
        return Session.of(saves.read_file(file))
    library.restore(backup)
    return library.load(id_)


def fixture(path, way):
    paths = path, path.with_suffix(".json"), path.with_name("backup.json")
    return opened(way, *(each.exists() and each.read_text("utf-8") for each in paths), path.stem)


def undo_all(session):
    steps = 0
    while len(session.history.steps) > 1:
        assert session.run("undo") == ""
        steps += 1
    return steps


def test_every_version_has_fixtures_of_every_kind():
    for number in range(1, snapshot.VERSION + 1):
        for kind in ("*.link", "segments.json", "backup.json", "player-links/*", "live-links/*"):
            assert list(versions.FIXTURES.glob(f"v{number}/{kind}"))


@pytest.mark.parametrize(
    ("path", "way"),
    [*((path, "link") for path in LINKS), *((path, way) for path in FILES for way in ("file", "storage"))],
    ids=named,
)
def test_fixture_plays_on_with_its_written_answers(path, way):
    session = fixture(path, way)
    found = differences(path.with_suffix(".txt").read_text("utf-8"), session)
    assert list(found) == CHANGED_BY_RULES.get(f"{path.parent.name}/{path.stem}", [])
    assert undo_all(session)


@pytest.mark.parametrize("path", FIRST, ids=named)
def test_a_file_of_version_1_keeps_its_log_and_its_steps(path):
    raw, session = json.loads(path.with_suffix(".json").read_bytes()), fixture(path, "file")
    assert (session.run("redo"), raw["undone"]) == ("", 1)
    lines = [*raw["log"], *(line for step in raw["steps"] for line in step.get("events", ()))]
    expected = [(line["text"], line.get("rule", ""), line.get("tone", "plain")) for line in lines]
    again = Session.of(saves.read_file(saves.write_file(session.save)))
    for each in (session, again):
        assert [(line.text, line.rule, line.tone) for line in each.history.log] == expected
        assert undo_all(each) == len(raw["steps"]) - 1


@pytest.mark.parametrize("path", FIRST, ids=named)
@pytest.mark.parametrize("way", ["link", "file", "storage"])
def test_a_fight_of_version_1_keeps_its_reasons(path, way):
    steps = json.loads(path.with_suffix(".json").read_bytes())["steps"][:-1]
    raw = reduce(changes.applied, (step["change"] for step in steps), None)["fight"]
    written = [
        each.get("why", []) for each in (raw["order"]["places"] if "order" in raw else raw["agenda"]["bookings"])
    ]
    fight = fixture(path, way).table().fight
    places = fight.order.places if "order" in raw else fight.agenda.bookings
    assert any(written)
    assert [list(map(str, getattr(place, "why", ()))) for place in places] == [
        why[:1] + why[1:][-1:] if way == "link" else why for why in written
    ]


@pytest.mark.parametrize("system", IGNORED)
@pytest.mark.parametrize("way", ["link", "file", "storage"])
def test_fields_that_version_1_took_and_ignored_do_no_harm(system, way):
    case = IGNORED[system]
    assert all(f'"{key}":' in case["file"] for key in ("int_", "dodge", "flat_ac", "alert", "ambusher", "awareness"))
    session = opened(way, case["link"], case["file"], case["backup"], system)
    assert way == "link" or [str(line) for line in session.history.log] == case["log"]
    assert not "\n".join(differences("\n".join(case["played on"]), session))
    assert undo_all(session)


@pytest.mark.parametrize("path", sorted(versions.FIXTURES.glob("v*/backup.json")), ids=lambda path: path.parent.name)
def test_fixture_of_a_party_can_be_read(path):
    library = Library(MemoryStorage(), "")
    library.restore(path.read_bytes())
    [party] = parties.parties(library)
    assert [(each.name, each.current_hp, each.fields["dex"]) for each in party.members] == [("Wren", 21, ("18",))]


def test_fixture_of_a_saved_creature_can_be_read():
    library = Library(MemoryStorage(), "")
    library.restore((versions.FIXTURES / "v2/backup.json").read_bytes())
    [[wren]] = (group.members for group in parties.creatures(library))
    assert (wren.name, wren.current_hp, wren.fields["dex"], wren.counters[0].left) == ("Wren", 30, ("18",), 3)
