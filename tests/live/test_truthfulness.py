"""A phone says only what is so: what the GM has, how a check came out, and whether there is a table at all."""

import json
import zlib
from html import unescape

import pytest
from attrs import evolve

from pyapp.live import envelope
from pyapp.live.limits import ABANDONED, TIMEOUT
from pyapp.live.phone import NEWER, RESULT_SECONDS, ConnectionStatus
from pyapp.ui.views.screen import html
from pyapp.ui.views.seat import seat_panel
from tests.live.tables import Player, Signer


def panel(player):
    return unescape(str(html(seat_panel(player.phone.view, player.phone.phone_state()))))


def type_into_last_form(player, **values):
    player.phone.note_typing(max(n for n, move in enumerate(player.seat.moves) if move.blanks), values)


@pytest.fixture
def declaring(live):
    return live("system segments", "add Aria side=party bab=6", "add Stalker hidden", "start")


def test_a_choice_does_not_pass_for_its_details(declaring):
    aria = declaring.seat("Aria")
    aria.send("Spell")
    assert aria.progress == "The GM has your choice: Spell."
    aria.send("Spell", spell="Sleep", start="2", task="")
    assert aria.progress == "The GM has it. Sent: Spell Sleep, Start 2."
    type_into_last_form(aria, spell="Sleep", start="3")
    assert aria.progress == "Not sent yet: Start."


def test_a_phones_choice_and_its_details_are_one_undo_step(declaring):
    aria, before = declaring.seat("Aria"), declaring.history.present.encounter
    aria.send("Spell")
    aria.send("Spell", spell="Sleep", start="2")
    aria.send("Spell", start="3")
    (declared,) = declaring.gm.session.table().fight.declarations
    assert (declared.spell, declared.start) == ("Sleep", 3)

    declaring.run("undo")
    assert declaring.history.present.encounter == before


def test_a_phone_does_not_replace_the_gms_step(declaring):
    aria = declaring.seat("Aria")
    declaring.run("declare Aria cast spell=Sleep")
    before = declaring.history.present.encounter
    aria.send("Spell", start="3")
    declaring.run("undo")
    assert declaring.history.present.encounter == before


def test_typed_dice_stay_in_their_box_and_unsent_when_a_choice_is_tapped(declaring):
    aria = declaring.seat("Aria")
    type_into_last_form(aria, at="3 7")
    for choice in ("Attack", "Undecided", "Attack"):
        aria.send(choice)
        assert (aria.progress, aria.accepted) == ("Not sent yet: Rolls.", 0)
    aria.send("Nothing")
    assert aria.progress == "The GM has your choice: Nothing."


def test_a_turn_does_not_end_over_a_typed_recovery(live):
    table = live("system countup", "add Aria side=party init=2", "add Ogre init=4", "start")
    aria, before = table.seat("Aria"), table.history
    aria.phone.note_typing(
        next(n for n, m in enumerate(aria.seat.moves) if m.label == "Recover" and m.blanks), {"recovery": "4"}
    )
    assert aria.send("End my turn").startswith("Your turn has not ended.")
    assert table.history is before


def test_an_empty_send_erases_no_initiative_and_the_call_lasts_until_there_is_one(live):
    table = live("system d20", "add Aria side=party")
    aria = table.seat("Aria")
    assert aria.seat.call == "Roll initiative"
    aria.send("Initiative", init="0")
    assert aria.seat.call == ""
    assert aria.send("Initiative", init=" ") == "Nothing was sent. Fill in Initiative first."
    assert (table.gm.creature("Aria").init, aria.progress) == (0, "")
    table.run("undo")
    assert aria.seat.call == "Roll initiative"


def test_an_empty_box_erases_no_dice_and_the_call_for_a_declaration_goes_out(declaring):
    aria = declaring.seat("Aria")
    assert aria.seat.call == "Declare your round"
    declaring.run("declare Aria attack at=6,9")
    assert aria.seat.call == ""
    assert not aria.send("Attack", at="", task="2")
    assert aria.seat.moves[-1].boxes == (("at", "6, 9"), ("task", "2"))


def test_a_players_guess_at_a_hidden_name_comes_back_as_typed_and_unveils_nothing(declaring):
    aria = declaring.seat("Aria")
    declaring.run("effect Aria Stalker")
    aria.send("Spell")
    aria.send("Spell", spell="Stalker", start="1", delay="4")
    (lane,) = aria.phone.view.lanes
    assert ("spell", "Stalker") in aria.seat.moves[-1].boxes
    assert ([bar.caption for bar in lane.bars], lane.effects) == (["Stalker"], ("something",))


def test_a_censored_value_that_comes_back_leaves_the_gms_wording(declaring):
    aria = declaring.seat("Aria")
    declaring.run('declare Aria cast spell="Hold Stalker"')
    assert not aria.send("Spell", spell="Hold something", start="2")
    assert declaring.gm.session.table().fight.declarations[0].spell == "Hold Stalker"


