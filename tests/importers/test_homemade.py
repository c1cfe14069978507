"""These files have the shapes that game masters' own notes have. Their creatures are invented."""

import json
from pathlib import Path

import pytest

from pyapp.formats.importers import Unreadable, read

FOLDER = Path(__file__).parent / "homemade"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
READ = [name for name, answer in EXPECTED.items() if answer != "refused"]
TOOLS = {
    "16-5etools.json": "5etools",
    "17-critterdb.json": "CritterDB",
    "18-dndbeyond.json": "D&D Beyond",
    "19-fight-club.xml": "Fight Club 5e",
    "20-pf2tools.json": "PF2 Tools",
}
SAVED_AS = {
    "UTF-8": str.encode,
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "a paste": lambda text: f"\n\n{text.rstrip()}",
}
FIFTH = "Armor Class 14\nHit Points 45 (6d10 + 12)\nSpeed 30 ft.\n"
SCORES = "STR DEX CON INT WIS CHA\n16 (+3) 14 (+2) 15 (+2) 4 (-3) 12 (+1) 6 (-2)\n"
THIRD = "Hit Dice: 6d10+12 (45 hp)\nInitiative: +2\nArmor Class: 14, touch 12, flat-footed 12\n"
FIRST = "Init +2; Senses scent\nAC 14, touch 12, flat-footed 12\nhp 45 (6d10+12)\n"
SECOND = "Perception +2\nStr +3, Dex +2, Con +2, Int -3, Wis +1, Cha -2\nAC 14; Fort +5, Ref +5, Will +1\nHP 45\n"
SHORT = "HD 6d10+12 (45 hp). AC 14 (+2 Dex, +2 hide). Str 16 Dex 14 Con 15.\n"
LAYOUTS = {
    "5e": FIFTH + SCORES,
    "3.5": THIRD,
    "pf1": FIRST,
    "pf2": SECOND,
    "short": SHORT,
    "scores first": SCORES + FIFTH,
}


def numbers(source):
    batch = read(source)
    assert batch.problems == ()
    return [(block.name, block.hp, block.ac, block.initiative) for block in batch.blocks]


def test_every_file_has_its_answer():
    assert {path.name for path in FOLDER.iterdir()} == {*READ, *TOOLS, "expected.json"}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", READ)
def test_a_file_gives_its_answer(name, saved_as):
    source = SAVED_AS[saved_as]((FOLDER / name).read_text(encoding="utf-8"))

    assert numbers(source) == [(each["name"], each["hp"], each["ac"], each["init"]) for each in EXPECTED[name]]
    for block in read(source).blocks:
        blank = {field for field in ("max_hp", "ac", "initiative") if getattr(block, field) is None}
        assert blank <= {doubt.field for doubt in block.doubts}


@pytest.mark.parametrize("name", TOOLS)
def test_another_tools_file_is_refused_by_name_with_advice(name):
    with pytest.raises(Unreadable, match=f"from {TOOLS[name]}.*(paste that|spreadsheet)"):
        read((FOLDER / name).read_bytes())


@pytest.mark.parametrize(
    ("source", "tool"),
    [
        ('{"success": true, "data": {"name": "Pell", "baseHitPoints": 14}}', "D&D Beyond"),
        ('{"name": "Fen", "creatures": [{"name": "Imp", "stats": {"numHitDie": 2}}]}', "CritterDB"),
        ('{"name": "Imp", "source": "Mine", "hp": {"average": 10}}', "5etools"),
        ('{"name": "Imp", "hitDice": 2, "dexPoints": "14"}', "Tetra-cube"),
        ("<pc version='5'><character><name>Pell</name></character></pc>", "Fight Club"),
        ('<?xml version="1.0"?>\n<root version="4" release="8|CoreRPG:4"><npc/></root>', "Fantasy Grounds"),
        ('<?xml version="1.0"?>\n<document signature="Hero Lab"></document>', "Hero Lab"),
    ],
)
def test_other_shapes_of_other_tools_files(source, tool):
    with pytest.raises(Unreadable, match=f"from {tool}"):
        read(source)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "top",
    [
        "Name: Mire Stalker",
        "12) Mire Stalker",
        "### 3. Mire Stalker",
        "> [!note] Mire Stalker",
        "# The fen\n\nIt rains all day here, and the path is lost.\n\n**Mire Stalker**",
        "# The fen\n## Mire Stalker\nwaits under the duckweed for waders",
        "# Mire Stalker\nIt has AC 30 and hp 2 in the old tales, which lie.\n## Lore\nNobody has seen one.\n## Stats",
        "# Mire Stalker\n" + "It waits and waits under the weed. " * 80 + "\n\n**Statistics**",
        "# Mire Stalker\n**Habitat:** Swamp\n**Treasure:** None",
        "# Mire Stalker\n![[stalker.png|300]]\n*Beast, unaligned*",
        "---\ntags: [monster]\ncreated: 2024-01-02\n---\n# Mire Stalker",
        "<h2>Mire Stalker</h2><p>It waits under the duckweed for waders.</p>",
        "Mire Stalker\nAlignment: Neutral\nType: Beast",
        "Mire Stalker\nStatistics",
        "# Mire Stalker\n**It attacks at once!**",
    ],
    ids=lambda top: top[:40],
)
def test_the_name_is_found_past_what_is_not_a_name(top, layout):
    assert numbers(f"{top}\n{LAYOUTS[layout]}") == [("Mire Stalker", 45, 14, 2)]


