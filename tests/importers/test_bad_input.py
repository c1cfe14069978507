from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyapp.formats.importers import MAX_BYTES, Unreadable, read
from pyapp.formats.importers.batch import MAX_ENTRIES, MAX_TEXT

REFUSALS = {
    "empty": " \n",
    "an image": b"\x89PNG\r\n\x1a\n",
    "a PDF": b"%PDF-1.7",
    "save it as CSV": b"PK\x03\x04",
    "not UTF-8": "Name,HP\nZoë,7".encode("cp1252"),
    "Save it as UTF-8": "Name,HP\nWren,7".encode("utf-16-le"),
    "No stat block": "The door has AC 15 and is stuck. Roll initiative!",
    "broken at line 2, column 1": '{"name": "Wren",\n',
    "not a creature from": '{"colour": "green"}',
    "too long to read": '{"hp": ' + "9" * 5000 + "}",
    "more than 100 levels": "[" * 101 + "]" * 101,
    "from swade": '{"name": "Wren", "type": "npc", "system": {}, "_stats": {"systemId": "swade"}}',
    "a vehicle, not a creature": '{"name": "Punt", "type": "vehicle", "system": {}}',
    "larger than 20 MB": b" " * (MAX_BYTES + 1),
    "more than 10,000 entries": "[" + "{}," * MAX_ENTRIES + "{}]",
}
FRAGMENTS = [
    *["AC 1 ", "AC 1 HP 1 ", "\nHP 1", "Init +1 ", "Hit Dice: ", "\nCreature 1", "Str 1 ", "STR\n", "Base Statistics "],
    *["Multiattack ", "one ", "CR 1", "Small ", "Name,", "\n- ", "\n```encounter", "1d", "1", "+", "&#"],
    *[" ", "\t", "\n", "\t\n", "(", "[", "[[", "![", "<", "<a ", "{{", "_", "|", "-", ">", '"', "\\", "\u0301\u0316"],
]


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusals_name_the_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        read(REFUSALS[cause])


def test_brackets_in_strings_are_not_nesting(only):
    assert only('{"name": "\\"' + "[" * 200 + '", "hit_points": 3}').hp == 3


@pytest.mark.parametrize("fragment", FRAGMENTS)
def test_a_long_run_of_anything_leaves_the_block_before_it_intact(blocks, fragment):
    """A pattern that rescanned a run this long would take minutes."""
    paste = blocks["pf1-web"] + "\n" + fragment * (150_000 // len(fragment))
    if fragment in ("Init +1 ", "\n```encounter"):
        with pytest.raises(Unreadable):
            read(paste)
    else:
        block = read(paste).blocks[0]
        assert (block.name, block.hp) == ("Bog Lantern", 45)
        assert len(block.text) <= MAX_TEXT


@settings(deadline=None)
@given(st.data())
def test_damaged_text_is_read_or_refused(blocks, data):
    sources = [
        *sorted(blocks.values()),
        "Name,HP,Dex,Qty\nWren,9/24,+3,2\n",
        "creatures:\n- 2: [[Imp, Bob], 7]\n- Imp, 7",
    ]
    text = data.draw(st.sampled_from(sources))
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(text)))
        patch = data.draw(st.sampled_from(FRAGMENTS) | st.text(max_size=3))
        text = text[:start] + patch + text[start + data.draw(st.integers(0, 30)) :]

    with suppress(Unreadable):
        for block in read(text).blocks:
            blank = {field for field in ("max_hp", "ac", "initiative") if getattr(block, field) is None}
            assert blank <= {doubt.field for doubt in block.doubts}
