"""What a stat block becomes in each system."""

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.tools.play import play
from pyapp.ui.intents.library import Upload
from pyapp.ui.intents.outcomes import Status
from tests.importers.test_samples import CASES, FOLDER
from tests.ui.tabs import Tab

BLOCKS = {
    "3.5": """Wisp
Small Aberration
Hit Dice: 5d8+5 (27 hp)
Initiative: +8
Speed: 30 ft.
Armor Class: 17 (+1 size, +3 Dex, +3 natural), touch 14, flat-footed 14
Base Attack/Grapple: +3/-1
Abilities: Str 10, Dex 16, Con 12, Int 14, Wis 12, Cha 10
Feats: Improved Initiative
""",
    "5e": """Wisp
Small aberration, neutral
Armor Class 17
Hit Points 27 (6d6 + 6)
Speed 30 ft.
STR DEX CON INT WIS CHA
10 (+0) 16 (+3) 12 (+1) 14 (+2) 12 (+1) 10 (+0)
Challenge 1 (200 XP)
""",
    "pf2": """Wisp Creature 5
Perception +12; darkvision
Str +0, Dex +3, Con +1, Int +2, Wis +1, Cha +0
AC 17; Fort +9, Ref +14, Will +10
HP 27
""",
    "spreadsheet": "Name,HP,AC,Init,Dex\nWisp,27,17,5,16",
}


def previewed(system, text):
    tab = Tab(f"system {system}")
    assert tab.send("pasted", {"text": text}) is Status.DONE, tab.reply
    return tab


def imported(system, text, corrections=()):
    tab = previewed(system, text)
    assert tab.submit("import_these", corrections) is Status.DONE, tab.reply
    return tab


@pytest.mark.parametrize(
    ("game", "system", "bonus"),
    [
        ("3.5", "d20", 8),
        ("5e", "5e2014", 3),
        ("5e", "5e2024", 3),
        ("pf2", "pf2", 12),
        # Perception is no part of these, so Dexterity stands in.
        ("pf2", "5e2024", 3),
        # C1 and F1: Dexterity 3, the feat 4, and 1 that the block does not explain; in fluid, half the Hit Dice too.
        ("3.5", "classic", 8),
        ("3.5", "fluid", 10),
        ("5e", "classic", 3),
        ("5e", "fluid", 6),
        ("3.5", "countup", 18),
        *(("spreadsheet", system, 5) for system in ("classic", "fluid", "d20", "5e2014", "5e2024", "pf2")),
    ],
)
def test_the_initiative_bonus(game, system, bonus):
    assert f"= +{bonus}" in previewed(system, BLOCKS[game]).text("dialog")
    assert imported(system, BLOCKS[game]).ask("show Wisp bonus") == str(bonus)


