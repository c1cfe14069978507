import csv
import json
import re
from random import Random

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.state.encounter import Stage
from pyapp.engine.track.marks import Axis, Mark, MarkKind, MarkStatus
from pyapp.formats import importers
from pyapp.formats.exporters import EXPORTS
from pyapp.formats.exporters.initiatives import initiatives
from pyapp.session import Session
from pyapp.session.playback import play_back
from tests.players.fights import fight, lined_up, play
from tests.transcripts import TRANSCRIPTS
from tests.vtt.tables import TANGLES, export

PUBLIC = [each.key for each in EXPORTS if each.public]
TRICKY = ["[[1d20]]", "@{x}", "/gmroll", "@everyone", "=SUM(A1)", "<img src=x>", "-1+1", "a;=1,b", "<@12>", "# *x*"]


@pytest.fixture
def tricky():
    return fight("5e2014", "\n".join([*(f'add "{name}" init=9 note=+1' for name in TRICKY), "title @here", "start"]))


def numbers(places, hidden=None, first=-20):
    marks = [Mark("", at, MarkKind.TURN, MarkStatus.DUE, "") for at in places]
    return initiatives(Axis(first, first + 20, None, ()), marks, hidden or [False] * len(marks))


def test_counts_stay_and_segments_turn_negative():
    assert numbers([-18, -18, -7, 0, 2, 2]) == [18.2, 18.1, 7, 0, -2.1, -2.2]
    assert numbers([13, 13, 20, 22], first=11) == [-3.1, -3.2, -10, -12]


def test_hidden_turns_change_no_other_number_and_all_numbers_fall():
    chance = Random(0)
    for size in [*range(1, 60), 500]:
        places = sorted(chance.randint(-1, 1) for _ in range(size))
        hidden = [chance.random() < 0.6 for _ in places]
        given = numbers(places, hidden)
        assert given == sorted(set(given), reverse=True)
        seen = [index for index in range(size) if not hidden[index]]
        assert [given[index] for index in seen] == numbers([places[index] for index in seen])


@pytest.mark.parametrize("name", sorted(TRANSCRIPTS))
def test_the_active_turn_is_that_of_one_who_acts_at_every_moment_of_every_transcript(name):
    session = Session()
    for _ in play_back(TRANSCRIPTS[name], session):
        if session.encounter.stage is Stage.RUNNING:
            order, table = json.loads(export("foundry", session)), session.table()
            acting = {table.creature(each).name for each in session.rules.scheduler.now(table).acting}
            active = {each["name"] for each in order["creatures"] if order["active"] in each["turns"]}
            assert not acting or (len(active) == 1 and active <= acting)
            assert export("discord", session)


@pytest.mark.parametrize("system", TANGLES)
def test_the_lists_for_chat_hold_every_turn_in_order(system):
    script, order, active = TANGLES[system]
    session = fight(system, script)
    for key in ("discord", "roll20-card"):
        assert re.findall("Ada|Bo|Ogre", export(key, session)) == order
    assert [line[0] for line in export("discord", session).split("\n")[1:]].index("▶") == active


def test_the_text_for_discord():
    session = lined_up("d20", "Ada side=party hp=20", "Ogre hp=30")
    play(session, "damage Ogre 16\neffect Ogre stunned rounds=2")
    expected = "**Round 1, count 19**\n▶ 19 Ada (20/20 hp)\n• 18 Ogre (bloodied, stunned (2 rounds))"
    assert export("discord", session) == expected


def test_a_long_order_fits_one_discord_message_and_starts_with_whoever_acts():
    text = export("discord", play(fight("5e2014", "add Skeleton x300 hp=9 init=5\nstart"), "next\nnext"))
    assert len(text) <= 2000
    assert re.fullmatch(r"[^\n]+\n… 2 earlier\n▶ 5\.298 Skeleton 3 .*\n… \d+ more", text, re.DOTALL)


