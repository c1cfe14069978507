"""The quick roster, in the many ways that a GM writes a line."""

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.ui.intents.outcomes import Status
from tests.ui.tabs import Tab


def added(lines, system="classic"):
    tab = Tab(f"system {system}")
    assert tab.submit("add_lines", {"lines": lines}) is Status.DONE, tab.reply
    return tab


@pytest.mark.parametrize(
    "line",
    [
        "Goblin x6 hp 7 ac 15 +2",
        "6 Goblin hp 7 ac 15 +2",
        "6x Goblin HP 7 AC 15 Init +2",
        "6 x Goblin, 7 hp, AC 15, +2 init",
        "Goblin ×6 (hp 7, ac 15, +2)",
        "Goblin×6 hp=7 ac=15 init=+2",
        "Goblin x 6 hp7 ac15 +2",
        "Goblin 6x 7hp 15ac (+2)",
        "Goblin (x6): HP: 7; AC: 15; Initiative: +2",
        "- Goblin *6 - hp 7 - ac 15 - +2",
        "1. Goblin | x6 | hp 7 | ac 15 | +2",
        "Goblin,x6,hp 7,ac 15,+2",
        "Goblin\tx6\thp 7\tac 15\t+2",
        "Goblin qty 6 Armor Class 15 Hit Points 7 (2d6) Initiative +2.",
        "“Goblin” x6 7 hp 15 ac +2",
        "Goblin x6 hp 7 ac 15 dex 14",
        "Goblin x6 hp 7 ac 15 dex 18 +2",
    ],
)
def test_six_goblins(line):
    tab = added(line)

    assert tab.ask("roster") == ", ".join(f"Goblin {n}" for n in range(1, 7))
    assert [tab.ask(f'show "Goblin 6" {fact}') for fact in ("hp", "ac", "bonus")] == ["7", "15", "2"]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Guard 2 hp 7", "Guard 2"),
        ("Guard 2 7 hp", "Guard 2"),
        ("Hidden Horror hp 7", "Hidden Horror"),
        ("Old Man Dodge hp 7", "Old Man Dodge"),
        ("Will-o'-Wisp hp 7", "Will-o'-Wisp"),
        ("Mira's wolf, hp 7", "Mira's wolf"),
        ("Onyx 2 hp 7", "Onyx 2"),
        ('"Hunting party, x2 (hp 3)" hp 7', "Hunting party, x2 (hp 3)"),
        ("Zoë 🐉 hp 7 party hidden", "Zoë 🐉"),
    ],
)
def test_a_name_may_look_like_a_field(line, name):
    assert added(line).creature(name).max_hp == 7


def test_wounds_sides_results_and_dice():
    tab = Tab("system classic", "dice 2 1 2 5 6")
    tab.submit("add_lines", {"lines": "Mira 12 / 24 hp party init 14\n\n1d4 Rat hp 2d6 + 1 −1"})

    mira = tab.creature("Mira")
    assert (mira.current_hp, mira.max_hp, mira.side, mira.init) == (12, 24, "party", 14)
    assert [tab.ask(f'show "Rat {n}" hp') for n in (1, 2)] == ["4", "12"]
    assert tab.ask('show "Rat 2" bonus') == "-1"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("Goblin 7 15 +2", "What is “7”?"),
        ("Goblin, 7, 15", "What is “7”?"),
        ("Goblin (6)", "What is “6”?"),
        ("Goblin 2d6", "What is “2d6”?"),
        ("Goblin hp 7 15", "What is “15”?"),
        ("Goblin hp 7 hp 8", "“hp” is given twice"),
        ("Goblin hp 7 dexx 12", "Did you mean dex?"),
        ("Goblin hp", "“hp” needs a value"),
        ("Goblin hp lots", "lots"),
        ("Goblin +2 mod 3", "either the whole bonus"),
        ("Goblin x900", "from 1 to 500"),
    ],
)
def test_a_line_that_is_not_clear_is_named_and_nothing_is_added(line, told):
    tab = Tab("system classic")

    assert tab.submit("add_lines", {"lines": f"Ogre\n{line}"}) is Status.REFUSED
    assert tab.reply.startswith("Line 2: ")
    assert told in tab.reply
    assert tab.ask("roster") == "none"


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_bonus_is_the_whole_bonus_or_is_said_to_be_left_out(system):
    tab = Tab(f"system {system}")
    tab.submit("add_lines", {"lines": "Imp +3"}, preview=True)
    previewed = tab.reply
    tab.submit("add_lines", {"lines": "Imp +3"})

    if system in ("segments", "countup"):
        assert "left out" in previewed
    else:
        assert tab.ask("show Imp bonus") == "3"


def test_a_preview_adds_nothing_and_the_lines_are_one_undo():
    tab = Tab("system classic")
    lines = {"lines": "Goblin x2 hp 7\nMira ac 12 party"}
    tab.submit("add_lines", lines, preview=True)
    assert "Goblin ×2: foe, 7 hp" in tab.reply
    assert "Mira: party, AC 12" in tab.reply
    assert tab.ask("roster") == "none"

    tab.submit("add_lines", lines)
    tab.press("Undo")
    assert tab.ask("roster") == "none"