@pytest.mark.parametrize("second", LAYOUTS)
@pytest.mark.parametrize("first", LAYOUTS)
def test_any_layout_may_follow_any_other(first, second):
    other = LAYOUTS[second].replace("45", "50")

    assert numbers(f"# Stalker\n{LAYOUTS[first]}\n# Lurker\n{other}") == [("Stalker", 45, 14, 2), ("Lurker", 50, 14, 2)]


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("here is one for tonight", "here is one for tonight"),
        (
            "# Night four\nSwarm of angry tiny crabs\nMedium swarm of Tiny beasts, unaligned",
            "Swarm of angry tiny crabs",
        ),
        ("# Stalker\nBoss: Grik", "Stalker"),
    ],
)
def test_a_name_that_is_a_guess_is_pointed_out(only, top, name):
    block = only(f"{top}\n{FIFTH}{SCORES}")

    assert (block.name, [doubt.field for doubt in block.doubts]) == (name, ["name"])


@pytest.mark.parametrize(
    "table",
    [
        "| Armor Class | Hit Points | Speed |\n|---|---|---|\n| 14 (hide) | 45 (6d10 + 12) | 30 ft. |",
        "| Stat | Value |\n|---|---|\n| AC | 14 |\n| HP | 45 |\n| Speed | 30 ft. |",
        "| Name | Stalker |\n|---|---|\n| AC | 14 |\n| HP | 45 |\n| Speed | 30 ft. |",
    ],
)
def test_a_block_may_be_a_table(table):
    assert numbers(f"## Stalker\n{table}\n\n{SCORES}") == [("Stalker", 45, 14, 2)]


def test_a_block_does_not_take_a_heading_of_the_block_before_it():
    batch = read(f"# Stalker\n{FIFTH}{SCORES}### Actions\nBite. It bites one target that it can see.\n{FIFTH}")

    assert [block.name for block in batch.blocks] == ["Stalker", "Unnamed"]


def test_the_description_stays_in_the_text(only):
    assert only(f"# Stalker\nIt waits under the weed.\n{FIFTH}").text.startswith(
        "Stalker\nIt waits under the weed.\nArmor"
    )


@pytest.mark.parametrize(
    ("rest", "initiative"),
    [
        ("Saving Throws Dex 5, Wis 3", None),
        ("While hasted it has Dex 18.", None),
        ("## Variants\nStr 16, Dex 18, Con 15, Int 8, Wis 13, Cha 10", None),
        ("Abilities: Str 16, Dex 18, Con 15, Int 8, Wis 13, Cha 10", 4),
        (SCORES + "Rally. Its allies gain initiative +5.", 2),
        ("Initiative d20+5\n" + SCORES, 5),
        (SCORES + "Init +5", 5),
    ],
)
def test_prose_and_saving_throws_give_no_initiative(rest, initiative):
    assert numbers(f"Stalker\n{FIFTH}{rest}") == [("Stalker", 45, 14, initiative)]


@pytest.mark.parametrize(
    ("rest", "initiative"), [("Feats: Improved Initiative.", 6), ("Init +3.", 3), ("Initiative: always last.", None)]
)
def test_a_short_block_rolls_dexterity_unless_it_says_otherwise(rest, initiative):
    assert numbers(f"Stalker\n{SHORT}{rest}") == [("Stalker", 45, 14, initiative)]


@pytest.mark.parametrize("top", ["Neve\nRogue 3", "Neve\nHuman Rogue 3\nCG Medium Humanoid", "Neve Level 3"])
def test_a_pathfinder_2_character_has_its_level(only, top):
    block = only(f"{top}\n{SECOND}")

    assert (block.name, block.game, block.level, block.constitution_save) == ("Neve", "pf2", 3, 5)
