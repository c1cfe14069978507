import subprocess
import sys

import pytest

from pyapp.engine.state.statblock import StatBlock
from pyapp.formats.importers import Unreadable, read

IMP = StatBlock(name="Mud Imp", bestiary_key="mud-imp", hp=5, max_hp=5, ac=11, initiative=1, text="Mud Imp")


def encounter(*entries):
    return "# Night one\n\n```encounter\ncreatures:\n" + "".join(f"  - {entry}\n" for entry in entries) + "```\n"


@pytest.mark.parametrize(
    "source",
    [
        encounter("3: Mud Imp, 7, 12, -1, 25"),
        encounter('"3: Mud Imp, 7, 12, -1"'),
        encounter("3: [[Imp, Mud Imp], 7, 012, -1]"),
        encounter("3: {Creature: Imp, name: Mud Imp, HP: 7, ac: 12, modifier: -1}"),
        encounter("3: Mud Imp, 7, 12, -1").replace("  -", "\t-"),
        encounter("3: Mud Imp, 7, 12, -1").replace("\n", "\n> "),
        "base: &imp {creature: Mud Imp, hp: 7, ac: 12}\ncreatures:\n- 3: {<<: *imp, mod: -1}",
    ],
)
def test_every_way_to_write_a_creature(only, source):
    block = only(source)

    assert (block.name, block.count, block.hp, block.ac, block.initiative) == ("Mud Imp", 3, 7, 12, -1)


def test_the_bestiary_fills_what_is_not_given(only):
    block = only(encounter("1d5: [[Mud Imp, Squelch], 9, hidden, ally]"), {"Mud Imp": IMP}.get)

    assert (block.name, block.count, block.bestiary_key, block.hp, block.ac) == ("Squelch", "1d5", "mud-imp", 9, 11)
    assert (block.hidden, block.side, block.doubts) == (True, "party", ())


def test_a_bare_name_that_nobody_knows_is_blank(only):
    block = only(encounter("No"))

    assert (block.name, [doubt.field for doubt in block.doubts]) == ("No", ["max_hp", "ac", "initiative"])


def test_bad_entries_do_not_sink_the_rest():
    batch = read(encounter("Imp, Mud, 7", "Toad", "some: Imp", "3, Imp") + encounter("Newt"))

    assert [block.name for block in batch.blocks] == ["Toad", "Newt"]
    assert [problem.entry for problem in batch.problems] == ["Creature 1", "Creature 3", "Creature 4"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (encounter("[Imp"), "YAML is broken"),
        ("creatures:\n  2: Imp\n  2: Toad", "given twice"),
        (encounter("[" * 101 + "]" * 101), "nested"),
        (encounter("&a [Imp]", *["*a"] * 101), "aliases"),
    ],
)
def test_refusals_name_the_cause(source, cause):
    with pytest.raises(Unreadable, match=cause):
        read(source)


def test_aliases_are_never_expanded():
    levels = [f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 3)}]" for n in range(30)]

    assert [block.name for block in read("\n".join(["l0: &l0 x", *levels, "creatures: [*l30, Imp]"])).blocks] == ["Imp"]


def test_yaml_is_imported_only_when_needed():
    check = "import sys, pyapp.formats.importers as i; i.read('Name,HP\\nWren,1'); sys.exit('yaml' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_tabs_may_be_mixed_with_spaces():
    assert [block.name for block in read("creatures:\n\t- Imp\n  - Toad").blocks] == ["Imp", "Toad"]
