"""What any released version wrote must open for ever, and play on as it did."""

import pytest

from pyapp.formats import links
from pyapp.formats.saves import snapshot
from pyapp.library import Library, parties
from pyapp.library.storage import MemoryStorage
from pyapp.session.playback import differences
from tests.library import versions

LINKS = sorted(versions.FIXTURES.glob("v*/*.link"))


def test_saved_names_and_defaults_are_those_of_the_format_version():
    written = set((versions.CURRENT / "schema.txt").read_text("utf-8").splitlines())
    assert not written ^ set(versions.schema()), "This needs a new format version. See docs/formats.md."


def test_every_version_has_fixtures_and_every_earlier_one_a_migration():
    assert {path.parent.name for path in LINKS} == {f"v{number + 1}" for number in range(snapshot.VERSION)}
    assert set(snapshot.MIGRATIONS) == set(range(1, snapshot.VERSION))


@pytest.mark.parametrize("path", LINKS, ids=lambda path: f"{path.parent.name}-{path.stem}")
@pytest.mark.parametrize("way", ["link", "file", "storage"])
def test_fixture_plays_on_with_its_written_answers(path, way):
    library = Library(MemoryStorage(), "")
    if way == "link":
        session = library.load(library.adopt(links.read_gm(path.read_text("utf-8"))))
    elif way == "file":
        session = library.read_file(path.with_suffix(".json").read_bytes())
    else:
        library.restore(path.with_name("backup.json").read_bytes())
        session = library.load(path.stem)
    assert not "\n".join(differences(path.with_suffix(".txt").read_text("utf-8"), session))
    while len(session.history.steps) > 1:
        assert session.run("undo") == ""


@pytest.mark.parametrize("path", sorted(versions.FIXTURES.glob("v*/backup.json")), ids=lambda path: path.parent.name)
def test_fixture_of_a_party_can_be_read(path):
    library = Library(MemoryStorage(), "")
    library.restore(path.read_bytes())
    [party] = parties.parties(library)
    assert [(each.name, each.current_hp, each.fields["dex"]) for each in party.members] == [("Wren", 21, ("18",))]
