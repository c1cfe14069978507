"""Systems and games are lists of features: any pair plays, and only what is in the list exists."""

import ast
from collections import Counter
from itertools import product
from random import Random

import attrs
import pytest

from pyapp.catalogue import GAMES, SYSTEMS, load_everything, ruleset, system_named
from pyapp.engine import gate
from pyapp.engine.combat.statistics import Statistics
from pyapp.engine.commands.base import command
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import fields_of
from pyapp.engine.core.ruleset import System
from pyapp.engine.rules import counters, effect_commands, questions, roster, stages
from pyapp.engine.state.encounter import Creature, Encounter
from pyapp.engine.state.history import History, Step
from pyapp.formats import links, saves
from pyapp.formats.links import abridged
from pyapp.formats.saves import snapshot
from pyapp.games.features.death_saves import DeathSaves
from pyapp.session import Session
from pyapp.systems.segments.system import SEGMENTS
from tests.engine import trials
from tests.engine.fights import badges, cards, labels, played, pressed, sheet
from tests.library import fights
from tests.players.fights import lane, view
from tests.strategies import all_offers
from tests.transcripts import ROOT

every_pairing = pytest.mark.parametrize(("system", "game"), list(product(SYSTEMS, GAMES)))
TRIO = "add Ash side=party hp=9 ac=15; add Birch hp=9; add Cedar hp=9"
SHARED = [verb for module in (stages, roster, effect_commands, counters, questions) for verb in module.VERBS]


def new(system, game=""):
    return fights.seeded(Session(History((Step(Encounter(system, game)),))), 0)


def repeated(names):
    return [name for name, times in Counter(names).items() if times > 1]


def plays_at_random_and_reads_back(session, commands=40):
    taken = 0
    for _ in fights.at_random(session, Random(1), commands):
        assert snapshot.read(snapshot.write(session.encounter)) == session.encounter
        taken += 1
    assert taken > commands / 4
    reopened = Session.of(saves.read_file(saves.write_file(session.save)))
    assert (reopened.encounter, reopened.history.log) == (session.encounter, session.history.log)
    assert snapshot.write(links.read_gm(links.gm_fragment(session.encounter))) == abridged.abridge(session.encounter)


@every_pairing
def test_no_two_features_of_a_pairing_claim_one_name(system, game):
    rules = ruleset(system, game)
    for records in (rules.field_records, rules.state_records, rules.option_records):
        assert repeated(name for record in records for name in attrs.fields_dict(record)) == []
    # Two features may share the very same command, as both kinds of concentration do.
    verbs = {id(verb): verb for verb in (*SHARED, *(verb for each in rules.features for verb in each.verbs))}.values()
    assert repeated(verb.name for verb in verbs) == []
    assert not any(Session().is_own(command(verb.name)) for verb in verbs)
    assert repeated(param.key for param in (*fields_of(Creature), *rules.fields)) == []
    for verb in verbs:
        assert repeated(param.key for param in verb.params_in(rules)) == []


@every_pairing
def test_every_pairing_plays_and_saves_and_reads_back(system, game):
    session = played(f"{TRIO}; start; damage Ash 9", new(system, game))
    plays_at_random_and_reads_back(session)
    assert session.rules is ruleset(system, session.encounter.game)


@every_pairing
def test_what_is_not_in_the_list_has_no_command_no_field_and_no_offer(system, game):
    session = played(f"{TRIO}; start; damage Ash 9", new(system, game))
    own, others = session.rules, load_everything()
    verbs = {verb.name for verb in (*SHARED, *(verb for feature in own.features for verb in feature.verbs))}
    keys = {param.key for feature in own.features for record in feature.fields for param in fields_of(record)}
    foreign_verbs = {name for rules in others for name in gate.verbs_of(rules)} - verbs
    foreign_keys = {param.key for rules in others for param in rules.fields} - keys
    assert foreign_verbs
    assert foreign_keys
    for name in foreign_verbs:
        assert session.run(name).startswith(f"refused: {system} has no “{name}”")
    for key in foreign_keys:
        with pytest.raises(Refusal, match=f"no field of “set” in {system} called “{key}”"):
            session.do(command("set", who="Birch", **{key: 1}))
    for _ in range(4):
        assert {offer.command.verb for offer in all_offers(session.table())} <= verbs
        fights.advance(session)


