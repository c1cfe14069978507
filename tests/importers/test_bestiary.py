import pytest
from attrs import evolve

from pyapp.formats.bestiaries.bestiary import Bestiary
from pyapp.formats.bestiaries.finder import Finder
from pyapp.formats.importers import srd_json
from pyapp.formats.importers.node import Node
from pyapp.tools.errors import ToolError
from pyapp.tools.srd import wheels

NAMES = ["Imp", "Mud Imp", "Shrimp King", "Impaler", "Fen Wolf", "Werenewt, Human Form", "Werenewt, Newt Form"]


@pytest.fixture
def bestiary():
    monster = {"dexterity": 14, "hit_points": 9, "armor_class": 12}
    blocks = [srd_json.read(Node(monster | {"name": name})) for name in NAMES]
    keyed = [evolve(block, bestiary_key=f"key-{number}") for number, block in enumerate(blocks)]
    return Bestiary.load(Bestiary.dump("By the fen folk", keyed))


def test_monsters_and_attribution_survive_the_build(bestiary):
    imp = bestiary.lookup("key-1")

    assert (bestiary.attribution, len(bestiary.monsters)) == ("By the fen folk", len(NAMES))
    assert (imp.name, imp.bestiary_key, imp.hp, imp.initiative) == ("Mud Imp", "key-1", 9, 2)


@pytest.mark.parametrize("wheel", [wheels.DATABASE, wheels.PAGES])
def test_a_wheel_other_than_the_pinned_one_is_refused(wheel, tmp_path):
    (tmp_path / wheel.file_name).write_bytes(wheel.path().read_bytes() + b" ")
    with pytest.raises(ToolError, match="checksum"):
        wheel.require_pinned(tmp_path / wheel.file_name)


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
        ("ÍMPÁL", ["Impaler"]),
    ],
)
def test_search_puts_the_likeliest_first(bestiary, typed, names):
    assert [monster.name for monster in Finder([bestiary]).search(typed)] == names
