"""A Markdown note may hold Obsidian's stat blocks, encounters and tables, in any mixture."""

import pytest

from pyapp.engine.state.statblock import Abilities, StatBlock
from pyapp.formats.importers import Unreadable, read

BESTIARY = {
    "Imp": StatBlock(name="Imp", game="5e2014", bestiary_key="imp", hp=5, max_hp=5, ac=11, initiative=1, text="Sting.")
}.get
IMP = "name: Imp\nac: 13\nhp: 9\nstats: [6, 16, 12, 8, 13, 9]\n"
WRITTEN = "## Imp\nArmor Class 13\nHit Points 9 (2d6 + 2)\nSpeed 30 ft.\nStr 6 Dex 16 Con 12 Int 8 Wis 13 Cha 9\n"
FIFTH = """
"name": "Bog Lantern"
"size": "Medium"
"type": "aberration"
image: ![[lantern.png]]
"ac": !!int "14"
"hp": !!int "45"
"hit_dice": "7d8 + 14"
"stats": [!!int "12", !!int "17", !!int "14", !!int "8", !!int "11", !!int "6"]
"saves":
  - "constitution": !!int "4"
senses: [[senses#Darkvision|darkvision]] 60 ft.
actions:
  - name: Multiattack
    desc: The lantern makes three [tendril](rules/tendril.md) attacks.
  - name: Tendril
    desc: "*Melee Weapon Attack:* +5 to hit."
legendary_description: It can take 2 legendary actions.
legendary_actions:
  - name: Drift
    desc: It moves.
"""
FIRST = """
layout: Basic Pathfinder 1e Layout
name: Bog Lantern
INI: +8
perception: +2
AC: 14, touch 14, flat-footed 10 (dex +3, dodge +1)
HP: 45
HD: 7d8+14
saves: Fort +4, Ref +5, Will +5
melee: 2 tendrils +8 (1d6+1), bite +3 (1d4)
pf1e_stats: [12, 17, 14, None, 11, 6]
BAB: 5
feats: Dodge, Improved Initiative
"""
SECOND = """
layout: Basic Pathfinder 2e Layout
name: "Bog Lantern"
level: "Creature 2"
trait_01: [[aberration]]
perception:
  - name: "Perception"
    desc: "Perception +9; __darkvision__"
abilityMods: ["+1", 3, 2, -1, 0, -2]
armorclass:
  - name: AC
    desc: "14; __Fort__: +4 (1d20+4); __Ref__: +9"
health:
  - name: ""
  - name: HP
    desc: "45; __Immunities__ fire"
"""


def fenced(yaml, kind="statblock"):
    return f"```{kind}\n{yaml.strip()}\n```\n\n"


def numbers(source):
    batch = read(source, BESTIARY)
    assert batch.problems == ()
    return [(block.name, block.count, block.hp, block.ac, block.initiative) for block in batch.blocks]


@pytest.mark.parametrize(
    "source",
    [
        IMP,
        fenced(IMP),
        "> [!info]\n> " + fenced(IMP.replace("hp", "\nhp")).replace("\n", "\n> "),
        fenced(IMP.replace("name", "Name").replace("ac: 13", "AC: 13 (natural armor)").replace("9\n", "9 (2d6+2)\n")),
        fenced(IMP.replace("[6, 16, 12, 8, 13, 9]", "{str: 6, dex: 16, con: 12, int: 8, wis: 13, cha: 9}")),
        fenced(IMP.replace("16", "10") + "modifier: 3"),
        "# Imp\n" + fenced(IMP.replace("name: Imp", "")),
        "---\nstatblock: inline\nname: Imp\nhp: 9\nac: 13\n---\n" + fenced(IMP),
        f"---\nstatblock: true\n{IMP}---\n" + fenced("creature: Imp\ncolumns: 2"),
        f"---\nstatblock: true\n{IMP}---\n{WRITTEN}",
        f"---\nhp: 9\nac: 13\n---\n{WRITTEN}",
        "---\nhp: 9\nac: 13\nmodifier: 3\n---\n# Imp\nA player's character.",
        fenced(IMP) + fenced("creatures:\n  - 1: Imp", "encounter-table"),
    ],
)
def test_every_way_to_write_one_stat_block(source):
    assert numbers(source) == [("Imp", 1, 9, 13, 3)]


def test_the_5e_layout(only):
    block = only(fenced(FIFTH))

    assert (block.game, block.hp, block.ac, block.initiative, block.level) == ("5e2014", 45, 14, 3, 7)
    assert (block.constitution_save, block.attacks, block.legendary_actions, block.doubts) == (4, 3, 2, ())
    assert "Senses darkvision 60 ft." in block.text
    assert "Actions\nMultiattack. The lantern makes three tendril attacks.\nTendril. Melee Weapon" in block.text


def test_the_pathfinder_1_layout(only):
    block = only(fenced(FIRST))

    assert (block.game, block.hp, block.ac, block.initiative, block.level) == ("pf1", 45, 14, 8, 7)
    assert (block.bab, block.attacks, block.flat_footed_ac, block.dodge, block.constitution_save) == (5, 3, 10, 1, 4)
    assert (block.scores, block.improved_initiative, block.doubts) == (Abilities(12, 17, 14, None, 11, 6), True, ())


@pytest.mark.parametrize("keys", ["", "ac: 14\nhp: 45\nmodifier: 9"])
def test_the_pathfinder_2_layout(only, keys):
    block = only(fenced(SECOND + keys))

    assert (block.game, block.hp, block.ac, block.initiative, block.level) == ("pf2", 45, 14, 9, 2)
    assert (block.modifiers, block.constitution_save, block.doubts) == (Abilities(1, 3, 2, -1, 0, -2), 4, ())