def test_an_earlier_spell_is_one_tap_on_a_phone_and_its_name_tells_no_secret(declaring):
    aria = declaring.seat("Aria")
    declaring.run("declare Stalker nothing", 'declare Aria cast spell="Hold Stalker" level=2', "next", "next")
    assert "Stalker" not in repr(aria.seat.moves)
    assert not aria.send("Hold something")
    (declared,) = declaring.gm.session.table().fight.declarations
    assert (declared.spell, declared.level) == ("Hold Stalker", 2)


@pytest.fixture
def casting(live):
    return live("system 5e2014", "add Ogre init=9", "add Bram side=party hp=30 con_save=2 init=3", "start")


def test_a_rolled_check_shows_its_result_though_the_gm_goes_on(casting):
    bram = casting.seat("Bram")
    casting.run("effect Ogre held concentration=Bram", "damage Bram 4", "dice 5")
    bram.send("Roll for me")
    casting.run("next")
    assert "Bram fails the concentration check with 7." in panel(bram)
    casting.wait(RESULT_SECONDS)
    assert bram.result == ""


def test_a_result_goes_when_its_check_is_undone(casting):
    bram = casting.seat("Bram")
    casting.run("effect Ogre held concentration=Bram", "damage Bram 4")
    bram.send("Save", total="15")
    assert bram.result == "Bram passes the concentration check with 15."
    casting.run("undo")
    assert (bram.result, bram.seat.call) == ("", "Concentration check")


def test_a_save_for_a_secret_effect_is_not_offered(casting):
    bram = casting.seat("Bram")
    before = bram.seat
    casting.run("effect Ogre hexed secret concentration=Bram", "damage Bram 4")
    assert bram.seat == before


def test_a_seat_follows_a_rename_and_its_undo(table):
    aria = table.seat("Aria")
    for line, name in (("set Aria name=ARIA", "ARIA"), ("set Aria name=Wren", "Wren"), ("undo", "ARIA")):
        table.run(line)
        assert (aria.seat.character, aria.labels[0]) == (name, "End my turn")


def test_a_seat_goes_by_any_letter_case_in_the_next_encounter_and_never_by_an_id(table):
    aria, bram = table.seat("Aria"), table.seat("Bram")
    table.run("system pf2", "add Cleo side=party", "add bram side=party")
    assert (aria.seat.character, aria.labels, bram.labels) == ("Aria", [], ["Initiative"])


def test_a_rename_puts_no_two_players_on_one_seat(table):
    aria, bram = table.seat("Aria"), table.seat("Bram")
    table.run("remove Bram", "set Aria name=Bram")
    assert (aria.seat.character, bram.seat.character) == ("Aria", "Bram")


def test_a_device_has_another_id_at_each_table_and_keeps_no_key_of_one_that_has_ended(table):
    first = Player(table)
    table.press("Live")
    table.press("Replace the link")
    assert first.keyring.kept == {}
    second = Player(table, first.keyring)
    table.relay.withholds = lambda topic: topic.endswith("/state")
    table.press("Replace the link")
    assert len({first.device, second.device, Player(table, first.keyring).device}) == 3


def test_a_closed_tab_leaves_no_state_and_its_link_says_so_until_the_table_is_back(table):
    seated = table.seat("Aria")
    table.close_tab()
    table.gm.platform.live.tick = lambda: None
    assert table.relay.retained == {}
    late = Player(table)
    table.wait(TIMEOUT)
    assert (late.status, seated.status) == (ConnectionStatus.NO_TABLE, ConnectionStatus.NO_GM)
    assert "Nobody is running a table at this link" in panel(late)
    table.wait(ABANDONED)
    assert seated.status is ConnectionStatus.NO_TABLE
    table.reload()
    table.wait()
    assert late.status is seated.status is ConnectionStatus.LIVE


def with_a_new_field(message, real=envelope.encode):
    kind, data = json.loads(zlib.decompress(real(message)))
    return zlib.compress(json.dumps([kind, data | {"weather": "rain"} if kind == "State" else data]).encode())


def with_a_new_field_in_the_view(message, real=envelope.encode):
    if view := getattr(message, "view", ""):
        message = evolve(message, view=view.replace('"stage"', '"weather":"rain","stage"'))
    return real(message)


@pytest.mark.parametrize("newer", [with_a_new_field, with_a_new_field_in_the_view])
def test_a_phone_says_that_the_gms_segue_is_newer(table, monkeypatch, newer):
    aria = table.seat("Aria")
    monkeypatch.setattr(envelope, "encode", newer)
    table.forge(Signer(), "state", evolve(table.overheard("state")[-1], revision=999))
    assert (aria.status, aria.refusal) == (ConnectionStatus.LIVE, "")
    table.run("next")
    table.wait()
    for player in (aria, Player(table)):
        assert player.status is ConnectionStatus.OUTDATED
        assert NEWER in panel(player)
