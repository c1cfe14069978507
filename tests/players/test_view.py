import pytest
from attrs import evolve

from pyapp.catalogue import SYSTEMS
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.player_view.view import PlayerView
from pyapp.engine.state.encounter import Stage
from pyapp.engine.state.history import History
from tests.players.fights import fight, lane, lined_up, play, sent, view

every_system = pytest.mark.parametrize("system", SYSTEMS)


def names(session):
    return [each.name for each in view(session).lanes]


@every_system
def test_it_tells_who_acts_and_who_is_next(system):
    session = lined_up(system, "Ada side=party", "Stalker hidden", "Ogre", "Bo side=party")
    shown = view(session)
    assert (shown.acting, shown.next) == (("Ada",), ("Ogre",))
    assert shown.round.endswith("Round 1")
    assert shown.clock in ("count 19", "segment 1")
    assert [each.name for each in shown.lanes if each.acting] == ["Ada"]
    assert shown.axis.now == lane(session, "Ada").marks[0].at


def test_after_the_last_turn_comes_the_first_that_is_called():
    session = play(lined_up("d20", "Ogre hp=5", "Ada side=party", "Bo side=party"), "next\nnext\ndamage Ogre 6")
    assert view(session).next == ("Ada",)


def test_all_who_share_a_segment_act_and_come_next_together():
    session = fight(
        "segments", "add A fixed=2\nadd B fixed=2\nadd C fixed=5\nadd D fixed=5\nadd E fixed=6\nstart\nnext"
    )
    assert (view(session).acting, view(session).next) == (("A", "B"), ("C", "D"))


@every_system
def test_before_the_start_it_shows_the_party_only(system):
    session = fight(system, 'add Guard x2 side=party\nset "Guard 1" hidden\nadd Ogre\nadd Late side=party arrives=2')
    assert (names(session), view(session).axis) == (["Guard 1"], None)


@pytest.mark.parametrize(
    ("damage", "word"),
    [(0, "unhurt"), (1, "hurt"), (9, "hurt"), (10, "bloodied"), (19, "bloodied"), (20, "bloodied"), (21, "down")],
)
def test_a_foes_health_is_a_word(damage, word):
    session = play(lined_up("d20", "Ada side=party", "Ogre hp=20 ac=15"), f"damage Ogre {damage}")
    ogre = lane(session, "Ogre")
    assert (ogre.health, ogre.hp, ogre.max_hp, ogre.ac, ogre.badges) == (word, None, None, None, ())


def test_the_gm_reveals_one_thing_at_a_time_and_can_take_it_back():
    session = play(lined_up("d20", "Ogre hp=20 ac=15", "Ada side=party"), 'title Lair\nready "Ada moves"')

    def extras():
        ogre = lane(session, "Ogre")
        return ogre.hp, ogre.ac, ogre.bars[0].caption, view(session).title

    assert extras() == (None, None, "", "")
    play(session, "reveal hp title")
    assert extras() == (20, None, "", "Lair")
    play(session, "reveal ac spells hp=no")
    assert extras() == (None, 15, "Ada moves", "Lair")
    play(session, "undo")
    assert extras() == (20, None, "", "Lair")
    with pytest.raises(Refusal, match="hp, ac, spells or title"):
        play(session, "reveal")


@every_system
def test_nothing_changes_during_a_hidden_turn(system):
    session = lined_up(system, "Ada side=party hp=20", "Stalker hidden", "Lurker hidden", "Bo side=party")
    before = sent(session)
    for line in ("next", "damage Ada 5", "effect Ada poisoned rounds=2", "next", "add Ogre hidden init=9"):
        assert sent(play(session, line)) == before
    play(session, "remove Ogre\nnext")
    assert (view(session).acting, lane(session, "Ada").hp) == (("Bo",), 15)


@every_system
def test_a_fight_that_opens_with_a_hidden_turn_has_not_started(system):
    session = lined_up(system, "Stalker hidden", "Ada side=party")
    assert view(session).stage is Stage.PREPARED or view(session).clock == "declarations"
    assert "Stalker" not in sent(session)


@every_system
def test_one_that_is_hidden_during_a_hidden_turn_goes_at_once_and_stays_gone(system):
    session = play(lined_up(system, "Ogre", "Stalker hidden", "Ada side=party"), "next\nset Ogre hidden")
    assert (names(session), view(session).acting, view(session).clock) == (["Ada"], (), "")
    assert names(play(session, "remove Ogre")) == ["Ada"]


@every_system
def test_a_hidden_turn_with_no_history_shows_nobody_acting(system):
    session = play(lined_up(system, "Ada side=party", "Stalker hidden"), "next")
    session.history = History(session.history.steps[-1:])
    shown = view(session)
    assert (shown.acting, shown.clock, shown.axis.now, names(session)) == ((), "", None, ["Ada"])


def test_an_empty_segment_looks_like_a_hidden_one():
    session = fight("segments", "add Ada side=party fixed=1,4\nadd Stalker hidden fixed=3\nstart\nnext")
    before = sent(session)
    assert [sent(play(session, "step")) == before for _ in range(3)] == [True, True, False]


def test_a_reaction_does_not_give_away_the_hidden_turn_that_it_interrupts():
    session = fight("5e2014", "add Ada side=party init=19\nadd Stalker hidden init=7\nstart\nready x\ntrigger Ada")
    shown = view(session)
    assert (shown.acting, shown.clock, shown.axis.now) == (("Ada",), "", -19)


