"""Links and browser storage that a released Segue made must read as they did then.

The fixtures never change. When the code renames something, the functions that describe it here follow.
"""

import json
from pathlib import Path

import pytest

from pyapp.formats.links.invitation import read_live
from pyapp.formats.links.player import read_player
from pyapp.library import Library, parties
from pyapp.library.storage import MemoryStorage
from pyapp.session import Session
from pyapp.session.playback import differences
from pyapp.ui.views.manual_links import rule_link, with_rule
from tests.library.readings import describe_invitation, describe_view, row

FIXTURES = Path(__file__).parent.parent / "fixtures/v1"
STORAGE = json.loads((FIXTURES / "browser/storage.json").read_text("utf-8"))
EXPECTED = json.loads((FIXTURES / "browser/expected.json").read_text("utf-8"))
PREFIX = "segue:/:"


def describe_group(group):
    for member in group.members:
        yield row(member.name, member.current_hp, member.max_hp)
        yield row("  fields", *sorted(f"{key}={','.join(words)}" for key, words in member.fields.items()))
        for counter in member.counters:
            yield row("  counter", counter.label, counter.left, counter.most, "refills" if counter.refills else "")
        if origin := member.origin:
            yield row("  origin", origin.party, origin.bestiary, origin.token, ",".join(origin.blanks), origin.text)


def describe_entry(entry):
    return row(entry.title, entry.system, entry.stage, entry.round, entry.creatures, *entry.names, entry.problem)


def log_of(session):
    return [str(entry) for entry in session.history.log]


def with_group(library, system, shelf, name):
    """Start an encounter, and add a party or a saved creature to it."""
    session = Session()
    session.run(f"system {system}")
    session.do({"parties": parties.adding_party, "creatures": parties.adding_creature}[shelf](library, name), "add")
    return session


def count_steps(session, command):
    steps = 0
    while not session.run(command):
        steps += 1
    return steps


def link_and_reading(path):
    link, _, *reading = path.read_text("utf-8").splitlines()
    return link, reading


def version_and_name(path):
    return f"{path.parts[-3]}-{path.stem}"


def transcript(lines):
    return "\n".join(lines)


@pytest.fixture
def storage():
    return MemoryStorage(dict(STORAGE))


@pytest.fixture
def library(storage):
    return Library(storage, PREFIX)


@pytest.mark.parametrize("path", sorted(FIXTURES.parent.glob("v*/player-links/*.txt")), ids=version_and_name)
def test_a_player_link_shows_what_it_did(path):
    link, reading = link_and_reading(path)
    assert list(describe_view(read_player(link))) == reading


@pytest.mark.parametrize("path", sorted(FIXTURES.parent.glob("v*/live-links/*.txt")), ids=version_and_name)
def test_a_live_link_leads_where_it_did(path):
    link, reading = link_and_reading(path)
    assert list(describe_invitation(read_live(link))) == reading


def test_a_tie_in_a_player_link_of_version_1_is_still_a_tie():
    views = (read_player(link_and_reading(path)[0]) for path in FIXTURES.glob("player-links/*.txt"))
    marks = [mark for view in views for lane in view.lanes for mark in lane.marks]
    assert {("." in mark.when, mark.tied) for mark in marks} == {(True, True), (False, False)}


def test_storage_lists_its_encounters_newest_first(library):
    listed = [(entry.id, describe_entry(entry)) for entry in library.entries()]
    assert listed == [(id_, fight["listed"]) for id_, fight in EXPECTED["encounters"].items()]


@pytest.mark.parametrize("id_", EXPECTED["encounters"])
@pytest.mark.parametrize("saved_again", [False, True], ids=["as released", "saved again"])
def test_a_stored_encounter_keeps_its_answers_its_log_and_its_steps(storage, library, id_, saved_again):
    expected, session = EXPECTED["encounters"][id_], library.load(id_)
    if saved_again:
        library.save(id_, session)
        session = Library(storage, PREFIX).load(id_)

    assert log_of(session) == expected["log"]
    assert not list(differences(transcript(expected["now"]), session))
    assert count_steps(session, "redo") == expected["redo steps"]
    assert not list(differences(transcript(expected["all redone"]), session))
    assert count_steps(session, "undo") == expected["redo steps"] + expected["undo steps"]
    assert not list(differences(transcript(expected["all undone"]), session))


@pytest.mark.parametrize("id_", EXPECTED["encounters"])
def test_a_stored_encounter_plays_on_with_the_dice_that_it_held(library, id_):
    assert not list(differences(transcript(EXPECTED["encounters"][id_]["played on"]), library.load(id_)))


@pytest.mark.parametrize("shelf", ["parties", "creatures"])
def test_parties_and_creatures_keep_every_value(library, shelf):
    groups = {"parties": parties.parties, "creatures": parties.creatures}[shelf](library)
    found = {group.name: list(describe_group(group)) for group in groups}
    assert found == {name: group["members"] for name, group in EXPECTED[shelf].items()}


@pytest.mark.parametrize(
    ("shelf", "name"), [(shelf, name) for shelf in ("parties", "creatures") for name in EXPECTED[shelf]]
)
def test_a_party_or_a_creature_joins_a_new_fight(library, shelf, name):
    expected = EXPECTED[shelf][name]
    session = with_group(library, expected["system"], shelf, name)
    assert not list(differences(transcript(expected["added"]), session))


def test_settings_are_kept(library):
    assert {name: library.get_setting(name) for name in EXPECTED["settings"]} == EXPECTED["settings"]


def test_a_forecast_that_reads_as_it_did_still_links_its_rule(library):
    session = library.load("3caff3d62e83")
    golem = next(lane for lane in session.rules.scheduler.lanes(session.table()) if str(lane.owner) == "Golem")
    forecast = golem.marks[-1].why[-1]
    assert with_rule(forecast).endswith(f"end ({rule_link('F8')}).")
