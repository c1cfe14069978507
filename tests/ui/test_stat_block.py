import re

import pytest

from pyapp.formats.importers import read
from pyapp.ui.views.statblock import stat_block
from tests.transcripts import ROOT
from tests.ui.tabs import Tab, parsed, text_of


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("Bite. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 7 (2d4 + 2) piercing.", ["d20+4", "2d4 + 2"]),
        ("Melee Attack Roll: +5, reach 5 ft.", ["d20+5"]),
        ("Melee bite +3 (1d6+1), claw –1 (1d4)", ["d20+3", "1d6+1", "d20–1", "1d4"]),
        ("Saving Throws Dex +6, Con -1", ["d20+6", "d20-1"]),
        ("Melee +1 flail +8/+3 (1d6+1/19–20)", ["d20+8", "d20+3", "1d6+1"]),
        ("Melee Glaive +15 (deadly d8), Damage 1d8+7 slashing", ["d20+15", "1d8+7"]),
        ("AC 14 (+3 Dex); Fort +4, Ref +9", ["d20+4", "d20+9"]),
        ("Breath (Recharge 5-6). It wields a +1 sword.", []),
    ],
)
def test_what_can_be_rolled(line, rolls):
    assert re.findall(r'title="Roll ([^"]+)"', stat_block("Fen Wolf", line)) == rolls


def test_the_block_of_an_elite_creature_says_that_its_numbers_are_as_printed():
    tab = Tab("system pf2", "add Wolf level=1 hp=20", "start")
    tab.send("save_block", {"text": "Melee jaws +9, Damage 1d6+2 piercing"}, who=tab.creature("Wolf").id)
    assert "as printed" not in tab.text("block")
    tab.run("set Wolf adjust=elite")
    assert "Elite: its actions and saves get +2" in tab.text("block")
    assert "Each roll counts it as elite." in tab.text("now")


def test_a_stat_block_stays_text():
    assert "<img" not in stat_block("<img>", "Bite. <img src=x> 1d6\n<img>Actions")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("AC 13\nTraits\nKeen\nActions\nBite", ["Traits", "Keen", "Actions", "Bite", "Overview", "AC 13"]),
        ("AC 13\nOffense\nBite", ["Offense", "Bite", "Overview", "AC 13"]),
        ("AC 13\nBite", ["AC 13", "Bite"]),
    ],
)
def test_on_its_turn_its_traits_and_actions_come_first(text, lines):
    block = parsed(stat_block("Fen Wolf", text, in_its_turn=True)).find(".//*[@class='stat-block']")
    assert [text_of(line) for line in block] == lines


BLOCKS = sorted((ROOT / "tests/importers/blocks").iterdir())


@pytest.mark.parametrize("path", BLOCKS, ids=lambda path: path.name)
def test_six_abilities_make_a_table_however_they_were_printed(path):
    block = read(path.read_bytes()).blocks[0]
    heads, values, *_ = parsed(stat_block(block.name, block.text)).findall(".//table//tr")
    assert [text_of(head) for head in heads] == ["Str", "Dex", "Con", "Int", "Wis", "Cha"]
    assert [int(text_of(die).replace("−", "-")) for die in values.iter("button")] == [1, 3, 2, -1, 0, -2]


@pytest.mark.parametrize(
    ("text", "bold"),
    [
        ("Armor Class 14 (natural\narmor)", ["Armor Class"]),
        ("Hit Dice:\t7d8+14 (45 hp)", ["Hit Dice"]),
        ("AC 20; Fort +10, Ref +8", ["AC", "Fort", "Ref"]),
        ("Fire Breath (Recharge 5–6). It breathes.", ["Fire Breath (Recharge 5–6)."]),
        ("Rend (Ex) If both claws hit, it rends.", ["Rend (Ex)"]),
        ("Wild Empathy The wolf is calm.", ["Wild Empathy"]),
        ("Trample [two-actions] It runs.", ["Trample"]),
        ("1st level (4 slots): shield", ["1st level (4 slots):"]),
        ("It can take 3 actions. Each is its own.", []),
    ],
)
def test_labels_and_the_names_of_actions_run_in(text, bold):
    (paragraph,) = parsed(stat_block("Fen Wolf", text)).findall(".//p")
    assert [text_of(each) for each in paragraph.iter("b")] == bold
