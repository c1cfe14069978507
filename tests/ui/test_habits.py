"""The page keeps what was typed, does one thing for one press, and says only what is so."""

import pytest

from pyapp.ui.intents import going
from pyapp.ui.intents.library import Upload
from pyapp.ui.intents.outcomes import Status
from tests.ui.tabs import Tab, filled, text_of

DUEL = ("system classic", "add Brand side=party hp=30 init=15", "add Orc hp=30 init=9", "add Imp init=3", "start")
GOBLIN = b"""Goblin
Small humanoid (goblinoid), neutral evil
Armor Class 15 (leather armor, shield)
Hit Points 7 (2d6)
Speed 30 ft.
STR DEX CON INT WIS CHA
8 (-1) 14 (+2) 10 (+0) 10 (+0) 8 (-1) 8 (-1)
Challenge 1/4 (50 XP)
"""


def player_sends(tab, line):
    session = tab.session
    assert not session.run(line)
    tab.send("player_moved", save=session.save)


def form_named(tab, label):
    return tab.drawn().find(f".//form[@aria-label='{label}']")


def test_a_next_within_a_second_of_a_players_own_is_dropped_with_the_reason(monkeypatch):
    tab = Tab(*DUEL)
    monkeypatch.setattr(going, "monotonic", lambda: 50.0)
    player_sends(tab, "next")

    monkeypatch.setattr(going, "monotonic", lambda: 50.9)
    assert tab.press("Next") is Status.REFUSED
    assert "A player had just ended the turn" in tab.text("answer")
    assert tab.ask("now").endswith("Orc")

    monkeypatch.setattr(going, "monotonic", lambda: 51.1)
    tab.press("Next")
    assert tab.ask("now").endswith("Imp")


def test_a_players_move_that_ends_no_turn_does_not_hold_next_up():
    tab = Tab(*DUEL)
    player_sends(tab, "act move")

    assert tab.press("Next") is Status.DONE


@pytest.mark.parametrize(
    ("verb", "typed", "status"),
    [
        ("next", {"recovery": 4}, Status.MOVED_ON),
        ("cast", {"time": 3, "recovery": 2}, Status.MOVED_ON),
        ("damage", {"targets": "Orc", "points": 2}, Status.DONE),
    ],
)
def test_an_entry_applied_before_next_tells_whether_it_ended_the_turn(verb, typed, status):
    tab = Tab("system countup", "add Kest init=1", "add Orc hp=9 init=9", "start")

    assert tab.send("command", typed, verb=verb, before_next=True) is status


@pytest.mark.parametrize("other", ["Undecided", "Spell", "Nothing"])
def test_a_declared_choice_comes_back_with_its_rolls_in_that_round_only(other):
    tab = Tab("system segments", "add Brand bab=6 caster_level=1", "start")
    tab.use(form_named(tab, "Attack: Brand"), {"at": "3, 7"})
    tab.press(other)
    tab.press("Attack")
    assert filled(form_named(tab, "Attack: Brand"))["at"] == ("3, 7",)

    tab.run("next", "next", "next")
    tab.press(other)
    tab.press("Attack")
    assert filled(form_named(tab, "Attack: Brand"))["at"] == ("",)


@pytest.mark.parametrize(("system", "sent", "typed"), [("classic", 17, 12), ("countup", 2, 5)])
@pytest.mark.parametrize("overruled", [False, True])
def test_the_dice_dialog_shows_a_phones_result_and_keeps_the_one_typed(system, sent, typed, overruled):
    tab = Tab(f"system {system}", "add Mira side=party")
    tab.press("Start")
    player_sends(tab, f"set Mira init={sent}")
    assert f"sent {sent}" in tab.text("dialog")

    tab.submit("called", {tab.state.dice_call.asked[0].key: typed if overruled else ""})
    assert tab.ask("now") == f"round 1 at {typed if overruled else sent}: Mira"


def test_a_d10_that_shows_0_is_10():
    tab = Tab("system countup", "add Mira side=party")
    tab.press("Start")
    (asked,) = tab.state.dice_call.asked
    tab.submit("called", {asked.key: 0})

    assert (asked.roll.sides, tab.ask("order")) == (10, "Mira 1:10")


