"""Seeded fights full of attacks, typed damage, conditions and checks, as the lines that a GM would type."""

from pyapp.catalogue import GAMES
from pyapp.engine.state.encounter import Stage
from tests.strategies import all_offers, card_offers

CAST = (
    "add Ash side=party hp=14 ac=12 con=12 saves=dex:2 resist=fire",
    "add Elf side=party hp=9 ac=14 dex=16 weak=cold:3 immune=frightened",
    "add Ogre hp=30 ac=11 resist=physical:3/silver weak=fire",
    "add Rat x2 group hp=5 ac=10",
    "add Mist side=neutral immune=poison",
    'counter Ogre "legendary actions" 3 refills',
    'counter Ogre "legendary resistance" 2',
)
ACTIONS = {
    "Axe": "hit=5 damage=1d8+1:slashing,1d4:fire threat=18 tags=silver",
    "Bow": "hit=4 ranged agile damage=1d6-1:piercing",
    "Trip": "hit=3 effect=prone until=end:target",
    "Sting": "hit=4 damage=2:piercing save=con:12 half rider=1d6:poison effect=poisoned ends=con:12",
    "Breath": "save=dex:13 half damage=3d6:cold recharge=5",
    "Roar": "save=wis:13 effect=frightened value=2 rounds=2 uses=2",
    "Mend": "heal=1d8",
    "Fury": "blows=Trip,Axe,Sting",
    "Lash": 'blows=Roar,Bow spends="legendary actions:2"',
}
EFFECTS = (
    *("prone", "stunned 2", "paralyzed ends=wis:12", "unconscious rounds=1", "blinded", "frightened", "slowed 1"),
    *("exhaustion 3", "exhaustion 6", "doomed 2", "wounded 1", "dying 2", "blessed attack=1d4 saves=1d4 ac=1"),
    *('"persistent damage" 1d4 type=fire', "bleeding damage=2 type=bleed", "regeneration heal=3 stopped_by=fire"),
)


def setting(system, game):
    actions = (
        f"action {who} {name} {fields}" for who in ("Ash", "Ogre", '"Rat 1"') for name, fields in ACTIONS.items()
    )
    return [f"system {system}", f"option game={game}", *CAST, *actions, "start"]


def any_line(session, random):
    """Give a plausible command. Not all are accepted: a GM's are not either."""
    table = session.table()

    def someone():
        return f'"{random.choice(table.everyone).name}"'

    def some():
        return ",".join(someone() for _ in range(random.choice((1, 1, 2, 3))))

    def either(*choices):
        return random.choice(choices)

    def button(offers):
        ready = [offer for offer in offers(table) if not offer.asks]
        return session.write(random.choice(ready).command) if ready else "next"

    def overruling():
        results = session.history.results
        if not results:
            return "next"
        line = random.randrange(len(results))
        return f"overrule {line + 1} {either(*results[line][1].rulings, f'to={someone()}')}"

    if table.encounter.stage is Stage.FINISHED and random.random() < 0.5:
        return "reopen"
    user, added = either("Ash", "Ogre", '"Rat 1"'), either("", "", "crit", "type=fire", "type=cold save=dex:12")
    weighted = (
        (20, lambda: "next"),
        (16, lambda: f"use {user} {either(*ACTIONS)} {some()} {either('', '', 'advantage')}"),
        (12, overruling),
        (10, lambda: button(card_offers)),
        (4, lambda: button(all_offers)),
        (6, lambda: f"damage {some()} {either(1, 3, 5, 9, 14, 30)} {added}"),
        (6, lambda: f"heal {some()} {either(1, 5, 30)}"),
        (8, lambda: f"effect {some()} {either(*EFFECTS)}"),
        (4, lambda: f"effect {some()} {either('lit', 'held ends=str:12')} concentration={someone()}"),
        (4, lambda: f"{either('check', 'deathsave')} {someone()} {either('', 1, 12, 20, 'pass', 'fail')}"),
        (3, lambda: f"revive {someone()}"),
        (1, lambda: f"set {someone()} {either('current_hp=0', 'current_hp=-12', 'side=party', 'side=foe')}"),
        (2, lambda: either("nextgroup", "delay", "end", "undo", "remove Elf")),
        (4 if session.rules.name == "segments" else 0, lambda: f"declare {someone()} cast start=1 level=3"),
        (1, lambda: f"option game={either(*GAMES)}"),
    )
    weights, makers = zip(*weighted, strict=True)
    return random.choices(makers, weights)[0]()