def test_giving_death_saves_to_segments_is_one_line(monkeypatch):
    script = "system segments; add Ash side=party hp=9; add Birch; start; damage Ash 9"
    assert played(script).run("deathsave Ash 12").startswith("refused: segments has no “deathsave”")

    with trials.installed(monkeypatch, "segments", System(SEGMENTS.scheduler, (*SEGMENTS.features, DeathSaves()))):
        session = played(f"{script}; deathsave Ash 12; damage Ash 1")
        assert session.run("show Ash death-saves") == "1 passed, 1 failed"
        pressed(session, sheet(session, "Ash")["Failed death save"])
        assert badges(session, "Ash") == lane(session, "Ash").badges == ("1 passed, 2 failed",)
        assert played("deathsave Ash 20", session).run("show Ash hp") == "1"
        plays_at_random_and_reads_back(session)


@pytest.mark.parametrize("name", SYSTEMS)
def test_a_new_feature_needs_no_other_change(name, monkeypatch):
    system = system_named(name)
    with trials.installed(monkeypatch, name, attrs.evolve(system, features=(*system.features, trials.Blinded()))):
        session = played(f"{TRIO}; start", new(name))

        def armor_class():
            return int(session.run("show Ash ac")), lane(session, "Ash").ac

        assert armor_class() == (15, 15)
        pressed(session, sheet(session, "Ash")["Blind"])
        assert armor_class() == (13, 13)
        assert "blinded" in badges(session, "Ash")
        assert "blinded" in lane(session, "Ash").badges
        assert "Blind a creature" in session.run("help blind")
        played("set Ash blindsight=yes", session)
        assert armor_class() == (15, 15)
        plays_at_random_and_reads_back(session)


@pytest.fixture
def dealt(monkeypatch):
    with trials.installed(monkeypatch, "cards", trials.CARDS):
        yield played(f"{TRIO}; dice 10 13 6; start", new("cards"))


def test_a_system_of_cards_shows_its_labels(dealt):
    assert dealt.run("order") == "Birch Ace, Ash Jack, Cedar 7"
    assert dealt.run("now") == "round 1 at Ace: Birch"
    assert played("next", dealt).run("now") == "round 1 at Jack: Ash"
    assert view(dealt).clock == "Jack"
    assert [each.marks[0].when for each in view(dealt).lanes if each.name == "Ash"] == ["Jack"]
    plays_at_random_and_reads_back(dealt)


def test_a_system_of_cards_has_nothing_of_the_d20_systems(dealt):
    assert dealt.rules.field_records == Statistics.fields
    assert {"delay", "resume", "ready", "trigger", "react"}.isdisjoint(dealt.verbs)
    assert {"dodge", "mod"}.isdisjoint(gate.params_of(dealt.rules, "add"))
    assert labels(cards(dealt)["Birch"].offers) == labels(sheet(dealt, "Birch").values()) == []


def test_no_class_is_more_than_three_deep():
    """The source is read and not imported, because some of it runs only in a browser."""
    trees = (ast.parse(path.read_text("utf-8")) for path in ROOT.glob("pyapp/**/*.py"))
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]

    def depth(cls):
        names = {ast.unparse(base).partition("[")[0].rpartition(".")[2] for base in cls.bases}
        # Of classes that share a name, the deepest counts.
        return 1 + max((depth(each) for each in classes if each.name in names and each is not cls), default=0)

    depths = [(cls.name, depth(cls)) for cls in classes]
    assert ("Ties", 3) in depths
    assert [name for name, deep in depths if deep > 3] == []