WAYS_TO_ADD = {
    "form": lambda tab: tab.submit("add_one", {"name": "Stalker"}),
    "bestiary": lambda tab: tab.submit("bestiary", {"search": "2 goblins"}),
    "lines": lambda tab: tab.submit("add_lines", {"lines": "Rat x2\nBat"}),
    "saved creature": lambda tab: tab.send("add_saved", name="Ghost"),
    "saved party": lambda tab: tab.send("add_party", name="Rivals"),
    "import": lambda tab: (tab.send("pasted", {"text": "Name,HP\nRat,1"}), tab.submit("import_these")),
    "event": lambda tab: tab.use(event := form_named(tab, "Event"), filled(event) | {"name": "Trap", "at": 5}),
}


@pytest.mark.parametrize("way", WAYS_TO_ADD)
@pytest.mark.parametrize("hidden", [False, True])
def test_hidden_holds_for_every_way_of_adding_and_over_a_reload(way, hidden):
    tab = Tab("system classic", "add Ghost", "add Vex side=party")
    tab.send("save_creature", who=tab.creature("Ghost").id)
    tab.send("save_party", {"name": "Rivals"})
    tab.send("setting", {"rolls": "none"})
    tab.run(*DUEL)
    tab.press("Add")
    tab.submit("add_hidden", {"hidden": "yes" if hidden else ()})
    tab = tab.reloaded()
    WAYS_TO_ADD[way](tab)

    assert {creature.hidden for creature in tab.state.encounter.creatures[3:]} == {hidden}


def test_a_file_dropped_on_the_first_screen_starts_from_its_own_game_and_the_preview_can_change_that():
    tab = Tab("system segments", "add Brand")
    tab.send("home")
    tab.send("uploaded", uploads=[Upload("goblin.txt", GOBLIN)])
    assert filled(tab.form("import_for")) == {"name": ("5e2014",)}

    tab.submit("import_these", {"0 hp": 11}, preview=True)
    tab.submit("import_for", {"name": "pf2"})
    assert "for Pathfinder 2" in tab.text("dialog")
    tab.submit("import_these")
    assert (tab.state.rules.name, tab.ask("show Goblin bonus"), tab.ask("show Goblin hp")) == ("pf2", "2", "11")


def test_a_preview_says_would():
    tab = Tab(*DUEL)
    tab.press("30/30: damage or heal Brand")
    tab.submit("hurt", {"points": 4}, preview=True)
    assert tab.reply.startswith("This would happen: Brand")

    tab.send("add_lines", {"lines": "Rat"}, preview=True)
    assert tab.reply.startswith("This would add: Rat")


def test_a_reminder_from_the_turn_before_is_kept_off_the_next_creatures_card():
    tab = Tab(*DUEL, 'effect Brand frightened save="Wis 12" at=end', 'effect Orc slowed save="Con 9" at=start')
    tab.press("Next")

    assert "frightened" not in tab.text("now")
    assert "Before this turn: Reminder: Brand has a save to make" in tab.text("recap")
    assert "slowed" in text_of(tab.drawn("now").find(".//*[@class='notices']"))


def test_a_rolled_check_leaves_its_result_in_sight():
    tab = Tab("system 5e2024", "add Cleo side=party hp=5 init=15", "add Orc init=3", "start", "damage Cleo 5")
    tab.run("next", "next")
    tab.load_dice(4)
    tab.press("Roll")

    assert "Cleo fails a death save with 4" in tab.text("results")


@pytest.mark.parametrize(
    ("dragged", "onto", "before", "order"),
    [
        ("Slow", "Quick", True, "Kest 1:1, Slow 1:4, Quick 1:5, Late 1:8"),
        ("Quick", "Slow", False, "Kest 1:1, Slow 1:5, Quick 1:6, Late 1:8"),
        ("Late", "Slow", True, "Kest 1:1, Quick 1:5, Late 1:5, Slow 1:5"),
    ],
)
def test_in_countup_a_dropped_turn_lands_on_the_side_that_it_was_dropped_on(dragged, onto, before, order):
    tab = Tab("system countup", "add Kest init=1", "add Quick init=5 order=9", "add Slow init=5 order=2")
    tab.run("add Late init=8 order=5", "start")
    table = tab.session.table()
    keys = {lane.owner.name: lane.marks[0].key for lane in table.scheduler.lanes(table)}
    tab.send("drop", key=keys[dragged], onto=keys[onto], before=before)

    assert tab.ask("order") == order
    assert dragged in tab.text("recap")


def test_the_start_leaves_the_room_to_the_fight():
    tab = Tab("system 5e2024", "add Orc x2")
    tab.send("other_tab", cleared=True)
    assert "storage was cleared" in tab.text("banner")
    tab.press("Start")
    assert (tab.text("banner"), tab.text("recap")) == ("", "")
