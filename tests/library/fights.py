"""Fights to keep and send: ones like those at a real table, and ones played at random."""

from contextlib import suppress
from random import Random

from attrs import evolve

from pyapp.engine import gate
from pyapp.engine.commands import kinds
from pyapp.engine.commands.base import Command
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core import queries
from pyapp.engine.player_view.view import player_view
from pyapp.session import Session
from pyapp.session.playback import play_back
from tests.transcripts import ROOT

HEROES = ["Tamsin", "Brannoch", "Ysolde", "Pell Underbough", "Kestrel", "Dorran"]
FOES = """Bandit chief, Marsh hound, Ogre, Mire hag, Cultist, Dire wolf, Hobgoblin, Wight, Giant spider, Troll, Gnoll,
Ember priest, Harpy, Bugbear, Ghoul, Basilisk, Imp, Owlbear, Stone golem, Kobold scout, Wyvern, Mummy, Ettin,
Orc shaman, Specter, Manticore""".replace("\n", " ").split(", ")
TYPICAL = {
    "dex": (8, 20), "int": (6, 18), "mod": (0, 4), "level": (3, 9), "bab": (2, 9), "con_save": (0, 6),
    "recovery": (5, 10), "awareness": (0, 7),
}  # fmt: skip


def seeded(session, seed):
    random = Random(seed)
    session.chance = lambda sides: random.randint(1, sides)
    return session


def played(*lines, seed=0):
    """A session that took every one of these lines."""
    return play(seeded(Session(), seed), *lines)


def play(session, *lines):
    for line in lines:
        session.do(session.parse(line))
    return session


def example(system):
    session = seeded(Session(), 0)
    list(play_back((ROOT / f"pyapp/examples/{system}.txt").read_text("utf-8"), session))
    return session


def advance(session):
    """Press Next, once any check that holds it up is settled."""
    for wound in getattr(session.table().fight, "wounds", ()):
        session.run(f'concentrate "{session.table().creature(wound.who)}"')
    session.run("next")


def realistic(system, size, seed=0, rounds=3):
    """Creatures that all differ in name and in numbers, wounded and under effects, in mid-round."""
    random = Random(seed)
    session = played(f"system {system}", 'title "Ambush at the old ford"', seed=seed)
    heroes = HEROES[: 4 if size <= 12 else 6]
    foes = [*random.sample(FOES, len(FOES)), *(f"{FOES[n % len(FOES)]} of clan {n}x" for n in range(size))]
    names = [*heroes, *foes][:size]
    keys = {param.key for param in session.rules.fields}
    casters = names[2::5] if "caster_level" in keys else []
    for name in names:
        fields = {"hp": random.randint(12, 95), "ac": random.randint(11, 22)}
        fields |= {key: random.randint(*span) for key, span in TYPICAL.items() if key in keys}
        fields |= {"side": "party"} if name in heroes else {}
        fields |= {"feats": "improved"} if "feats" in keys and random.random() < 0.3 else {}
        fields |= {"caster_level": random.randint(3, 9), "concentration": 6} if name in casters else {}
        play(session, f'add "{name}" ' + " ".join(f"{key}={value}" for key, value in fields.items()))
    play(session, "start")
    effects = random.sample(["shaken", "blessed", "slowed", "poisoned", "prone", "sickened"], 3 if size <= 12 else 6)
    extra = 3
    while extra:
        now = session.rules.scheduler.now(session.table())
        for name in casters if now.between_rounds else []:
            session.run(f'declare "{name}" cast level=3 spell={random.choice(["Fireball", "Haste", "Web"])}')
        before = session.history
        advance(session)
        assert session.history is not before
        if random.random() < 0.5:
            play(session, f'damage "{random.choice(names)}" {random.randint(1, 11)}')
        while now.round == rounds - 1 and effects:
            play(session, f'effect "{random.choice(names)}" {effects.pop()} rounds={random.randint(3, 9)}')
        extra -= now.round >= rounds
    return session


def draw(session):
    """Everything that a page reads from an encounter. Returns the offers."""
    table, scheduler = session.table(), session.rules.scheduler
    player_view(session.rules, session.history)
    for creature in table.everyone:
        queries.describe(table, creature)
    if not table.started:
        return list(queries.preparations(table))
    lanes = scheduler.lanes(table)
    scheduler.axis(table, lanes)
    list(scheduler.order(table))
    next(gate.play_ahead(table), None)
    offers = [offer for card in queries.cards(table) for offer in card.offers]
    for lane in lanes:
        if lane.owner in table.everyone:
            offers += queries.offers(table, lane.owner)
            offers += [offer for mark in lane.marks for offer in scheduler.overrides(table, lane.owner, mark)]
    return offers


def any_word(param, table, random):
    kind = param.kind
    if isinstance(kind, kinds.Numbers):
        return str(random.randint(1, 10))
    if isinstance(kind, kinds.Number):
        return str(min(kind.most, max(kind.least, random.choice([-7, 0, 1, 1, 2, 3, 5, 9, 14, 25]))))
    return random.choice(kind.suggestions(table) or ["Imp", "Imp 2", "Zoë 🐉", "#1 @ 50%~|"])


def any_command(session, random):
    """Next, something on offer, or any command at all."""
    table, offers, chance = session.table(), draw(session), random.random()
    if chance < 0.3:
        return Command("next" if table.started else "start")
    if chance < 0.6 and offers:
        command = random.choice(offers).command
    else:
        command = Command(random.choice(sorted({*gate.verbs_of(session.rules), "undo", "redo"} - {"end"})))
    params = session.verb(command.verb).params_in(session.rules)
    wanted = (param for param in params if param.required or random.random() < 1.5 / (len(params) + 1))
    return evolve(command, args={param.key: (any_word(param, table, random),) for param in wanted} | dict(command.args))


def at_random(session, random, commands):
    """Yields each command that was taken."""
    for _ in range(commands):
        command = any_command(session, random)
        with suppress(Refusal):
            session.do(command)
            yield command
