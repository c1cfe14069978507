"""The laws hold for random valid recipes, with every game. `SEGUE_FIGHTS=2000` plays a hundred times as many."""

from collections import Counter
from math import ceil
from random import Random

import pytest

from pyapp.catalogue import GAMES
from pyapp.engine.core import Table
from pyapp.engine.rules import validation
from pyapp.engine.track import MarkStatus
from pyapp.formats import links
from pyapp.formats.exporters import EXPORTS
from pyapp.formats.saves import snapshot
from pyapp.systems.custom.fields import Scoring
from pyapp.systems.custom.recipe import recipe_of
from tests.engine import recipes
from tests.engine.fights import played
from tests.engine.plays import Play, by_the_laws
from tests.engine.test_laws import FIGHTS, fork, now, outcome
from tests.library import fights
from tests.strategies import seeded

CAST = ("Ash side=party", "Orc x2 group", "Birch side=party", "Cedar", "Dill side=neutral", "Elm arrives=2")
COMMANDS = 30


def prepared(random, game):
    lines = ["system custom", f"option game={game}", recipes.valid_options(random)]
    lines += [f"add {who} hp=9 {recipes.any_fields(random)}" for who in random.sample(CAST, random.randint(2, 6))]
    lines += random.sample(["event Lair 5", "effect Ash blessed rounds=2", "title Ford", "title Bridge"], 2)
    session = seeded(seed=random.randrange(999))
    for line in [*lines, "start"]:
        print(f"> {line}")
        assert not session.run(line) or "Ash" in line
    return session


def any_line(session, random):
    names = [f'"{who}"' for who in session.table().everyone] or ["Ash"]
    one, other, number = random.choice(names), random.choice(names), random.randint(1, 12)
    lines = [
        *["next"] * 6, *[f"pick {one}"] * 4, f"swap {one} {other}", f"swap {one} {other}",
        f"damage {one} {number}", f"heal {one} {number}", f"remove {one}", f"give {one}", f"place {one} {number}",
        f"effect {one} dazed rounds={number % 3 + 1}", f"effect {one} burning damage=3", f"effect {one} mending heal=2",
        f"effect {one} marked until={random.choice(['start', 'end'])}:{other}", f"move {one} after {other}",
        f"add Imp numbered hp=4 side={random.choice(['party', 'foe'])} {recipes.any_fields(random)}",
        f"add Pet numbered hp=4 follows={one}", f"set {one} follows={other}",
        f"set {one} {recipes.any_fields(random)}", f"set {one} hidden", f"event Bell{number} {number}",
        "delay", f"delay {number}", f"resume {one}", "ready", f"trigger {one}", "nextgroup",
    ]  # fmt: skip
    return random.choice(lines)


def is_sound_and_can_be_shown(session):
    table = session.table()
    validation.validate(table)
    assert snapshot.read(snapshot.write(table.encounter)) == table.encounter
    lanes = table.scheduler.lanes(table)
    keys = [mark.key for lane in lanes for mark in lane.marks]
    assert len(set(keys)) == len(keys)
    assert [lane.owner.id for lane in lanes if any(mark.status is MarkStatus.NOW for mark in lane.marks)] == list(
        now(session).acting
    )
    return fights.draw(session)


def undo_restores_and_repeats(session, earlier):
    step = session.history.present
    session.undo()
    assert session.encounter == earlier
    assert session.run(step.label) == ""
    assert (session.encounter, session.history.present.log) == (step.encounter, step.log)


def go_on(session, random):
    choices = now(session).choices
    line = f'pick "{session.table().creature(random.choice(choices))}"' if choices else "next"
    assert session.run(line) == ""


def a_whole_round_gives_each_its_turns_and_one_upkeep(encounter, random):
    """Everyone is made well and given ongoing healing, and the round after next is played with no meddling."""
    session = played("add Witness", fork(encounter))
    for who in (who for who in session.table().everyone if not who.event):
        session.run(f'revive "{who}"')
        played(f'set "{who}" hp=900 current_hp=500; effect "{who}" witnessed heal=1', session)
    watched, acted, log = now(session).round + 2, Counter(), []
    scores, recipe = {}, recipe_of(session.table())
    while now(session).round <= watched:
        go_on(session, random)
        log += session.history.present.log
        if now(session).round == watched:
            acted.update(now(session).acting)
            scores = scores or {turn: float(turn.count) / 4 for turn in session.table().fight.order.turns}
    texts = [said.text for said in log]
    in_it = log[texts.index(f"Round {watched}.") : texts.index(f"Round {watched + 1}.")]
    upkeeps = Counter(said.arguments[0] for said in in_it if "witnessed" in said.text)
    for who in (who for who in session.table().present if not who.passed_over and not who.event):
        own = [score for turn, score in scores.items() if turn.creature == who.id]
        assert len(own) == (1 if who.follows else who.stats[Scoring].turns)
        assert acted[who.id] == sum(max(1, ceil(score / recipe.passes)) if recipe.passes else 1 for score in own)
        assert upkeeps[who.name] == 1


def fight(game, seed):
    random = Random(f"{game} {seed}")
    session = prepared(random, game)
    start = session.history
    before = Table(session.rules, start.steps[-2].encounter)
    terms = by_the_laws({}, Play(before, session.parse("start"), start.present))
    for _ in range(COMMANDS):
        line, table, earlier = any_line(session, random), session.table(), session.history
        print(f"> {line}")  # pytest shows these lines, as a transcript, for a fight that fails.
        session.run(line)
        if session.history is earlier:
            continue
        undo_restores_and_repeats(session, table.encounter)
        terms = by_the_laws(terms, Play(table, session.parse(line), session.history.present))
        offers = [offer for offer in is_sound_and_can_be_shown(session) if not offer.asks]
        for offer in random.sample(offers, min(2, len(offers))):
            answer, *_ = outcome(fork(session.encounter), offer.command)
            # The end of a turn can bring down the one who was to be picked, or raise another who comes first.
            changes_health = any(effect.damage or effect.healing for effect in session.encounter.effects)
            assert answer is None or (offer.command.verb in ("pick", "nextgroup") and changes_health), offer
    linked = links.read_gm(links.gm_fragment(session.encounter))
    assert fork(linked).run("order") == session.run("order")
    assert all(
        export.write(session.rules, session.history) for export in EXPORTS if export.key in ("foundry", "discord")
    )
    a_whole_round_gives_each_its_turns_and_one_upkeep(session.encounter, random)


@pytest.mark.parametrize("game", GAMES)
def test_the_laws_hold_for_any_recipe(game):
    for seed in range(max(FIGHTS // 5, 1)):
        fight(game, seed)


def test_a_recipe_starts_unless_it_has_a_fault_and_then_it_gives_the_reason():
    random, answers = Random(0), Counter()
    for _ in range(150):
        session = played(f"system custom; {recipes.any_options(random)}; add Ash side=party; add Orc")
        faults = [f"refused: {fault}" for fault in recipe_of(session.table()).faults()]
        answers[answer := session.run("start")] += 1
        assert answer == next(iter(faults), "")
    assert len(answers) == 6
