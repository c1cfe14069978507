"""Twin fights share all that is public, and differ in every secret. The players must not be able to tell them apart."""

from contextlib import suppress
from random import Random

import pytest
from attrs import evolve

from pyapp.catalogue import SYSTEMS, ruleset
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.player_view import marks, results
from pyapp.engine.player_view import view as player_view
from pyapp.engine.state.encounter import Stage
from pyapp.formats.links.player import read_payload
from pyapp.systems.countup.system import Countup
from pyapp.systems.segments.system import Segments
from tests.players.fights import fight, play, sent, view

SEEDS = range(8)
TURNS = 14


class Twin:
    """Its `public` chance is the same as its twin's, and its `secret` chance is its own."""

    def __init__(self, system, seed, secrets, extra=""):
        self.scheduler = ruleset(system).scheduler
        self.public, self.secret = Random(seed), Random(f"{seed} {secrets}")
        self.session = fight(system, f"title {self.word()}\n{extra}")
        if system == "custom":
            self.do("option holding=yes")
        self.hidden, self.scale, self.order = [], {}, 99

    def word(self):
        return f"secret{self.secret.randrange(10**9)}"

    def do(self, line):
        play(self.session, line)

    def place(self, chance, *, seen):
        """Ties are common. Those in view never roll off, because the order added or a modifier parts them."""
        if isinstance(self.scheduler, Segments):
            return f"fixed={','.join(map(str, chance.sample(range(1, 11), chance.randint(1, 3))))}"
        if isinstance(self.scheduler, Countup):
            self.order -= seen
            return f"init={chance.randint(1, 5)} order={self.order if seen else chance.randint(90, 99)}"
        self.order -= 4 * seen
        modifier = self.order + self.secret.randrange(3) if seen else chance.randint(70, 99)
        return f"init={chance.choice([3, 12, 12, 18, 18, 26 if seen else 44])} mod={modifier}"

    def add_secrets(self):
        for _ in range(self.secret.randrange(3)):
            name, place = self.word(), self.place(self.secret, seen=False)
            line = self.secret.choice(
                [
                    f"add {name} hidden hp=30 {place}",
                    f"add {name} hidden side=party {place}",
                    f"add {name} arrives=99 {place}",
                    f"event {name} {self.secret.randint(1, 10)} hidden",
                ]
            )
            self.do(line)
            self.hidden += [name] * line.startswith("add")

    def prepare(self):
        for name in ("Ada", "Bo"):
            self.add_secrets()
            self.do(f"add {name} side=party hp=400 ac=15 note={self.word()} {self.place(self.public, seen=True)}")
        for name, side in (("Ogre", "foe"), ("Witch", "foe"), ("Hermit", "neutral")):
            self.add_secrets()
            self.scale[name] = self.secret.randint(1, 9)
            numbers = f"hp={20 * self.scale[name]} ac={self.secret.randint(5, 30)} note={self.word()}"
            self.do(f"add {name} side={side} {numbers} {self.place(self.public, seen=True)}")
            self.arm(name)
        self.do("add Imp hidden arrives=99 numbered\nadd Imp numbered hidden arrives=99")
        for _ in range(self.secret.randrange(3)):
            self.do(f"add Imp hidden {self.place(self.secret, seen=False)}")
        self.do(f"add Imp {self.place(self.public, seen=True)}")
        if self.secret.random() < 0.5:
            # The imp in view has no hit points, so its health stays the same.
            self.do(f'effect "{self.session.encounter.creatures[-1]}" regeneration heal=5 stopped_by=fire')

    def arm(self, name):
        """A foe's bonus, defences, counters and unused actions are its own."""
        secret = self.secret
        self.do(f"action {name} Claw hit={secret.randint(0, 9)} damage=2:slashing tags={self.word()}")
        self.do(f"action {name} Breath save=dex:13 half damage=4:fire")
        self.do(f"action {name} {self.word()} hit={secret.randint(0, 9)} recharge={secret.randint(2, 6)}")
        self.do(f"set {name} saves=wis:{secret.randint(0, 9)} resist=cold:{secret.randint(1, 9)} immune={self.word()}")
        self.do(f'counter {name} "Legendary Resistance" {secret.randint(1, 3)}')

    def fight(self):
        """Blows and saves that the players see, among some that they do not."""
        foe, face = self.public.choice(list(self.scale)), self.public.choice([2, 19])
        self.do(f"dice {face} 1")
        claw = f"Claw Bo {'hit' if face > 2 else 'miss'}=Bo"
        self.do(f"use {foe} {self.public.choice([claw, 'Breath Bo'])}")
        self.do("dice")
        self.do(f"damage {foe} 0 save=wis:{self.secret.randint(5, 25)}")
        for name in self.hidden[:1]:
            self.do(f"action {name} {self.word()} hit=0")
            self.do(f"use {name} {self.session.table().named(name).actions[-1]} Ada miss=Ada")
        if self.secret.random() < 0.5:
            self.do(f"effect Ada {self.word()} secret ends=wis:12")
        with suppress(Refusal):  # No check may be open.
            self.do(f"check Ada {self.secret.randint(1, 20)}")

    def meddle(self):
        foe = self.secret.choice(list(self.scale))
        lines = [
            f"set {foe} ac={self.secret.randint(5, 30)} note={self.word()}",
            f"effect {self.secret.choice([foe, 'Ada'])} {self.word()} secret rounds={self.secret.randint(1, 3)}",
            f"counter {foe} {self.word()} 3",
            *(f"effect {name} {self.word()} rounds=2" for name in self.hidden[:1]),
            *(f"damage {name} 1" for name in self.hidden[:1]),
        ]
        for line in self.secret.sample(lines, 2):
            self.do(line)

    def act(self):
        """Something that the players do see, with secret details."""
        shown, foe = view(self.session), self.public.choice(list(self.scale))
        deed, points = self.public.random(), self.public.randint(1, 3)
        self.do(
            f"damage {foe} {points * self.scale[foe]}"
            if not isinstance(self.scheduler, Segments)
            else f"damage Ada {points}"
        )
        self.do(f"effect {foe} slowed" if deed < 0.2 else f"damage Bo {points}")
        if shown.clock == "declarations":
            self.do(f"declare Witch cast spell={self.word()} start={points} level={self.secret.randint(1, 9)}")
        elif shown.acting == ("Witch",) and isinstance(self.scheduler, Countup):
            with suppress(Refusal):  # Her last spell may be landing.
                self.do(f"cast {points} 4 spell={self.word()}")
        elif shown.acting == ("Ogre",) and not isinstance(self.scheduler, Segments):
            self.do(f"ready {self.word()}")

    def wait_for_a_public_moment(self):
        while not self.in_view():
            self.do("next")

    def in_view(self):
        table = self.session.table()
        now = self.session.rules.scheduler.now(table)
        return now.at is None or any(not table.creature(each).hidden for each in now.acting)

    def broadcast(self):
        """Each payload that differs from the one before."""
        payloads, do = [sent(self.session)], self.do

        def watched(line):
            do(line)
            if payloads[-1] != (text := sent(self.session)):
                payloads.append(text)

        self.do = watched
        self.prepare()
        self.do("start")
        for _ in range(TURNS):
            self.wait_for_a_public_moment()
            self.meddle()
            if self.public.random() < 0.3:
                self.fight()
            self.act()
            self.wait_for_a_public_moment()
            self.do("next")
        self.wait_for_a_public_moment()
        self.do("end")
        return payloads