def test_ties_and_copies_count_only_those_in_view():
    session = fight("5e2014", 'add Goblin x3 init=12\nset "Goblin 2" hidden\nstart')
    shown = [(each.name, mark.label, mark.behind) for each in view(session).lanes for mark in each.marks]
    assert shown == [("Goblin 1", "12.2", 0), ("Goblin 2", "12.1", 1)]


def test_typed_words_do_not_name_what_is_hidden_or_give_a_copys_true_number():
    session = play(
        fight("d20", 'add Ada side=party init=19\nadd Stalker hidden\nadd Orc x2\nset "Orc 1" hidden\nstart'),
        """effect Ada "held by stalker" until=end:Stalker
        effect Ada "marked by Orc 2, an orc" rounds=2
        ready "Stalker moves" """,
    )
    play(session, "give Ada")
    assert lane(session, "Ada").effects == ("held by something", "marked by Orc 1, an orc (2 rounds)")
    assert "talker" not in sent(session)


def test_the_partys_spells_and_plans_show_and_a_foes_do_not():
    session = fight(
        "segments",
        """add Mira side=party caster_level=5
        add Lich caster_level=9
        start
        declare Mira cast spell=Fireball start=1
        declare Lich cast spell=Doom start=2""",
    )
    assert (lane(session, "Lich").marks, lane(session, "Lich").bars) == ((), ())
    play(session, "next")
    assert [bar.caption for each in view(session).lanes for bar in each.bars] == ["Fireball", ""]


def test_a_mark_keeps_its_key_as_it_moves():
    session = fight("fluid", "add Ada side=party init=25\nadd Ogre init=10\nstart")
    key = lane(session, "Ada").marks[0].key
    play(session, "next")
    assert [mark.when for mark in lane(session, "Ada").marks if mark.key == key] == ["5"]


def test_two_with_one_public_name_have_their_own_keys():
    session = fight("d20", 'add "Agent 2"\nadd Agent x2\nstart')
    assert sorted(names(session)) == ["Agent 1", "Agent 2", "Agent 2"]
    assert len({each.key for each in view(session).lanes}) == 3


@every_system
def test_after_the_end_it_shows_who_is_left(system):
    session = play(lined_up(system, "Ada side=party", "Stalker hidden", "Ogre hp=3"), "damage Ogre 4\nnext\nend")
    shown = view(session)
    assert [(each.name, each.health, each.marks) for each in shown.lanes] == [("Ada", None, ()), ("Ogre", "down", ())]
    assert evolve(shown, lanes=(), round="") == PlayerView(Stage.FINISHED, system=system)


@pytest.mark.parametrize(("reveal", "shown"), [("", [3, 0]), ("reveal hp", [3, 3])])
def test_a_foes_temporary_hit_points_are_as_secret_as_its_others(reveal, shown):
    session = play(lined_up("d20", "Ada side=party hp=9", "Ogre hp=9"), f"temp Ada,Ogre 3\n{reveal}")
    assert [each.temp for each in view(session).lanes] == shown


def test_only_the_partys_badges_are_shown():
    session = lined_up("d20", "Ada side=party", "Ogre", "Bo side=party")
    assert [each.badges for each in view(session).lanes] == [(), (), ("flat-footed",)]


def test_the_party_sees_its_own_numbers():
    session = play(lined_up("pf2", "Ada side=party hp=9"), "damage Ada 2\neffect Ada frightened value=2")
    ada = lane(session, "Ada")
    assert (ada.side, ada.hp, ada.max_hp, ada.effects) == ("party", 7, 9, ("frightened 2",))


def test_the_party_sees_its_own_ac_and_what_moves_its_count():
    session = lined_up("fluid", "Ada side=party ac=15", "Ogre ac=15")
    play(session, "lag Ada 2\nlag Ogre 2\neffect Ogre prone\neffect Ada,Ogre cursed secret")
    assert [(each.ac, each.effects) for each in view(session).lanes] == [(15, ("lag",)), (None, ("prone",))]


def test_an_effect_shows_the_segments_that_it_has_left():
    session = play(lined_up("countup", "Ada side=party"), "effect Ada lit segments=3")
    assert lane(session, "Ada").effects == ("lit (3 segments)",)


def test_an_event_has_no_side_and_health_needs_both_numbers():
    session = play(lined_up("d20", "Ooze current_hp=5"), "event Roof 3")
    assert [(each.side, each.health) for each in view(session).lanes] == [("foe", None), (None, None)]


def test_the_round_is_named_from_the_start_to_after_the_end():
    session = fight("d20", "add Ada side=party init=9\nadd Ogre unaware init=5")
    rounds = [view(play(session, line)).round for line in ("", "start", "next", "end")]
    assert rounds == ["", "Surprise round", "Round 1", "Round 1"]


def test_copies_keep_the_numbers_under_which_they_were_first_seen():
    session = fight("d20", 'add Orc x2 group init=9\nset "Orc 1" hidden\nstart\nset "Orc 1" hidden=no')
    assert names(session) == ["Orc 2", "Orc 1"]


def test_the_kind_of_a_hidden_copy_and_a_longer_name_are_kept_back_too():
    session = lined_up("d20", "Ada side=party", "Wolf x2 hidden", "Shade hidden", '"Shade king" hidden')
    play(session, 'effect Ada "bitten by a wolf"\neffect Ada "held by Shade king"')
    assert lane(session, "Ada").effects == ("bitten by a something", "held by something")
