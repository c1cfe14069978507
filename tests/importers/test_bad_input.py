from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyapp.formats.importers import MAX_BYTES, Unreadable, json_files, read
from pyapp.formats.importers import text as text_reader
from pyapp.formats.importers.batch import MAX_ENTRIES, MAX_TEXT
from pyapp.formats.importers.spreadsheet import tables
from tests.importers.test_homemade import FOLDER
from tests.importers.test_notes import FIFTH, FIRST, SECOND, fenced

REFUSALS = {
    "empty": " \n",
    "an image": b"\x89PNG\r\n\x1a\n",
    "a PDF": b"%PDF-1.7",
    "save it as CSV": b"PK\x03\x04",
    "rich text": rb"{\rtf1 Goblin}",
    "not text that Segue can read": b"Name\x81\x8d\xff",
    "Save it as UTF-8": "Name,HP\nWren,7".encode("utf-16-le"),
    "No stat block": "The door has AC 15 and is stuck. Roll initiative!",
    "broken at line 2, column 1": '{"name": "Wren",\n',
    "not a creature from": '{"colour": "green"}',
    "too long to read": '{"hp": ' + "9" * 5000 + "}",
    "more than 100 levels": "[" * 101 + "]" * 101,
    "from swade": '{"name": "Wren", "type": "npc", "system": {}, "_stats": {"systemId": "swade"}}',
    "“vehicle”, not a creature": '{"name": "Punt", "type": "vehicle", "system": {}}',
    "larger than 20 MB": b" " * (MAX_BYTES + 1),
    "more than 10,000 entries": "[" + "{}," * MAX_ENTRIES + "{}]",
}
FRAGMENTS = [
    *["AC 1 ", "AC 1 HP 1 ", "\nHP 1", "Init +1 ", "Hit Dice: ", "\nCreature 1", "Str 1 ", "STR\n", "Base Statistics "],
    *["Multiattack ", "one ", "CR 1", "Small ", "Name,", "\n- ", "\n```encounter", "1d", "1", "+", "&#"],
    *[" ", "\t", "\n", "\t\n", "(", "[", "[[", "![", "<", "<a ", "{{", "_", "|", "-", ">", '"', "\\", "\u0301\u0316"],
    *[
        "\n```statblock",
        "`encounter:",
        "\nPerception +1",
        "HD 1d8 ",
        "\n# a",
        "[[a/",
        "[a](",
        "\n---",
        "|-\n",
        "**",
        "<h1>",
    ],
]


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusals_name_the_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        read(REFUSALS[cause])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Señor Muñoz", "D’Arcy – “Red”", "Kobold™", "½ orc", "Þórr", "Ÿ×Ø…"])
def test_a_name_survives_each_encoding_that_excel_writes(only, name, encoding):
    assert only(f"Name\tHP\r\n{name}\t7\r\n".encode(encoding)).name == name


def counting(monkeypatch, module, name):
    calls, original = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(1) or original(*args))
    return calls


@pytest.mark.parametrize("head", ["Name,HP\n", "|Name|HP|\n|-|-|\n"])
def test_a_huge_roster_is_refused_before_any_creature_is_read(monkeypatch, head):
    cut, creatures = counting(monkeypatch, tables, "Row"), counting(monkeypatch, tables, "creature")
    row = "Wren,24\n" if "," in head else "|Wren|2|\n"
    read(head + row)
    assert len(creatures) == 1

    with pytest.raises(Unreadable, match="10,000 entries"):
        read(head + row * ((MAX_BYTES - 100) // len(row)))
    assert len(creatures) == 1
    assert len(cut) < MAX_ENTRIES + 10


def test_a_huge_list_in_json_is_refused_before_any_creature_is_read(monkeypatch):
    creatures = []
    monkeypatch.setattr(json_files, "_FORMATS", [("Any", bool, creatures.append)])

    with pytest.raises(Unreadable, match="10,000 entries"):
        read('{"name": "Wren"}\n' * (MAX_ENTRIES + 1))
    assert creatures == []


def test_huge_text_is_refused_before_its_markup_is_removed(monkeypatch, blocks, only):
    longest = blocks["5e-2014-web"].ljust(2_000_000)
    cleaned = counting(monkeypatch, text_reader, "plain_text")
    assert only(longest).hp == 45

    with pytest.raises(Unreadable, match="2,000,000 characters"):
        read(longest + " ")
    assert len(cleaned) == 1


def test_a_sheet_has_200000_lines_and_any_number_of_empty_rows_at_its_end(only):
    def sheet(lines):
        return "Name,HP\n" + ",\n" * (lines - 2) + "Wren,7\n" + ",\n" * 2**20

    assert only(sheet(200_000)).hp == 7
    with pytest.raises(Unreadable, match="200,000 lines"):
        read(sheet(200_001))


def test_brackets_in_strings_are_not_nesting(only):
    assert only('{"name": "\\"' + "[" * 200 + '", "hit_points": 3}').hp == 3


@pytest.mark.parametrize("fragment", FRAGMENTS)
def test_a_long_run_of_anything_leaves_the_block_before_it_intact(blocks, fragment):
    """A pattern that rescanned a run this long would take minutes."""
    paste = blocks["pf1-web"] + "\n" + fragment * (150_000 // len(fragment))
    if fragment == "Init +1 ":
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
        *(path.read_text(encoding="utf-8") for path in sorted(FOLDER.iterdir())),
        *map(fenced, (FIFTH, FIRST, SECOND)),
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