@pytest.mark.parametrize(
    ("printed", "changed", "blank"),
    [
        ("hp: 9", "hp: 2d6 + 2", "max_hp"),
        ("hp: 9", "hp: 9-15", "max_hp"),
        ("ac: 13", "ac: 11 + the spell's level", "ac"),
        ("6, 16,", "16,", "initiative"),
        ("[6, 16, 12, 8, 13, 9]", "[0, 3, 1, 0, 1, 0]", "initiative"),
        ("stats", "fage_stats", "initiative"),
        ("ac: 13", "ac: 13\nmodifier: fast", "initiative"),
        ("ac: 13", "ac: 13\nactions:\n- name: Sting\n  desc: 'Melee Attack Roll: +5'", "initiative"),
    ],
)
def test_an_unsettled_value_is_blank_and_pointed_out(only, printed, changed, blank):
    block = only(fenced(IMP.replace(printed, changed)))

    assert getattr(block, blank) is None
    assert blank in {doubt.field for doubt in block.doubts}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (fenced("monster: Imp"), [("Imp", 1, 5, 11, 1)]),
        (fenced("monster: Imp\nname: Nib\nhp: 20"), [("Nib", 1, 20, 11, 1)]),
        (fenced("extends: Imp\nname: Nib\nstats: [6, 18, 12, 8, 13, 9]"), [("Nib", 1, 5, 11, 4)]),
        (fenced(IMP) + fenced("extends: Imp\nname: Nib\nhp: 20"), [("Imp", 1, 9, 13, 3), ("Nib", 1, 20, 13, 3)]),
        (fenced("monster: Toad\nhp: 2"), [("Toad", 1, 2, None, None)]),
        (fenced("monster: Imp\nlayout: Basic Pathfinder 2e Layout"), [("Imp", 1, None, None, None)]),
    ],
)
def test_a_block_may_build_on_another_monster(source, expected):
    assert numbers(source) == expected


@pytest.mark.parametrize("definition", [fenced(IMP), WRITTEN])
@pytest.mark.parametrize(
    "listing",
    [
        fenced("creatures:\n  - 3: imp", "encounter"),
        fenced("creatures:\n  - 3: [[Monsters/Imp|Imp]]", "encounter"),
        "They attack: `encounter: 3: Imp`\n\n",
        "| Monster | Qty |\n|---|---|\n| [[Imp]] | 3 |\n\n",
    ],
)
def test_a_list_takes_the_notes_own_stat_block_before_the_bestiarys(listing, definition):
    assert [(name.title(), *rest) for name, *rest in numbers(listing + definition)] == [("Imp", 3, 9, 13, 3)]


def test_a_stat_block_that_no_list_names_is_still_read():
    assert numbers("`encounter: 2: Toad, 4, 10, 0`\n" + fenced(IMP)) == [("Toad", 2, 4, 10, 0), ("Imp", 1, 9, 13, 3)]


def test_two_stat_blocks_of_one_name_are_both_kept():
    assert [
        hp for _, _, hp, *_ in numbers("`encounter: Imp`\n" + fenced(IMP) + fenced(IMP.replace("p: 9", "p: 30")))
    ] == [9, 30]


def test_the_bestiary_does_not_stand_in_for_a_broken_stat_block():
    batch = read("`encounter: 2: Imp`\n" + fenced(IMP + "speed: [30"), BESTIARY)

    assert [(block.name, block.hp) for block in batch.blocks] == [("Imp", None)]
    assert [(problem.entry, "YAML is broken" in problem.reason) for problem in batch.problems] == [("Imp", True)]


def test_a_block_with_no_numbers_is_refused():
    with pytest.raises(Unreadable, match="Imp: It has no ac, hp or stats"):
        read(fenced("name: Imp\nsize: Tiny"))


@pytest.mark.parametrize("space", [" ", "\u00a0", ""])
def test_an_inline_encounter_lists_several_creatures(space):
    assert numbers("`encounter: 2: Toad, 4, 10, -1, hidden, 1d4: Imp, Imp, 8`".replace(" ", space)) == [
        ("Toad", 2, 4, 10, -1),
        ("Imp", "1d4", 5, 11, 1),
        ("Imp", 1, 8, 11, 1),
    ]


@pytest.mark.parametrize(
    "name",
    ["[[Rat]]", "[[Vermin/Rat]]", "[[Vermin#Rat]]", "[[Vermin|Rat]]", "[Rat](vermin.md#rat)", "_Rat_", "**Rat**"],
)
def test_a_cell_shows_the_words_of_its_link(name):
    assert numbers(f"Creature | HP\n--- | ---\n{name} | 5") == [("Rat", 1, 5, None, None)]


def test_a_notes_other_tables_and_prose_are_not_creatures():
    treasure = "| Name | Qty |\n|---|---|\n| Ruby | 2 |\n\n"
    roster = '> | Name | HP | AC |\n> |:--|--:|--:|\n> | "Red" Jack | 5 | 12 |\n\nThen, at dawn, they flee.\n\n'

    assert numbers(treasure + roster + treasure) == [('"Red" Jack', 1, 5, 12, None)]
    assert numbers(treasure + WRITTEN) == [("Imp", 1, 9, 13, 3)]
    assert numbers(treasure) == [("Ruby", 2, None, None, None)]
