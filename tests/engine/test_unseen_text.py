"""Text that cannot be seen, or that turns the text around it."""

import pytest
from attrs import evolve

from pyapp.engine.rules.roster import LEAVES
from pyapp.formats import importers
from pyapp.formats.saves import snapshot
from tests.library.fights import played

LINES = ["add {}", "title {}", "effect Ash {}", "counter Ash {} 1", "set Ash name={}", "set Ash note={}", "event {} 3"]


@pytest.mark.parametrize("line", LINES)
def test_overrides_and_fillers_are_dropped(line):
    plain, marked = (played("add Ash", line.format(text)) for text in ("Orc", "\u202eO\u200brc\u2067"))
    assert marked.encounter == plain.encounter


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize("text", ["\u200b", "\u3164", "\u200d\ufe0f", "\u2800", "\u202e"])
def test_text_that_cannot_be_seen_is_refused(line, text):
    assert played("add Ash").run(line.format(text)).endswith("has no character that can be seen.")


@pytest.mark.parametrize("name", ["🧙\u200d♀\ufe0f", "می\u200cرا", "מירה"])
def test_joiners_and_other_scripts_stay(name):
    assert played(f"add {name}").run("roster") == name


def test_an_import_keeps_none_of_them():
    first, second = importers.read("Name,HP,Notes\n\u202eOrc,5,a\u202eb\n\u200d,5,").blocks
    assert (first.name, first.note, second.name) == ("Orc", "ab", "Unnamed")


@pytest.mark.parametrize("text", ["\u202eOrc", "\u200b"])
def test_a_save_that_holds_them_opens_whole(text):
    encounter = played("add Ash").encounter
    encounter = evolve(encounter, title=text, creatures=(evolve(encounter.creatures[0], name=text, note=text),))
    assert snapshot.read(snapshot.write(encounter)) == encounter


def test_an_old_name_does_not_turn_the_log():
    assert LEAVES("\u202eOrc").text == "Orc leaves."
