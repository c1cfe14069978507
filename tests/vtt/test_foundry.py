import json
import shutil
from pathlib import Path

import pytest

from pyapp.formats import importers
from tests.players.fights import fight, play
from tests.vtt.tables import TANGLES, export, fight_of

HERE = Path(__file__).parent
MACRO = HERE.parent.parent / "static/vtt/foundry-macro.js"
COPY = {"press": "copy"}

HIT_POINTS = {"value": 9, "max": 30, "temp": 2}
D20 = {
    "abilities": {"dex": {"total": 16}, "int": {"total": 0}},
    "attributes": {
        "hp": HIT_POINTS,
        "ac": {"normal": {"total": 17}, "flatFooted": {"total": 14}},
        "init": {"total": 7},
        "bab": {"total": 6},
    },
}
ACTORS = {
    "dnd5e": {
        "system": {
            "abilities": {"dex": {"value": 16}, "con": {"value": 10, "save": {"value": 4}}},
            "attributes": {"hp": HIT_POINTS, "ac": {"value": 17}, "init": {"total": 7, "roll": {"mode": 1}}},
        }
    },
    "pf1": {"system": D20, "items": [{"type": "feat", "name": "Improved Initiative"}]},
    "D35E": {"system": D20},
    "pf2e": {
        "system": {"abilities": {"dex": {"mod": 3}}, "attributes": {"hp": HIT_POINTS, "ac": {"value": 17}}},
        "initiative": {"mod": 7},
    },
}
ALSO_READ = {
    "dnd5e": {"constitution_save": 4, "initiative_advantage": True},
    "pf1": {"game": "pf1", "flat_footed_ac": 14, "improved_initiative": True},
    "D35E": {"game": "3.5", "bab": 6, "improved_initiative": False},
    "pf2e": {"game": "pf2"},
}


def combatant(name, token=None, actor=None, **more):
    actor = {"type": "npc", "items": [], **(actor or {})}
    return {"name": name, "tokenId": token or f"t{name}", "actor": actor, "token": {"disposition": -1}, **more}


def pasted(session):
    return {"press": "apply", "text": export("foundry", session)}


def names(report):
    return [turn["name"] for turn in report["turns"]]


@pytest.fixture
def foundry(tabletop):
    def run(combatants, *steps, system="dnd5e", **world):
        world |= {"system": system, "combatants": combatants, "steps": steps}
        return tabletop("foundry.cjs", MACRO.name, world)

    return run


