import re

import pytest

from pyapp.ui.views.statblock import stat_block
from tests.ui.tabs import parsed, text_of


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("Bite. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 7 (2d4 + 2) piercing.", ["d20+4", "2d4 + 2"]),
        ("Melee Attack Roll: +5, reach 5 ft.", ["d20+5"]),
        ("Melee bite +3 (1d6+1), claw –1 (1d4)", ["d20+3", "1d6+1", "d20–1", "1d4"]),
        ("Saving Throws Dex +6, Con -1", ["d20+6", "d20-1"]),
        ("Str 8 (-1), Dex 14 (+2), Con +0", ["d20-1", "d20+2", "d20+0"]),
        ("Breath (Recharge 5-6). It wields a +1 sword.", []),
    ],
)
def test_what_can_be_rolled(line, rolls):
    assert re.findall(r'title="Roll ([^"]+)"', stat_block("Fen Wolf", line)) == rolls


def test_a_stat_block_stays_text():
    assert "<img" not in stat_block("<img>", "Bite. <img src=x> 1d6\n<img>Actions")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("AC 13\nTraits\nKeen\nActions\nBite", ["Actions", "Bite", "Overview", "AC 13", "Traits", "Keen"]),
        ("AC 13\nBite", ["AC 13", "Bite"]),
    ],
)
def test_on_its_turn_its_actions_come_first(text, lines):
    block = parsed(stat_block("Fen Wolf", text, actions_first=True)).find(".//*[@class='stat-block']")
    assert [text_of(line) for line in block] == lines
