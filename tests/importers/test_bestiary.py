import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from pyapp.formats.bestiaries.bestiary import Bestiary
from pyapp.tools import bestiary as tool
from pyapp.tools.errors import ToolError

NAMES = ["Imp", "Mud Imp", "Shrimp King", "Impaler", "Fen Wolf", "Werenewt, Human Form", "Werenewt, Newt Form"]


@pytest.fixture
def cache(tmp_path):
    """A cache folder that holds a wheel of invented monsters."""
    monster = {"dexterity": 14, "hit_points": 9, "armor_class": 12, "legendary_actions": [{"name": "Lurch"}]}
    with closing(sqlite3.connect(":memory:")) as database, ZipFile(tmp_path / tool.WHEEL, "w") as wheel:
        database.execute("CREATE TABLE metadata AS SELECT 'attribution' AS key, 'By the fen folk' AS value")
        database.execute('CREATE TABLE monsters ("index", data)')
        rows = [(f"key-{number}", json.dumps(monster | {"name": name})) for number, name in enumerate(NAMES)]
        database.executemany("INSERT INTO monsters VALUES (?, ?)", rows)
        database.commit()
        wheel.writestr(tool.DATABASE, database.serialize())
    return tmp_path


@pytest.fixture
def bestiary(cache):
    return Bestiary.load(tool.extract(cache / tool.WHEEL))


def test_monsters_and_attribution_survive_the_build(bestiary):
    imp = bestiary.lookup("key-1")

    assert (bestiary.attribution, len(bestiary.monsters)) == ("By the fen folk", len(NAMES))
    assert (imp.name, imp.bestiary_key, imp.hp, imp.initiative, imp.legendary_actions) == ("Mud Imp", "key-1", 9, 2, 3)


def test_a_wheel_other_than_the_pinned_one_is_refused(cache):
    with pytest.raises(ToolError, match="checksum"):
        tool.require_pinned(cache / tool.WHEEL)


def test_lookup_by_name(bestiary):
    assert bestiary.lookup("imp, MUD").name == "Mud Imp"
    assert bestiary.lookup("Werenewt").name == "Werenewt, Human Form"
    assert bestiary.lookup("Mud") is None


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("imp", ["Imp", "Impaler", "Mud Imp", "Shrimp King"]),
        ("im mu", ["Mud Imp"]),
        ("wolves", ["Fen Wolf"]),
        (" ", []),
    ],
)
def test_search_puts_the_likeliest_first(bestiary, typed, names):
    assert [monster.name for monster in bestiary.search(typed)] == names
