import json
import shutil
from pathlib import Path

import pytest

from pyapp.formats import importers
from pyapp.systems.presets.fifth import TwoDice
from pyapp.tools.foundry_module import SOURCE
from tests.players.fights import fight, play
from tests.ui.tabs import Tab
from tests.vtt.tables import TANGLES, export, fight_of

HERE = Path(__file__).parent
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
        "live": {"initiative": {"mod": 7}},
    },
}
ALSO_READ = {
    "dnd5e": {"constitution_save": 4, "initiative_advantage": True},
    "pf1": {"game": "pf1", "flat_footed_ac": 14, "improved_initiative": True},
    "D35E": {"game": "3.5", "bab": 6, "improved_initiative": False},
    "pf2e": {"game": "pf2"},
}


def combatant(name, token=None, actor=None, *, kind=None, **more):
    return {"name": name, "id": token or f"t{name}", "actor": actor, "kind": kind, "combatant": more}


def pasted(session):
    return {"press": "apply", "text": export("foundry", session)}


def names(report):
    return [turn["name"] for turn in report["turns"]]


REPORT = """{
  notices: client.notices.splice(0), clipboard: client.clipboard, time: world.time, events: world.events.splice(0),
  writes: world.writes.splice(0), round: game.combat?.round, turn: game.combat?.turn, shown: client.tracker().rows,
  turns: game.combat?.turns.map((row) => ({...row.data, name: row.name})),
}"""


@pytest.fixture
def foundry(stand_in):
    """Runs the macro once for each step, and gives a report of each. A step that is text is done in Foundry."""

    def run(combatants, *steps, user="gm", **world):
        stand_in.begin(combatants or [], users=[user], module=False, combat=combatants is not None, **world)
        reports = []
        for step in steps:
            if isinstance(step, str):
                stand_in(step)
                continue
            stand_in.order("macro", {"user": user, **step})
            report = stand_in(REPORT, user)
            reports.append(report | {"warnings": [text for level, text in report["notices"] if level == "warn"]})
        return reports

    return run


def test_the_module_and_the_macro_fit_foundrys_published_types(node, node_modules, tmp_path):
    shutil.copytree(HERE.parent.parent / SOURCE, tmp_path, dirs_exist_ok=True)
    shutil.copy(HERE / "tsconfig.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(node_modules, target_is_directory=True)
    # A mistake of our own shows that the types are really there.
    with (tmp_path / "combat.js").open("a", encoding="utf-8") as source:
        source.write("/** @type {Fight} */ (Object()).combatants.contents[0].initiatives;\n")
    errors = node(node_modules / "typescript/bin/tsc", cwd=tmp_path).stdout.splitlines()
    assert len(errors) == 1, "\n".join(errors)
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
    ada = combatant("Ada", actor={"type": "character"})
    (copied,) = foundry([ada], COPY, system="swade", rows=[{"name": "Lair"}])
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
    assert (twice["turns"], twice["writes"], twice["events"]) == (once["turns"], [], [])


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
    assert [turn["hidden"] for turn in applied["turns"]] == [True] * 4
    assert "Trap" not in json.dumps(applied["turns"])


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
    [(None, {}, "There is no combat"), ([], {}, "is empty"), ([combatant("Ada")], {"user": "ann"}, "Only a GM")],
)
def test_it_says_why_it_cannot_begin(foundry, combatants, world, message):
    (report,) = foundry(combatants, COPY, **world)
    assert message in report["warnings"][0]
    assert report["clipboard"] is None


def test_closing_the_dialog_does_nothing(foundry):
    (report,) = foundry([combatant("Ada")], {"press": None})
    assert (report["notices"], report["writes"]) == ([], [])


def test_a_combat_from_another_version_of_the_macro_is_refused():
    with pytest.raises(importers.Unreadable, match="another version of the macro"):
        importers.read('{"segue":"foundry-combat","version":2}')


THREE = "add Ada side=party init=18\nadd Ogre init=12\nadd Bo init=5\nstart"


def tokens(*names):
    return [combatant(name) for name in names]


def test_world_time_follows_the_rounds_there_and_back(foundry):
    session = fight("5e2014", THREE)
    steps = [pasted(session), pasted(play(session, "next\n" * 6)), pasted(session), pasted(play(session, "undo"))]
    assert [report["time"] for report in foundry(tokens("Ada", "Ogre", "Bo"), *steps)] == [0, 12, 12, 6]


def test_a_round_that_foundry_has_counted_is_not_counted_again(foundry):
    session = fight("5e2014", THREE)
    steps = [pasted(session), "game.combat.nextRound()", pasted(play(session, "next\n" * 3))]
    assert foundry(tokens("Ada", "Ogre", "Bo"), *steps)[-1]["time"] == 6


