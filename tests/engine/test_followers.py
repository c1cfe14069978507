"""Whatever the GM does, followers keep the laws of turns, and stay behind their leaders (E2)."""

from random import Random

import pytest

from pyapp.catalogue import SYSTEMS, ruleset
from pyapp.engine.rules import validation
from pyapp.engine.rules.following import leader_of
from pyapp.systems.features.followers import Followers, Stragglers
from tests.engine.fights import played
from tests.engine.plays import Play, by_the_laws
from tests.engine.test_laws import FIGHTS
from tests.strategies import seeded

NAMES = ("Ash", "Birch", "Cedar", "Dill", "Elm", "Fir", "Gum")
LINES = (
    *["next"] * 8,
    "add {a} hp=9 follows={b}",
    "add {a} hp=9 follows={b} sustained_by={b}",
    "add {a} hp=9 init={count}",
    "set {a} follows={b}",
    "set {a} follows=",
    "remove {a}",
    "release {a}",
    "damage {a} 6",
    "heal {a} 6",
    "effect {a} dazed rounds=1",
    "delay",
    "delay {count}",
    "resume {a}",
    "resume {a} before",
    "ready",
    "trigger {a}",
    "place {a} {count}",
    "move {a} before {b}",
    "move {a} after {b}",
    "give {a}",
    "shift {a} 7",
    "lag {a} 4",
    "grant {a}",
)


def stays_behind_its_leader(table):
    order, apart = table.fight.order, table.state(Stragglers).apart
    for before, turn in zip([None, *order.turns], order.turns, strict=False):
        leader = leader_of(table, table.creature(turn.creature)) if turn.id == turn.creature else None
        # Above 20 in fluid, the two go down to their second turns one after the other.
        if leader and turn.id not in apart and not order.turn(leader.id).trail:
            assert before.count == turn.count == order[leader.id].count
            assert before.id == leader.id or table.creature(before.creature).follows


@pytest.mark.parametrize("system", SYSTEMS)
def test_followers_keep_the_laws_and_their_places(system):
    for seed in range(max(FIGHTS // 4, 1)):
        random, terms = Random(seed), {}
        session = played(
            "add Ash hp=9 side=party; add Birch hp=9 follows=Ash; add Cedar hp=9; add Dill hp=9 follows=Cedar; start",
            seeded(system, seed),
        )
        for _ in range(60):
            a, b = random.sample(NAMES, 2)
            line = random.choice(LINES).format(a=a, b=b, count=random.choice((3, 10, 10, 18, 26)))
            table, earlier = session.table(), session.history.present
            session.run(line)
            if (step := session.history.present) is not earlier:
                terms = by_the_laws(terms, Play(table, session.parse(line), step))
                validation.validate(session.table())
                if ruleset(system).features_of(Followers):
                    stays_behind_its_leader(session.table())
