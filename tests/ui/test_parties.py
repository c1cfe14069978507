"""The party is the one truth about its members."""

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.engine.commands import Number, Trait, command
from pyapp.engine.rules import roster
from pyapp.library import parties
from pyapp.library.storage import StorageError
from tests.ui.tabs import Tab
from tests.ui.test_identity import WAYS, receive, sent


@pytest.fixture
def old():
    """This tab has the fight in which the party was saved. Mira was hurt in it."""
    tab = Tab("system d20", "add Mira side=party hp=20 dex=16", "add Bo side=party hp=10", "add Orc")
    tab.send("save_party", {"name": "Heroes"})
    tab.run("start", "damage Mira 7")
    return tab


def new_fight(beside, *lines, system="d20"):
    tab = Tab(storage=beside.storage)
    tab.send("home")
    tab.run(f"system {system}")
    tab.press("Add party Heroes")
    tab.run(*lines)
    return tab


def party(tab):
    return {each.name: (each.current_hp, each.max_hp) for each in parties.stored(tab.library, "Heroes").members}


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_lasting_field_carries_and_no_other(old, system):
    tab = new_fight(old, system=system)
    numbers = [param for param in roster.creature_fields(tab.state.rules) if isinstance(param.kind, Number)]
    tab.send("command", verb="set", args=command("set", who="Mira", **{p.key: 3 for p in numbers}, note="Limps").args)
    here, there = (
        roster.written(tab.state.rules, each.creature("Mira")) for each in (tab, new_fight(old, system=system))
    )
    assert (here["ac"], there["note"]) == (("3",), ("Limps",))
    assert {key for key in here if here[key] != there[key]} == {p.key for p in numbers if Trait.ONE_FIGHT in p.traits}


def test_undo_and_redo_in_an_old_fight_carry_only_their_own_field(old):
    new_fight(old, "set Mira max_hp=60")
    old.run("undo")
    assert party(old)["Mira"] == (20, 60)
    old.run("redo")
    assert party(old)["Mira"] == (13, 60)


@pytest.mark.parametrize("line", ["undo", "damage Mira 1"])
def test_an_old_fight_writes_over_a_later_change_only_when_told_to(old, line):
    new_fight(old, "damage Mira 5")
    old.run(line)
    assert party(old)["Mira"] == (8, 20)
    assert "keeps what it has for Mira" in old.text("banner")
    old.press("Use this fight's numbers")
    assert party(old)["Mira"] == (old.creature("Mira").current_hp, 20)


def test_undo_does_not_take_back_a_rest_that_left_the_same_number(old):
    old.run("heal Mira 7")
    old.send("full_rest", name="Heroes")
    old.run("undo")
    assert party(old)["Mira"] == (20, 20)


@pytest.mark.parametrize("start", [lambda tab: tab.run("start"), lambda tab: tab.send("command", verb="start")])
def test_a_fight_prepared_in_another_tab_starts_with_the_partys_numbers(old, start):
    prepared = new_fight(old, "set Mira init=9 temp=2", "set Bo init=3")
    old.run("damage Mira 3", "set Mira ac=18")
    start(prepared)
    prepared.run("damage Mira 3")
    assert (prepared.ask("order"), prepared.creature("Mira").ac) == ("Mira 9, Bo 3", 18)
    assert party(old)["Mira"] == (9, 20)


def test_a_write_that_storage_refused_reaches_the_party_after_the_fight_is_left(old, monkeypatch):
    def refuse(*_):
        raise StorageError("Storage is full.")

    with monkeypatch.context() as patch:
        patch.setattr(type(old.storage), "set", refuse)
        patch.setattr(type(old.storage), "apply", refuse, raising=False)
        old.run("damage Mira 2", "damage Mira 1", "system fluid")
        assert party(old)["Mira"] == (13, 20)
    old.send("home")
    assert party(old)["Mira"] == (10, 20)


def test_hit_points_and_the_bonus_are_fitted_to_the_game(old):
    old.run("damage Mira 17")
    fifth = new_fight(old, system="5e2024")
    assert (fifth.ask("show Mira hp"), party(old)["Mira"]) == ("0", (-4, 20))
    fifth.run("heal Mira 5", "switch pf2")
    assert (fifth.ask("show Mira bonus"), party(old)["Mira"]) == ("3", (5, 20))
    fifth.run("set Mira mod=8")
    assert [new_fight(old, system=each).ask("show Mira bonus") for each in ("pf2", "d20")] == ["8", "3"]


def test_a_copy_is_no_member_and_its_number_is_no_new_name(old):
    old.run("copy Mira", 'damage "Mira 1" 1', 'damage "Mira 2" 5')
    assert party(old) == {"Mira": (12, 20), "Bo": (10, 10)}
    old.run("undo", "undo", "undo")
    assert party(old) == {"Mira": (13, 20), "Bo": (10, 10)}


def test_a_member_is_followed_under_a_new_name(old):
    new_fight(old, "set Bo name=Bodo")
    old.run("damage Bo 1")
    assert party(old)["Bodo"] == (9, 10)


def test_saving_again_keeps_who_sat_out_and_later_changes(old):
    new_fight(old, "damage Mira 5")
    old.run("remove Bo", "add Cleo side=party hp=8")
    old.send("save_party", {"name": "Heroes"})
    assert party(old) == {"Mira": (8, 20), "Bo": (10, 10), "Cleo": (8, 8)}


def test_one_member_is_added_back_or_taken_out(old):
    tab = new_fight(old, "remove Bo", "remove Mira")
    tab.press("Add Bo")
    assert tab.ask("roster") == "Bo"
    tab.press("Add Mira")
    assert tab.ask("roster") == "Bo, Mira"
    tab.send("home")
    tab.press("Take out Bo")
    old.run("damage Bo 1")
    assert list(party(old)) == ["Mira"]
    tab.press("Take it back")
    assert list(party(old)) == ["Mira", "Bo"]


def test_a_restore_takes_the_newer_of_each_field(old):
    first, laptop = old.library.backup(), Tab()
    laptop.library.restore(first)
    old.run("damage Mira 3", "add Cleo side=party hp=8")
    old.send("save_party", {"name": "Heroes"})
    parties.take_out(old.library, "Heroes", "Bo")
    new_fight(laptop, "set Mira max_hp=30")
    laptop.library.restore(old.library.backup())
    assert party(laptop) == {"Mira": (10, 30), "Cleo": (8, 8)}
    laptop.library.restore(first)
    assert party(laptop) == {"Mira": (10, 30), "Cleo": (8, 8)}


def test_a_party_of_format_1_keeps_its_modifier_and_takes_changes():
    tab = Tab()
    member = '{"name":"Mira","fields":{"dex":["16"],"mod":["7"]},"current_hp":9,"max_hp":9,"origin":{"party":"Heroes"}}'
    tab.library.folder("party").set("Heroes", f'{{"version":1,"members":[{member}]}}')
    new_fight(tab, "damage Mira 2", "set Mira name=Mirabel ac=15", system="pf2")
    later = new_fight(tab, system="pf2")
    assert [later.ask(f"show Mirabel {fact}") for fact in ("bonus", "hp", "ac")] == ["7", "7", "15"]


@pytest.mark.parametrize("way", WAYS)
def test_a_fight_that_comes_back_further_on_brings_its_damage_to_the_party(old, way):
    phone = Tab()
    receive(phone, sent(old, way))
    phone.run("damage Mira 3", "set Bo max_hp=12")
    receive(old, sent(phone, way))
    assert party(old) == {"Mira": (10, 20), "Bo": (10, 12)}
