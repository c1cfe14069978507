"""The declaration sheet of `segments`: who is shown in full, groups, earlier spells and undo."""

import pytest

from pyapp.systems.segments.state import Fight
from tests.ui.tabs import Tab, filled, text_of

MIRA = ("system segments", "add Brand side=party bab=6", "add Mira side=party caster_level=5 fixed=1")


def lines(tab):
    found = tab.drawn("now").iterfind(".//div[@class='declarations']/div")
    return {line.get("aria-label"): line for line in found}


def buttons(tab, title):
    return {text_of(each): each for each in lines(tab)[title].iter("button")}


def press(tab, title, label):
    tab.use(buttons(tab, title)[label])


def open_line(tab, title):
    tab.use(lines(tab)[title].find("button[@class='opener']"))


def boxes(tab, title):
    form = lines(tab)[title].find("form")
    return {} if form is None else {key: value for key, (value,) in filled(form).items()}


def fill(tab, title, **typed):
    tab.use(lines(tab)[title].find("form"), boxes(tab, title) | typed)


def spells(tab, title):
    return [text_of(each) for each in lines(tab)[title].iterfind("div[@aria-label='Spells at hand']/button")]


def next_round(tab):
    tab.run("next")
    while not tab.state.table().fight.between:
        tab.run("next")


def test_casters_come_first_and_in_full_and_the_rest_have_one_button():
    tab = Tab(*MIRA, "add Orc x4 group", "add Shaman caster_level=3", "add Rat x2", "start")
    assert list(lines(tab)) == ["Mira", "Shaman", "Brand", "Orc ×4", "Rat ×2"]
    assert list(buttons(tab, "Mira")) == ["Attack", "Spell", "Cantrips", "Undecided", "Nothing"]
    assert [list(buttons(tab, each)) for each in ("Brand", "Orc ×4")] == [["Attack"], ["Attack"]]
    assert [list(boxes(tab, each)) for each in ("Brand", "Orc ×4", "Rat ×2")] == [["at"], ["at"], []]


def test_a_line_opens_for_one_round_and_a_task_stays_in_sight():
    tab = Tab(*MIRA, "start")
    open_line(tab, "Brand")
    fill(tab, "Brand", task="draw")
    open_line(tab, "Brand")
    assert (list(buttons(tab, "Brand")), boxes(tab, "Brand")["task"]) == (["Attack"], "draw")
    open_line(tab, "Brand")
    next_round(tab)
    assert list(boxes(tab, "Brand")) == ["at"]


def test_a_group_declares_as_one_and_gets_its_rolls_back():
    tab = Tab("system segments", "add Orc x3 group", "start")
    fill(tab, "Orc ×3", at="4")
    open_line(tab, "Orc ×3")
    press(tab, "Orc ×3", "Nothing")
    assert [each.choice for each in tab.state.encounter.fight[Fight].declarations] == ["nothing"] * 3
    press(tab, "Orc ×3", "Attack")
    tab.run("next")
    assert tab.ask("order") == "Orc 1 1:4, Orc 2 1:4, Orc 3 1:4"


def test_a_group_parts_and_comes_together():
    tab = Tab("system segments", "add Orc x3 group", "start")
    open_line(tab, "Orc ×3")
    press(tab, "Orc ×3", "Declare one by one")
    assert list(lines(tab)) == ["Orc 1", "Orc 2", "Orc 3"]
    press(tab, "Orc 1", "Undecided")
    press(tab, "Orc 1", "Declare as one")
    assert list(lines(tab)) == ["Orc 1", "Orc 2 and 3"]


@pytest.mark.parametrize("line", ['effect "Orc 2" bound', 'set "Orc 2" bab=6', 'set "Orc 2" side=party'])
def test_a_copy_in_another_position_has_its_own_line(line):
    assert set(lines(Tab("system segments", "add Orc x3", "start", line))) == {"Orc 1 and 3", "Orc 2"}


def test_an_earlier_spell_is_one_tap_and_keeps_what_was_typed():
    tab = Tab(*MIRA, "start", "declare Mira cast spell=Wbe", "declare Mira cast spell=Web delay=2 level=2 start=3")
    next_round(tab)
    tab = tab.reloaded()
    assert spells(tab, "Mira") == ["Web"]
    press(tab, "Mira", "Spell")
    fill(tab, "Mira", start="5", task="draw")
    press(tab, "Mira", "Web")
    assert boxes(tab, "Mira") == {"spell": "Web", "start": "5", "delay": "2", "level": "2", "task": "draw"}
    assert "lands on segment 7" in text_of(lines(tab)["Mira"])


def test_spells_are_kept_from_every_way_of_casting_and_only_the_latest_eight():
    tab = Tab(*MIRA, "set Mira caster_level=20", "start", "declare Mira cast spell=A then=cast spell2=B", "next")
    tab.run("amend Mira cast spell=C")
    next_round(tab)
    tab.run("declare Brand nothing", "declare Mira undecided at=1", "next", "decide Mira cast now spell=D level=4")
    next_round(tab)
    assert spells(tab, "Mira") == ["A", "B", "C", "D"]
    press(tab, "Mira", "D")
    assert (boxes(tab, "Mira")["delay"], boxes(tab, "Mira")["level"]) == ("4", "4")
    for name in "aEFGHI":
        tab.run(f"declare Mira cast spell={name}")
        next_round(tab)
    assert spells(tab, "Mira") == ["a", "C", "E", "F", "G", "H", "I", "D"]
    tab.run("effect Mira bound")
    assert spells(tab, "Mira") == []
    tab.run("remove Mira")
    assert tab.state.encounter.fight[Fight].spells == ()


def test_a_whole_declaration_is_one_undo_step():
    tab = Tab(*MIRA, "start")
    fill(tab, "Brand", at="3 7")
    before = tab.state.encounter
    press(tab, "Mira", "Spell")
    for typed in ({"spell": "Web"}, {"start": "2"}, {"level": "3"}, {"level": "3"}):
        fill(tab, "Mira", **typed)
    declared = tab.state.encounter
    tab = tab.reloaded()
    tab.run("undo")
    assert tab.state.encounter == before
    tab.run("redo")
    assert (tab.state.encounter, boxes(tab, "Mira")["start"]) == (declared, "2")
