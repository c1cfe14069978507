"""Laws that hold in every pairing of a system and a game. `SEGUE_FIGHTS=2000` plays 100 fights of each."""

from copy import copy
from itertools import islice, pairwise, permutations, product
from random import Random

import pytest

from pyapp.catalogue import GAMES, SYSTEMS
from pyapp.engine import gate
from pyapp.engine.combat.actions import legendary_options
from pyapp.engine.commands.base import command
from pyapp.engine.rules import validation
from pyapp.engine.state.history import History, Step
from pyapp.engine.state.results import Degree, ResultKind
from pyapp.formats import saves
from pyapp.formats.saves import snapshot
from pyapp.session import Session
from tests.engine import battles
from tests.engine.fights import played
from tests.engine.plays import Play, by_the_laws
from tests.engine.test_laws import FIGHTS, fork
from tests.strategies import card_offers, seeded

COMMANDS = 50


def hit_points(session):
    return {who.name: (who.current_hp, who.temp) for who in session.encounter.creatures}


def a_refusal_changes_nothing(session, before):
    assert vars(session) == vars(before)


def the_state_is_sound_and_survives_a_save(session):
    validation.validate(session.table())
    assert snapshot.read(snapshot.write(session.encounter)) == session.encounter


def the_dead_are_never_called_and_gain_nothing(session, before, line):
    now, earlier = (each.rules.scheduler.now(each.table()) for each in (session, before))
    for dead in (who for who in before.encounter.creatures if who.dead):
        after = session.table().find(dead.id)
        if after and not line.startswith(("revive", "set", "option", "undo", "overrule", "give")):
            assert (after.dead, after.current_hp) == (True, dead.current_hp)
            assert dead.id not in now.acting or dead.id in earlier.acting


def every_offer_on_a_card_is_accepted(session):
    for offer in card_offers(session.table()):
        if not offer.asks:
            answer = fork(session.encounter).run(session.write(offer.command))
            # A button that is a Next is refused when Next is.
            assert not answer or (offer.command.verb.startswith("next") and answer.endswith("(G10)")), answer
    for who, actions in legendary_options(session.table()) if session.table().started else ():
        for action in actions:
            fork(session.encounter).do(command("use", who=who, action=action.name, targets="Ash"))


def the_word_that_a_line_already_has_changes_no_hit_points(session):
    for line, (_, result) in enumerate(session.history.results, start=1):
        words = {Degree.FAILURE: "fail", Degree.SUCCESS: "pass"}
        if result.kind is ResultKind.ATTACK:
            words = {Degree.FAILURE: "miss", Degree.SUCCESS: "hit", Degree.CRITICAL_SUCCESS: "crit"}
        if result.degree in words:
            twin = copy(session)
            assert twin.run(f"overrule {line} {words[result.degree]}") == ""
            assert hit_points(twin) == hit_points(session)
            assert len(twin.history.steps) == len(session.history.steps)


def turns_and_effects_keep_their_laws(session, terms):
    """Check each new step. Overruling a result can make several."""
    for earlier, step in pairwise(session.history.steps):
        if step not in terms:
            before = fork(earlier.encounter)
            terms[step] = by_the_laws(terms[earlier], Play(before.table(), before.parse(step.label), step))


def fight(system, game, seed):
    random, session = Random(f"{system} {game} {seed}"), seeded(seed=seed)
    played("; ".join(battles.setting(system, game)), session)
    session.history = History((Step(session.encounter),))
    terms = {session.history.present: {}}
    for _ in range(COMMANDS):
        line, before = battles.any_line(session, random), copy(session)
        print(f"> {line}")  # pytest shows these lines, as a transcript, for a fight that fails.
        if session.run(line):
            a_refusal_changes_nothing(session, before)
            continue
        turns_and_effects_keep_their_laws(session, terms)
        the_state_is_sound_and_survives_a_save(session)
        the_dead_are_never_called_and_gain_nothing(session, before, line)
        every_offer_on_a_card_is_accepted(session)
        the_word_that_a_line_already_has_changes_no_hit_points(session)
    reopened = Session.of(saves.read_file(saves.write_file(session.save)))
    assert (reopened.encounter, reopened.history.results) == (session.encounter, session.history.results)


@pytest.mark.parametrize(("system", "game"), list(product(SYSTEMS, GAMES)))
def test_the_laws_hold(system, game):
    for seed in range(max(FIGHTS // 20, 1)):
        fight(system, game, seed)


@pytest.mark.parametrize(("first", "second"), list(permutations(GAMES, 2)))
def test_the_game_can_change_in_mid_fight(first, second):
    session = played(
        f"system classic; option game={first}; add Orc hp=9 init=20; add Ash side=party hp=9 con=20 init=15;"
        "add Elf side=party hp=9 init=10; add Rat hp=2 init=5; start; effect Elf burning damage=1 ends=dex:15;"
        "damage Ash 12; damage Rat 2; next; next; next"
    )
    before, order, effects = session.encounter, session.run("order"), session.run("show Elf effects")

    played(f"option game={second}", session)

    the_state_is_sound_and_survives_a_save(session)
    every_offer_on_a_card_is_accepted(session)
    assert [session.run(line) for line in ("order", "show Elf effects", "show Elf check")] == [order, effects, "DC 15"]
    at_zero = second in ("pf1", "3.5") and first in ("5e2014", "5e2024", "pf2")
    assert session.run("show Ash state") == ("down" if second == "plain" else "disabled" if at_zero else "dying")
    assert played("undo", session).encounter == before


@pytest.mark.parametrize(("system", "game"), list(product(("classic", "5e2024", "countup"), GAMES)))
def test_looking_ahead_stops_at_no_recharge_and_no_check(system, game):
    session = played(
        f"system {system}; option game={game}; add Orc hp=99 init=1; add Ash side=party hp=9 con=20 init=2;"
        "action Orc Puff recharge=6; use Orc Puff; start; damage Ash 10;"
        "effect Orc,Ash dazed ends=wis:30; effect Orc burning damage=1"
    )
    assert len(list(islice(gate.play_ahead(session.table()), 6))) == 6
