"""The lines of the declaration sheet in `segments`, and the spells that a caster keeps."""

import pytest

from pyapp.engine.commands import Refusal
from pyapp.formats import links
from pyapp.systems.segments import panel, sheet
from pyapp.systems.segments.spells import known_spells
from tests.engine.fights import played

MIRA = "system segments; add Mira caster_level=6; start"


@pytest.mark.parametrize(
    ("script", "outlook"),
    [
        ("declare Mira attack at=1,2", "2 attacks"),
        ("option chart=on", "attacks on 5"),
        ("declare Mira cantrips chosen=2", "2 cantrips"),
        ("declare Mira undecided", "1 general action"),
        ("declare Mira nothing", "sits out"),
        ("option potion=3; declare Mira cast task=potion", "lands on segment 8"),
        ("declare Mira cast start=9; next; declare Mira cast; hinder Mira 9", "the spell is lost"),
    ],
)
def test_a_line_says_what_its_declaration_comes_to(script, outlook):
    table = played(f"{MIRA}; {script}").table()
    (line,) = sheet.lines(table, set())
    assert sheet.outlook(table, line) == outlook


@pytest.mark.parametrize(
    ("script", "title", "asks"),
    [
        ("add Orc; start", "Orc", {"at", "task"}),
        ("add Orc x3 group; start", "Orc ×3", {"at", "task"}),
        ("add Orc x3; start", "Orc ×3", {"task"}),
        ('add Orc x3; start; declare "Orc 1","Orc 3" attack at=4', "Orc 1 and 3", {"at", "task"}),
    ],
)
def test_copies_have_a_box_for_dice_only_if_they_share_them(script, title, asks):
    table = played(f"system segments; {script}").table()
    line = sheet.lines(table, set())[0]
    form = sheet.for_all(line, panel.declaration_card(table, line.declared, None).offers[-1])
    assert (line.title, form.asked_keys) == (title, asks)
    assert form.command.args["who"] == tuple(who.name for who in line.members)


@pytest.mark.parametrize(("script", "rule"), [("add Orc arrives=3", "G6"), ("add Orc hp=1; damage Orc 1", "S12")])
def test_a_declaration_for_several_is_refused_if_one_cannot_make_it(script, rule):
    with pytest.raises(Refusal, match=rule):
        played(f"{MIRA}; {script}; declare Mira,Orc undecided")


def test_a_spell_that_is_cast_again_takes_its_new_level_and_a_link_carries_it():
    rounds = (f"declare Mira cast spell={spell}; next; next" for spell in ("Web level=2", "Sleep", "web level=3"))
    session = played(f"{MIRA}; {'; '.join(rounds)}")
    table = session.table()
    assert [(each.spell, each.level) for each in known_spells(table, table.named("Mira"))] == [("Sleep", 1), ("web", 3)]
    assert links.read_gm(links.gm_fragment(session.encounter)).fight == session.encounter.fight


@pytest.mark.parametrize("script", ["system segments; option draw_two=3", "system countup; option sword=5"])
def test_a_link_carries_the_times_of_the_table(script):
    encounter = played(script).encounter
    assert encounter.options.items
    assert links.read_gm(links.gm_fragment(encounter)).options == encounter.options
