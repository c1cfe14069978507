import json

import pytest

from pyapp.formats import importers
from tests.players.fights import fight
from tests.ui.tabs import Tab
from tests.vtt.tables import TANGLES, export, fight_of

COPY = {"text": "!segue copy"}
TRICKY = ["[[1d20]]", "@{x|y}", "/gmroll 1d6", "%{a|b} #macro", "}} {{x=1", "<img src=x> *é*"]


def token(name, **more):
    return {"id": name, "name": name, **more}


def pasted(session):
    return {"text": export("roll20-script", session)}


def rows(report):
    return [row["custom"] or row["id"] for row in json.loads(report["turnorder"])]


def whisper(report):
    (message,) = [each for each in report["chat"] if each["type"] != "api"]
    assert (message["type"], message["target"], message.get("inlinerolls")) == ("whisper", "gm", None)
    return message["content"]


@pytest.fixture
def roll20(tabletop):
    def run(tokens, *steps, turns=None):
        world = {"tokens": tokens, "steps": steps, "turnorder": turns and json.dumps(turns)}
        return tabletop("roll20.cjs", "roll20-script.js", world)

    return run


def test_the_turn_order_comes_out_and_goes_back_to_its_tokens(roll20):
    tokens = [
        token("Ada", id="-a", bar1_value="9", bar1_max="30", character={"controlledby": "someone"}),
        token("Goblin", id="-b"),
        token("Goblin", id="-c", layer="gmlayer"),
    ]
    turns = [{"id": each, "pr": roll} for each, roll in (("-a", "4.12"), ("-b", 25), ("-b", 5), ("-c", 9), ("gone", 1))]
    (copied,) = roll20(tokens, COPY, turns=turns)
    blocks = importers.read(f"(From Segue): {whisper(copied)}\n").blocks
    assert [(each.name, each.token, each.side, each.hidden, each.rolled, each.hp, each.max_hp) for each in blocks] == [
        ("Ada", "-a", "party", False, 4, 9, 30),
        ("Goblin", "-b", None, False, 25, None, None),
        ("Goblin", "-c", None, True, 9, None, None),
    ]
    (applied,) = roll20(tokens, pasted(fight_of(blocks, "fluid")), turns=turns)
    assert rows(applied) == ["-b", "-c", "-b", "-a"]
    assert all(row["_pageid"] for row in json.loads(applied["turnorder"]))


@pytest.mark.parametrize("system", TANGLES)
def test_whoever_acts_is_on_top_and_pasting_again_changes_nothing(roll20, system):
    script, order, active = TANGLES[system]
    step = pasted(fight(system, script))
    once, twice = roll20([token(name) for name in ("Bo", "Ada", "Ogre")], step, step)
    assert rows(once) == order[active:] + order[:active]
    assert twice["turnorder"] == once["turnorder"]


def test_a_hidden_creature_gets_a_row_only_where_players_cannot_see_it(roll20):
    session = fight("d20", "add Imp hidden init=9\nadd Spy hidden init=8\nevent Trap 7 hidden\nevent Tide 6\nstart")
    (applied,) = roll20([token("Imp", layer="gmlayer"), token("Spy")], pasted(session))
    assert rows(applied) == ["Imp", "Tide"]
    assert whisper(applied).endswith("Spy, Trap.")


def test_names_pass_through_chat_unchanged(roll20):
    tokens = [token(name, id=f"t{number}") for number, name in enumerate(TRICKY)]
    session = fight("5e2014", "\n".join([*(f'add "{name}" init=9' for name in TRICKY), "start"]))
    applied, copied = roll20(tokens, pasted(session), COPY)
    assert rows(applied) == [each["id"] for each in tokens]
    assert [block.name for block in importers.read(whisper(copied)).blocks] == TRICKY


def test_the_card_and_the_tracker_lines_roll_nothing_of_a_names(roll20):
    session = fight("5e2014", "\n".join([*(f'add "{name}" init=9' for name in TRICKY), "start"]))
    card, lines = roll20([], *({"text": export(key, session)} for key in ("roll20-card", "roll20-tracker")))
    (message,) = card["chat"]
    assert (message["rolltemplate"], message.get("inlinerolls")) == ("default", None)
    assert message["content"].count("{{") == message["content"].count("}}") == 1 + len(TRICKY)
    rolls = [(each["type"], [roll["expression"] for roll in each["inlinerolls"]]) for each in lines["chat"]]
    assert rolls == [("general", [f"9.{tie} &{{tracker}}"]) for tie in range(len(TRICKY), 0, -1)]


def test_it_obeys_the_gm_only(roll20):
    steps = [step | {"byPlayer": True} for step in (COPY, pasted(fight("d20", "add Ada\nstart")))]
    for report in roll20([token("Imp")], *steps, turns=[{"id": "Imp", "pr": 3}]):
        assert ([message["type"] for message in report["chat"]], json.loads(report["turnorder"])[0]["pr"]) == (
            ["api"],
            3,
        )


def test_bad_commands_get_a_message_and_change_nothing(roll20):
    good = export("roll20-script", fight("d20", "add Ada\nstart"))
    answers = {
        "!segue": "Type “!segue copy”",
        "!segue copy": "is empty",
        "!segue order": "not a whole order",
        "!segue order null": "not a whole order",
        good[:-2]: "not a whole order",
        good.replace("version%22:1", "version%22:2"): "another script",
    }
    for report, answer in zip(roll20([], *({"text": text} for text in answers)), answers.values(), strict=True):
        assert answer in whisper(report)
        assert report["turnorder"] == ""


def test_importing_the_order_again_refreshes_hit_points_and_adds_only_newcomers(roll20):
    def imported(**bars):
        tokens = [token(name, id=f"-{name}", bar1_value=hp, bar1_max="30") for name, hp in bars.items()]
        (copied,) = roll20(tokens, COPY, turns=[{"id": each["id"], "pr": 9} for each in tokens])
        tab.send("pasted", {"text": whisper(copied)})
        tab.submit("import_these")
        return {each.name: (each.current_hp, each.temp) for each in tab.state.encounter.creatures}

    tab = Tab("system 5e2024")
    imported(Ada="30", Ogre="12")
    tab.run("start", "temp Ogre 4", "effect Ada bless concentration=Ada")
    assert imported(Ada="21", Ogre="20", Imp="5") == {"Ada": (21, 0), "Ogre": (20, 4), "Imp": (5, 0)}
    assert "Ada needs a Constitution save against DC 10" in tab.text("now")
    imported(Ada="21")
    assert tab.text("answer") == "Ada is here already, with the same hit points."
    tab.run("undo")
    assert [each.current_hp for each in tab.state.encounter.creatures] == [30, 12]


def test_one_key_copies_the_order_in_the_form_that_was_last_chosen():
    tab = Tab("system d20", "add Ada init=9", "start")
    tab.send("copy_order")
    tab.send("export", key="roll20-script")
    tab.send("close")
    tab.send("copy_order")
    assert [text[:12] for text in tab.platform.copied] == ["&{template:d", "!segue order", "!segue order"]
    assert (tab.text("answer"), tab.text("dialog")) == ("Copied: Roll20 Mod command.", "")


def test_half_a_whisper_is_refused(roll20):
    (copied,) = roll20([], COPY, turns=[{"id": "-1", "pr": 20, "custom": "Lair"}])
    assert [(block.name, block.rolled) for block in importers.read(whisper(copied)).blocks] == [("Lair", 20)]
    with pytest.raises(importers.Unreadable, match="cut short"):
        importers.read(whisper(copied)[:-10])