def test_the_macro_fits_foundrys_published_types(node, node_modules, tmp_path):
    shutil.copy(MACRO, tmp_path)
    shutil.copy(HERE / "tsconfig.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(node_modules, target_is_directory=True)
    # A mistake of our own shows that the types are really there.
    with (tmp_path / MACRO.name).open("a", encoding="utf-8") as macro:
        macro.write("/** @type {Fight} */ (Object()).combatants.contents[0].initiatives;\n")
    errors = node(node_modules / "typescript/bin/tsc", cwd=tmp_path).stdout.splitlines()
    assert len(errors) == 1, errors
    assert "'initiatives' does not exist" in errors[0]


@pytest.mark.parametrize("system", ACTORS)
def test_finished_totals_come_out(foundry, system):
    (copied,) = foundry([combatant("Wight", actor=ACTORS[system], initiative=14.17, hidden=True)], COPY, system=system)
    (block,) = importers.read(copied["clipboard"]).blocks
    assert (block.name, block.token, block.side, block.hidden, block.rolled) == ("Wight", "tWight", "foe", True, 14)
    assert (block.hp, block.max_hp, block.temp_hp, block.ac, block.initiative) == (9, 30, 2, 17, 7)
    assert (block.modifiers.dexterity, block.scores.intelligence) == (3, None)
    assert {field: getattr(block, field) for field in ALSO_READ[system]} == ALSO_READ[system]


def test_another_game_system_gives_names_and_flagged_blanks(foundry):
    (copied,) = foundry([combatant("Ada", actor={"type": "character"}), {"name": "Lair"}], COPY, system="swade")
    ada, lair = importers.read(copied["clipboard"]).blocks
    assert (ada.side, ada.rolled, ada.ac, lair.token) == ("party", None, None, "")
    assert {doubt.field for doubt in ada.doubts} == {"max_hp", "ac", "initiative"}


def test_an_order_goes_back_to_the_tokens_that_it_came_from(foundry):
    goblins = [combatant("Goblin", f"t{roll}", initiative=roll, hidden=roll == 9) for roll in (4, 25, 9)]
    (copied,) = foundry(goblins, COPY)
    session = fight_of(importers.read(copied["clipboard"]).blocks, "fluid")
    applied, again = foundry(goblins, pasted(session), COPY)
    turns = [(turn["tokenId"], turn["initiative"], turn["hidden"]) for turn in applied["turns"]]
    assert turns == [("t25", 25, False), ("t9", 9, True), ("t25", 5, False), ("t4", 4, False)]
    assert again["clipboard"] == copied["clipboard"]


@pytest.mark.parametrize("system", TANGLES)
def test_the_order_is_applied_and_applying_it_again_changes_nothing(foundry, system):
    script, order, active = TANGLES[system]
    step = pasted(fight(system, script))
    once, twice = foundry([combatant(name) for name in ("Bo", "Ada", "Ogre")], step, step)
    assert (names(once), once["turn"], once["round"], once["warnings"]) == (order, active, 1, [])
    assert twice == once


def test_the_combatants_that_it_made_are_reused_and_then_removed(foundry):
    session = fight("segments", "add Ogre attacks=0\nstart")
    steps = []
    for faces in ("1,2,3", "4,5", "6"):
        steps.append(pasted(play(session, f"declare Ogre attack at={faces}\nnext")))
        play(session, "next\n" * len(faces.split(",")))
    ids = [[turn["id"] for turn in report["turns"]] for report in foundry([combatant("Ogre")], *steps)]
    assert ids == [["c1", "c2", "c3"], ["c1", "c2"], ["c1"]]


def test_what_is_hidden_on_either_side_stays_hidden(foundry):
    script = "add Ada side=party init=26\nadd Imp side=party init=25 hidden\nevent Trap 3 hidden\nstart"
    session = fight("fluid", script)
    (applied,) = foundry([combatant("Ada", hidden=True), combatant("Imp")], pasted(session))
    assert [turn["hidden"] for turn in applied["turns"]] == [True] * 5


def test_copies_take_the_combatants_of_their_kind(foundry):
    session = fight("5e2014", 'add Imp x2 init=9\nset "Imp 1" hidden\nstart')
    (applied,) = foundry([combatant("Imp", "seen"), combatant("Imp", "unseen", hidden=True)], pasted(session))
    assert [(turn["tokenId"], turn["hidden"]) for turn in applied["turns"]] == [("unseen", True), ("seen", False)]


def test_it_says_what_it_could_not_place(foundry):
    session = fight("pf2", "add Ada init=9\nevent Lair 20\nstart")
    (applied,) = foundry([combatant("Ada"), combatant("Passer-by", initiative=1)], pasted(session), system="pf2e")
    assert (names(applied), applied["turn"]) == (["Ada", "Passer-by"], None)
    assert [text.partition(",")[0][:14] for text in applied["warnings"]] == ["Turns left out", "Combatants tha"]


def test_a_name_is_never_run(foundry):
    name = "`${process.exit(3)}`');throw 1;//"
    (applied,) = foundry([], pasted(fight("d20", f'add "{name}"\nstart')))
    assert names(applied) == [name]


def test_bad_text_gets_a_message_and_changes_nothing(foundry):
    good = export("foundry", fight("d20", "add Ada init=9\nstart"))
    spoilt = [{"version": 2}, {"creatures": [None]}, {"round": "x"}]
    texts = ["", "null", "process.exit(3)", good[:-5], *(json.dumps(json.loads(good) | each) for each in spoilt)]
    reports = foundry([combatant("Ada")], *({"press": "apply", "text": text} for text in texts))
    assert [(len(each["warnings"]), each["turns"][0]["initiative"]) for each in reports] == [(1, None)] * len(texts)


@pytest.mark.parametrize(
    ("combatants", "world", "message"),
    [(None, {}, "There is no combat"), ([], {}, "is empty"), ([combatant("Ada")], {"gm": False}, "Only a GM")],
)
def test_it_says_why_it_cannot_begin(foundry, combatants, world, message):
    (report,) = foundry(combatants, COPY, **world)
    assert message in report["warnings"][0]
    assert report["clipboard"] is None


def test_closing_the_dialog_does_nothing(foundry):
    (report,) = foundry([combatant("Ada")], {"press": None})
    assert (report["info"], report["warnings"], report["turnChanges"]) == ([], [], 0)


def test_a_combat_from_another_version_of_the_macro_is_refused():
    with pytest.raises(importers.Unreadable, match="another version of the macro"):
        importers.read('{"segue":"foundry-combat","version":2}')