def test_only_a_true_step_of_one_fires_turn_events(foundry):
    session = fight("5e2014", THREE)
    steps = [pasted(session), *(pasted(play(session, line)) for line in ("next", "place Ogre 1", "next\nnext"))]
    first, step, resorted, _ = foundry(tokens("Ada", "Ogre", "Bo"), *steps)
    assert (first["events"], step["events"], resorted["events"]) == (["start Ada"], ["end Ada", "start Ogre"], [])
    _, jump = foundry(tokens("Ada", "Ogre", "Bo"), steps[0], pasted(play(fight("5e2014", THREE), "next\nnext")))
    assert (jump["turn"], jump["events"]) == (2, [])


def test_a_stranger_on_the_same_number_does_not_get_the_turn(foundry):
    (applied,) = foundry([*tokens("Ada"), combatant("Passer-by", initiative=18)], pasted(fight("5e2014", THREE)))
    assert names(applied)[:2] == ["Passer-by", "Ada"]
    assert applied["turn"] == 1


def test_the_cursor_waits_while_a_hidden_creature_acts(foundry):
    session = play(fight("5e2014", THREE), "set Ogre hidden")
    steps = pasted(session), pasted(play(session, "next"))
    assert [report["turn"] for report in foundry(tokens("Ada", "Ogre", "Bo"), *steps)] == [0, 0]


def test_d35es_buffs_are_no_creatures_and_keep_to_their_owners(foundry):
    buff = {"name": "Bless", "initiative": 3, "flags": {"D35E": {"isBuff": True, "isToken": True, "tokenId": "tAda"}}}
    step = pasted(fight("d20", THREE))
    copied, applied = foundry(tokens("Ada", "Ogre", "Bo"), COPY, step, system="D35E", rows=[buff])
    assert [block.name for block in importers.read(copied["clipboard"]).blocks] == ["Ada", "Ogre", "Bo"]
    assert (names(applied), applied["warnings"]) == (["Ada", "Bless", "Ogre", "Bo"], [])


def test_disadvantage_on_initiative_comes_over(foundry):
    actor = {"system": {"attributes": {"init": {"total": 2, "roll": {"mode": -1}}}}}
    (copied,) = foundry([combatant("Ogre", actor=actor)], COPY)
    tab = Tab("system 5e2024")
    tab.send("pasted", {"text": copied["clipboard"]})
    tab.submit("import_these")
    assert tab.creature("Ogre").stats[TwoDice] == TwoDice(disadvantage=True)


def test_a_copy_keeps_to_its_own_token(foundry):
    def held(report):
        return {turn["tokenId"]: turn["initiative"] for turn in report["turns"]}

    goblins = [combatant("Goblin", f"t{number}") for number in (1, 2, 3)]
    session = fight("5e2014", 'add Goblin x3 init=9\nstart\nplace "Goblin 2" 7\nplace "Goblin 3" 5')
    first = pasted(session)
    second = pasted(play(session, 'remove "Goblin 1"'))
    assert held(foundry(goblins, second)[0]) == {"t1": None, "t2": 7, "t3": 5}
    assert held(foundry(goblins, first, "game.combat.deleteEmbeddedDocuments('', ['c1'])", second)[1]) == {
        "t2": 7,
        "t3": 5,
    }
    numbered = [combatant(f"Goblin ({number})", f"t{number}") for number in (3, 1, 2)]
    assert held(foundry(numbered, first)[0]) == {"t1": 9, "t2": 7, "t3": 5}


def test_a_copy_of_an_imported_creature_has_no_token(foundry):
    (copied,) = foundry([combatant("Goblin", initiative=4)], COPY)
    session = play(fight_of(importers.read(copied["clipboard"]).blocks, "d20"), "copy Creature0")
    assert [each.origin.token for each in session.encounter.creatures] == ["tGoblin", ""]


def test_dnd5e_shows_a_tie_on_its_count_and_in_its_order(foundry):
    order = ["Imp A", "Ada", "Imp B", "Bo", "Cy", "Di"]
    session = fight("5e2014", "\n".join([*(f'add "{name}" init=18' for name in order), "start"]))
    combatants = [combatant(name, f"t{name[-2:].strip()}", kind="imp" if "Imp" in name else None) for name in order]
    (applied,) = foundry(combatants, pasted(session))
    assert applied["shown"] == [[name, 18] for name in order]


def test_a_foundry_group_does_not_override_the_order(foundry):
    (applied,) = foundry([combatant("Ada", group="heroes")], pasted(fight("5e2014", THREE)))
    assert applied["turns"][0]["group"] is None
