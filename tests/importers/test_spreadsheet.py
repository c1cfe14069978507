import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyapp.engine.state.statblock import Abilities
from pyapp.engine.text import can_be_seen, without_unseen
from pyapp.formats.importers import Unreadable, read

ROSTER = "Name,HP,AC,Init,Dex,Qty\nWren,24,15,+3,16,1\nMud Imp,7,12,-1,8,4\n"


@pytest.mark.parametrize(
    "source",
    [
        ROSTER,
        ROSTER.replace(",", "\t"),
        ROSTER.removeprefix("Name"),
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


def test_hit_points_may_be_far_below_zero(only):
    assert only("Name,Current HP,Max HP\nWren,-1200,24").hp == -1200


def test_side_hidden_dice_and_notes(only):
    block = only('Name,Side,Hidden,Qty,Notes\n"Imp, Mud",Ally,yes,1d4,Bite 1d6+1')

    assert (block.name, block.side, block.hidden, block.count) == ("Imp, Mud", "party", True, "1d4")
    assert (block.note, "Bite" in block.text) == ("Bite 1d6+1", False)


def test_each_column_of_notes_is_private_and_other_columns_are_text(only):
    block = only("Name,GM Notes,Speed,Comments\nImp,A spy,30 ft.,Owes Wren")

    assert (block.note, block.text) == ("A spy\nOwes Wren", "Imp\nSpeed: 30 ft.")


@pytest.mark.parametrize(
    ("cell", "hidden", "doubted"),
    [
        *[(cell, True, False) for cell in ("yes", "TRUE", "x", "1", "Hidden")],
        *[(cell, False, False) for cell in ("no", "FALSE", "", "-", "0")],
        *[(cell, False, True) for cell in ("maybe", "?", "nein", "until round 2")],
    ],
)
def test_hidden_is_yes_or_no_or_pointed_out(only, cell, hidden, doubted):
    block = only(f"Name,HP,Hidden\nImp,7,{cell}")

    assert (block.hidden, "hidden" in {doubt.field for doubt in block.doubts}) == (hidden, doubted)


@pytest.mark.parametrize(
    ("source", "game", "initiative"),
    [
        ("Name,Perception,Dex\nImp,+9,+3", "pf2", 9),
        ("Name,Perc.,Init\nImp,9,", "pf2", 9),
        ("Name,Perception,Init\nImp,9,2", None, 2),
        ("Name,Passive Perception,Dex\nImp,19,16", None, 3),
        ("Name,Perception (passive),Dex\nImp,19,16", None, 3),
        ('Name,Dex,Feats\nImp,16,"Dodge, Improved Initiative"', None, 7),
    ],
)
def test_where_initiative_comes_from(only, source, game, initiative):
    assert (only(source).game, only(source).initiative) == (game, initiative)


def test_perception_alone_does_not_settle_other_games_initiative(only):
    assert "dexterity" in {doubt.field for doubt in only("Name,Perception\nImp,9").doubts}


def test_a_column_headed_score_holds_scores(only):
    assert only("Name,Dex score,Int score\nOoze,4,1").scores == Abilities(dexterity=4, intelligence=1)


@pytest.mark.parametrize(
    ("heading", "side"), [("Players", "party"), ("PC", "party"), ("Enemies", None), ("Names", None)]
)
def test_a_list_of_players_is_the_party(only, heading, side):
    assert only(f"{heading},Health\nWren,7").side == side


def test_a_header_may_stand_far_down(only):
    assert only("The room is empty.\n" * 999 + "Name\tHP\nWren\t7").hp == 7


FIELDS = {"weapon_delay": "Weapon delay", "recovery": "Usual recovery", "mod": "Initiative modifier", "ac": "AC"}


@pytest.mark.parametrize(
    "headings", ["Weapon delay,Usual recovery", "WEAPON_DELAY,recovery", "weapon delay,usual_recovery"]
)
def test_the_callers_fields_are_passed_on_as_typed(headings):
    wren, imp = read(f'Name,AC,{headings}\nWren,15,none,"1d6, +2"\nImp,12,,-', fields=FIELDS).blocks

    assert wren.fields == (("weapon_delay", "none"), ("recovery", "1d6, +2"))
    assert (wren.ac, wren.text, imp.fields) == (15, "Wren\nAC 15", (("recovery", "-"),))


@pytest.mark.parametrize(
    ("source", "fields"),
    [
        ("Name,Initiative modifier\nWren,5", ()),
        ("Name,Init,mod\nWren,5,2", (("mod", "2"),)),
        ("Name,Init,Initiative modifier\nWren,5,2", (("mod", "2"),)),
        ("Name,Initiative modifier,Init\nWren,2,5", (("mod", "2"),)),
    ],
)
def test_the_whole_bonus_and_the_callers_modifier_may_stand_side_by_side(source, fields):
    (block,) = read(source, fields=FIELDS).blocks

    assert (block.initiative, block.fields) == (5, fields)


def exported(*rows):
    """Write a sheet as the roster exporter does, with an apostrophe before anything that could be a formula."""
    sheet = io.StringIO()
    guarded = [[re.sub(r"^(?='*[-=+@])", "'", cell) for cell in row] for row in rows]
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows([["Name", "Side", "Hidden", "Group", "Note"], *guarded])
    return f"\ufeff{sheet.getvalue()}".encode()


NAMES = [
    "# 1 Fan",
    "// Slash",
    "=x",
    "+x",
    "-x",
    "@x",
    "'=x",
    "''-x",
    "'Tis",
    "Imp, Mud",
    '"Red" Jack',
    "Imp 2",
    "Imp x3",
]
NAMES += ["*Star*", "[[Imp]]", "Total", "Monster", "Name", "None", "?", "---", "a;b|c", "1. Imp", "<b>Imp</b>", "7"]
NOTES = [
    "HP",
    "none",
    "=1+1",
    "a\n\n# b\nName,HP\n- c",
    "```encounter\ncreatures:\n- Imp\n```",
    "segue-roll20:x",
    '*"a"*',
]


@pytest.mark.parametrize("note", NOTES)
def test_an_exported_roster_comes_back_exactly(note):
    batch = read(exported(*([name, "foe", "no", name, note] for name in NAMES)), fields={"group": "Group"})

    assert [(block.name, block.fields, block.note) for block in batch.blocks] == [
        (name, (("group", name),), note) for name in NAMES
    ]


@given(
    st.text(
        st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff") | st.sampled_from("'=-#*\", "),
        max_size=12,
    )
)
def test_any_name_comes_back_exactly(typed):
    name = " ".join(without_unseen(typed).split()) if can_be_seen(typed) else "Imp"

    assert [block.name for block in read(exported([name, "foe", "no", "", ""])).blocks] == [name]


def test_a_comment_is_not_a_creature(only):
    assert only("Name,HP,AC\n# tonight, perhaps\n// later,,\nWren,7,12").name == "Wren"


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
        ("Name,Wren,Odo\nHP,24,31\nAC,15,12", "Transpose"),
        ("AC\tHP\tSpeed\n15\t24\t30\n12\t7\t30", "header row"),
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
