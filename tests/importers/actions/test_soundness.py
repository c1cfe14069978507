"""Whatever the text, every value that is read is one that the GM could have typed."""

import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyapp.engine.state.actions import MOST_ACTIONS
from pyapp.formats.importers import Unreadable, read
from pyapp.formats.importers.actions import read_text, with_actions
from tests.importers.actions.test_fifth import JAB, WYRM
from tests.importers.actions.test_pathfinder_and_35 import PF1, PF2, TABLE

FOLDERS = [Path(__file__).parents[1] / "blocks", *map(Path, filter(None, [os.environ.get("SEGUE_SAMPLES")]))]
FRAGMENTS = [
    "0",
    "99",
    "999",
    "d",
    "d0",
    "-",
    "+",
    ",",
    "(",
    ")",
    "\n",
    ". ",
    " or ",
    " plus ",
    "\0",
    "ß",
    "İ",
    "٣",
    "x" * 120,
]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_every_sample(folder, sound):
    blocks = []
    for path in sorted(path for path in folder.rglob("*.*") if path.is_file()):
        try:
            blocks += read(path.read_bytes()).blocks
        except Unreadable:
            continue

    assert any(block.actions for block in blocks)
    for block in blocks:
        assert with_actions(sound(block)) == block
        assert read_text(block.text, block.game).actions == block.actions, block.name


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from([WYRM, PF2, TABLE, PF1]), st.data())
def test_damaged_text(sound, text, data):
    for _ in range(data.draw(st.integers(1, 12))):
        start = data.draw(st.integers(0, len(text)))
        text = text[:start] + data.draw(st.sampled_from(FRAGMENTS)) + text[start + data.draw(st.integers(0, 3)) :]

    sound(read_text(text))


@pytest.mark.parametrize(("limit", "kept"), [("", MOST_ACTIONS), (" (1/Day)", 49)])
def test_actions_past_the_limits_stay_text_and_are_pointed_out(sound, limit, kept):
    block = sound(read_text("Actions\n" + f"{JAB.replace('Jab', f'Jab{limit}')}.\n" * 70))

    assert len(block.actions) == kept
    assert [doubt.reason for doubt in block.doubts] == [
        f"It has too many actions, so {70 - kept} of them stay as text."
    ]