@pytest.mark.parametrize("game", BLOCKS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_hit_points_and_ac_come_as_printed(game, system):
    tab = imported(system, BLOCKS[game])

    assert (tab.ask("show Wisp hp"), tab.ask("show Wisp ac")) == ("27", "17")


@pytest.mark.parametrize("system", sorted(SYSTEMS.keys() - {"segments"}))
def test_what_is_left_blank_is_pointed_out_and_unknown(system):
    assert "Left blank: Hit points" in previewed(system, "Name,HP,AC\nWisp,,17").text("dialog")

    tab = imported(system, "Name,HP,AC\nWisp,,17")
    assert [tab.ask(f"show Wisp {fact}") for fact in ("hp", "ac", "bonus")] == ["unknown", "17", "unknown"]


def test_corrections_count():
    corrections = {"0 name": "Spark", "0 hp": 4, "0 mod": 2, "0 side": "party", "1 chosen": ()}
    tab = imported("classic", "Name,HP,AC\nWisp,,17\nRat,1,10", corrections)

    assert [tab.ask(line) for line in ("roster", "show Spark hp", "show Spark bonus")] == ["Spark", "4", "2"]
    assert tab.creature("Spark").side == "party"


def test_a_doubt_goes_once_its_field_is_filled_in():
    tab = previewed("classic", "Name,HP,AC\nWisp,,")
    assert "No hit points could be read" in tab.text("dialog")

    tab.submit("import_these", {"0 hp": 4}, preview=True)
    assert "No hit points could be read" not in tab.text("dialog")
    assert "No Armor Class could be read" in tab.text("dialog")


@pytest.mark.parametrize("field", ["hp", "max_hp", "current_hp"])
def test_any_hit_points_fill_that_blank(field):
    tab = imported("d20", "Name,HP,AC\nWisp,,17")
    assert "hp" in tab.creature("Wisp").origin.blanks

    tab.run(f"set Wisp {field}=7")
    assert "hp" not in tab.creature("Wisp").origin.blanks


def test_a_box_that_is_unticked_is_not_a_blank():
    assert imported("fluid", BLOCKS["3.5"], {"0 feats": ()}).creature("Wisp").origin.blanks == ()


def test_a_correction_may_be_dice():
    tab = previewed("classic", BLOCKS["5e"])
    tab.load_dice(6)
    assert tab.submit("import_these", {"0 hp": "2d8"}, preview=True) is Status.DONE

    tab.submit("import_these")
    assert tab.ask("show Wisp hp") == "12"


def test_a_bad_correction_is_refused_while_it_can_still_be_mended():
    tab = previewed("classic", "Name,HP\nWisp,3\nRat,1")

    assert tab.submit("import_these", {"1 hp": "lots"}) is Status.REFUSED
    assert tab.reply.startswith("Rat: ")
    tab.submit("import_these", {"1 hp": 2})
    assert tab.ask("roster") == "Wisp, Rat"


def test_a_long_export_is_narrowed_down_by_name():
    tab = previewed("classic", "Name,HP\n" + "".join(f"Beast {n}x,{n}\n" for n in range(1, 601)))
    assert tab.submit("import_these") is Status.REFUSED

    tab.submit("import_these", {"search": "599"})
    assert tab.ask("roster") == "Beast 599x"


def test_import_in_the_terminal(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my foes.csv").write_text("Name,HP,Init,Qty\nWisp,27,5,2\nRat,,1,1", "utf-8")
    (tmp_path / "fight.txt").write_text(
        """
        > system d20
        > import "my foes.csv"
        > roster
        Wisp 1, Wisp 2, Rat
        > show "Wisp 2" bonus
        5
        > show Rat hp
        unknown
        > import nowhere.csv
        refused
        > undo
        > roster
        none
        """,
        "utf-8",
    )

    assert play(["fight.txt"], check=True) == 0
    assert "my foes.csv: Rat: " in capsys.readouterr().err


OWN_SYSTEM = {"3.5": "d20", "pf1": "d20", "5e2014": "5e2014", "5e2024": "5e2024", "pf2": "pf2"}


@pytest.mark.skipif(not FOLDER, reason="SEGUE_SAMPLES names no folder")
@pytest.mark.parametrize(("path", "creatures"), CASES)
def test_a_sample_comes_into_every_system(path, creatures):
    for system in SYSTEMS:
        tab = Tab(f"system {system}")
        tab.send("uploaded", uploads=[Upload(path.name, path.read_bytes())])
        blocks = tab.state.review.blocks
        tab.load_dice(1)
        assert tab.submit("import_these") is Status.DONE, tab.reply
        assert "left out" not in tab.text("now")

        everyone = list(tab.session.encounter.creatures)
        for block, labels in zip(blocks, creatures, strict=True):
            creature = everyone[0]
            del everyone[: block.count if isinstance(block.count, int) else 1]
            own = OWN_SYSTEM.get(block.game, system) == system and system not in ("segments", "countup")
            labels = labels | labels.get("derived", {})
            for fact, key in {"hp": "hp", "ac": "ac", **({"bonus": "init"} if own else {})}.items():
                if labels.get(key) is not None:
                    name = creature.name.replace('"', '""')
                    assert tab.ask(f'show "{name}" {fact}') == str(labels[key]), (system, name, fact)
        assert everyone == []