def test_a_tracker_line_holds_the_next_turn_of_its_creature():
    lines = export("roll20-tracker", fight("segments", TANGLES["segments"][0])).split("\n")
    turns = (("Ogre", -5.1), ("Bo", -5.2), ("Ada", -9))
    assert lines == [f"Initiative of {name}: [[{number} &{{tracker}}]]" for name, number in turns]


@pytest.mark.parametrize("key", PUBLIC)
@pytest.mark.parametrize("system", SYSTEMS)
def test_what_goes_to_public_chat_holds_no_secret(system, key):
    session = lined_up(system, "Ada side=party", "Stalker hidden", "Ogre hp=777 ac=88 note=Coward")
    text = export(key, play(session, "title Ambush\neffect Ogre Cursed secret"))
    assert "Ogre" in text
    assert not re.search("Stalker|777|88|Coward|Ambush|Cursed", text)
    assert export(key, play(session, "next")) == text


@pytest.mark.parametrize("key", ["discord", "summary"])
def test_names_stay_text_in_markdown(tricky, key):
    text = export(key, play(tricky, "reveal title"))
    assert all(name in re.sub(r"\\(.)|\u200b", r"\1", text) for name in TRICKY)
    assert not re.search(r"(?m)@[^\u200b]|(?<!\\)[<\[]|^[/=]|[^*\\]\*[^*]", text)


def test_names_stay_text_in_a_spreadsheet(tricky):
    rows = list(csv.reader(export("roster", tricky).splitlines()))[1:]
    assert [row[0].removeprefix("'") for row in rows] == TRICKY
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_roster_is_read_back(system):
    session = fight(system, 'add "Zoë, the Bold" side=party hp=30 ac=17\nadd Imp hidden\nevent Tide 3')
    batch = importers.read(export("roster", play(session, 'damage "Zoë, the Bold" 4')).encode())
    read = [(each.name, each.side, each.hidden, each.hp, each.max_hp, each.ac) for each in batch.blocks]
    assert read == [("Zoë, the Bold", "party", False, 26, 30, 17), ("Imp", "foe", True, None, None, None)]


@pytest.mark.parametrize(
    ("system", "fields", "expected"),
    [
        ("fluid", "dex=4 level=8 bab=6 mod=1 feats=improved", {"initiative": 9, "level": 8, "bab": 6}),
        ("pf2", "mod=-1", {"initiative": -1}),
        ("segments", "attacks=3 caster_level=5", {"attacks": 3, "caster_level": 5}),
    ],
)
def test_the_roster_keeps_a_systems_own_numbers(system, fields, expected):
    (block,) = importers.read(export("roster", fight(system, f"add Ada {fields}"))).blocks
    assert {field: getattr(block, field) for field in expected} == expected


def test_the_summary():
    session = fight("d20", "add Bystander\nsystem classic\ntitle Ford\nadd Ada side=party hp=20 init=9")
    play(session, "add Ogre hp=5 init=3\nadd Wolf arrives=9\nstart\nnext\nnext\ndamage Ogre 7\nend")
    head, log = export("summary", session).split("## Log\n\n")
    assert head.split("\n\n")[:-1] == [
        "# Ford",
        f"{session.rules.title}. Ended in round 2, after 20 s of game time.",
        "## Standing",
        "- Ada (party): 20 of 20 hit points",
        "## Down",
        "- Ogre (foe): -2 of 5 hit points",
        "## Still to come",
        "- Wolf (foe)",
    ]
    assert "- **Round 2.**\n" in log
    assert "Bystander" not in log


@pytest.mark.parametrize("key", [each.key for each in EXPORTS])
def test_an_empty_encounter_is_refused_with_a_reason(key):
    with pytest.raises(Refusal, match=r"started|Add a creature"):
        export(key, Session())


def test_nobody_is_up_while_the_next_to_act_is_being_chosen():
    session = Session()
    for line in ("system custom", "recipe popcorn", "add Ada side=party", "add Imp", "add Orc", "start"):
        session.run(line)
    assert session.table().scheduler.now(session.table()).choices
    order = json.loads(export("foundry", session))
    assert (order["active"], order["up"]) == (None, None)
