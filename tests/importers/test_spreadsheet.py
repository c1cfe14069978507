import pytest

from pyapp.formats.importers import Unreadable, read

ROSTER = "Name,HP,AC,Init,Dex,Qty\nWren,24,15,+3,16,1\nMud Imp,7,12,-1,8,4\n"


@pytest.mark.parametrize(
    "source",
    [
        ROSTER,
        ROSTER.replace(",", "\t"),
        ROSTER.replace(",", " ; "),
        f"```csv\n{ROSTER}```",
        "sep=;\n" + ROSTER.replace(",", ";"),
        "Friday game, by name,,,\n\n" + ROSTER.replace("\n", "\n,,,,,\n"),
        ROSTER.replace("Name,HP,AC,Init,Dex,Qty", "CREATURE,hit points (avg),Armour Class,Init. Mod,Dexterity,Count"),
        ROSTER.replace("24", "24.0").replace("15", "15 (leather)").replace("-1", "−1").replace(",4", ",x4"),
        ROSTER.replace("\nMud", "\n\nName,HP,AC,Init,Dex,Qty\nMud"),
        "|Name|HP|AC|Init|Dex|Qty|\n|:--|--|--|--|--|--|\n|**Wren**|24|15|+3|16|1|\n|Mud Imp|7|12|-1|8|4|",
        "Player,Character,HP,AC,Dex,Qty\nSam,Wren,24,15,16,\n,Mud Imp,7,12,8,4",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(source):
    batch = read(source)

    assert [(b.name, b.hp, b.ac, b.initiative, b.scores.dexterity, b.count, b.doubts) for b in batch.blocks] == [
        ("Wren", 24, 15, 3, 16, 1, ()),
        ("Mud Imp", 7, 12, -1, 8, 4, ()),
    ]
    assert batch.problems == ()


@pytest.mark.parametrize(
    "source", ["Name,HP\nWren,9/24", "Name,HP,Max HP\nWren,9,24", "Name,HP (current),HP\nWren,9,24"]
)
def test_current_and_maximum_hit_points(only, source):
    assert (only(source).hp, only(source).max_hp) == (9, 24)


def test_side_hidden_dice_and_notes(only):
    block = only('Name,Side,Hidden,Qty,Notes\n"Imp, Mud",Ally,yes,1d4,Bite 1d6+1')

    assert (block.name, block.side, block.hidden, block.count) == ("Imp, Mud", "party", True, "1d4")
    assert "Notes: Bite 1d6+1" in block.text


@pytest.mark.parametrize(
    ("cells", "score", "modifier"), [("+3,1", None, 3), ("3,-1", None, 3), ("3,14", 3, -4), ("3,1", None, None)]
)
def test_a_small_dexterity_is_judged_by_the_other_abilities(only, cells, score, modifier):
    block = only(f"Name,Dex,Int\nWren,{cells}")

    assert (block.scores.dexterity, block.modifiers.dexterity) == (score, modifier)
    assert ("dexterity" in {doubt.field for doubt in block.doubts}) == (modifier is None)


@pytest.mark.parametrize("cell", ["2d6+2", "1.200", "7.5", "12-Mar", "#REF!", "10-15", "(7)"])
def test_a_cell_that_is_no_whole_number_is_blank_and_quoted(only, cell):
    block = only(f"Name,AC,Init,HP\nWren,15,3,{cell}")

    assert block.max_hp is None
    assert [cell in doubt.reason for doubt in block.doubts] == [True]


def test_bad_rows_are_reported_and_the_rest_is_read():
    batch = read("Name,HP,Qty\nImp, Mud,7,1\n,7,1\nWren,24,1\nToad,3,many\nTotal,34,2\nPrinted on Friday")

    assert [block.name for block in batch.blocks] == ["Wren"]
    assert [problem.entry for problem in batch.problems] == ["Line 2", "Line 3", "Line 5", "Line 6", "Line 7"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Name,HP,Hit Points\nWren,1,2", "mean the same"),
        ('Name,HP\nWren,"24\nImp,7', "Line 2 opens a quotation mark"),
        ("Wren,24,15\nImp,7,12", "header row"),
        ("Name,HP\n", "No creatures"),
    ],
)
def test_refusals_name_the_cause(source, cause):
    with pytest.raises(Unreadable, match=cause):
        read(source)


def test_a_number_column_is_a_count_unless_it_may_number_the_rows(only):
    numbered = only("#,Name\n4,Imp")

    assert only("Name,#\nImp,4").count == 4
    assert (numbered.count, numbered.doubts[0].field) == (1, "count")