def differ(system, seed, extra=""):
    return Twin(system, seed, "one", extra).broadcast() != Twin(system, seed, "other", extra).broadcast()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_twins_send_the_same_bytes_at_the_same_moments(system, seed):
    one, other = (Twin(system, seed, secrets).broadcast() for secrets in ("one", "other"))
    assert one == other
    assert not any("secret" in text for text in one)
    assert sum(read_payload(text).stage is Stage.RUNNING for text in one) > TURNS
    assert any(read_payload(text).results for text in one)


@pytest.mark.parametrize("flag", ["hp", "ac", "spells", "title"])
@pytest.mark.parametrize("system", ["fluid", "segments", "countup"])
def test_twins_differ_in_whatever_is_revealed(system, flag):
    assert any(differ(system, seed, f"reveal {flag}") for seed in SEEDS)


LEAKS = {
    "hidden turns": (player_view, "_is_public", lambda table: True),
    "ids in lane keys": (player_view, "_keys", lambda names: {each: str(each) for each in names}),
    "the GM's copy numbers": (player_view, "public_names", lambda seen: {each.id: each.name for each in seen}),
    "hidden attackers": (results.Telling, "_name", lambda self, who, then: str(then.find(who) or "")),
    "regeneration": (player_view, "_is_plain_to_see", lambda effect: not effect.detail),
    "the GM's tie labels": (marks, "_tie_labels", lambda marks: {}),
    "the GM's behind": (marks, "_places_behind", lambda marks: {mark.key: mark.behind for mark in marks}),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_twins_expose_a_leak(leak, monkeypatch):
    monkeypatch.setattr(*LEAKS[leak])
    assert any(differ("fluid", seed) for seed in SEEDS)


@pytest.mark.parametrize(
    "line", ["compress Ogre 3", "lag Ogre 2", "set Ogre feats=improved,quick,rapid bab=9 level=9 alert"]
)
def test_what_is_foreseen_of_a_foe_is_secret(line):
    session = fight("fluid", "add Ogre init=25\nadd Ada side=party init=12\nstart")
    before = sent(session)
    assert sent(play(session, line)) == before


def test_the_reasons_for_a_place_are_secret():
    session = fight("classic", "add Ada side=party\nadd Ogre dex=18\nstart")
    marks = [mark for lane in view(session).lanes for mark in lane.marks]
    assert len(marks) == 2
    assert marks == [evolve(mark, why=(), caption="") for mark in marks]
