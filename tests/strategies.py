"""Hypothesis strategies for commands and whole fights, made from what the verbs declare and the systems offer.

`commands(session)` is one plausible command for a fight as it stands. `fights()` is a `Session` in mid-fight.
"""

from contextlib import suppress
from random import Random

from hypothesis import strategies as st

from pyapp.catalogue import SYSTEMS, Switching, ruleset
from pyapp.engine import gate
from pyapp.engine.commands import combat, kinds
from pyapp.engine.commands.base import Command, words
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import Param, When
from pyapp.engine.core import queries
from pyapp.engine.rules.targets import Names
from pyapp.engine.state.encounter import Stage
from pyapp.session import Session, new_history

NAMES = ("Ash", "Birch", "Cedar", "Dill", "Rat", "Rat 1", 'Smith, "the elder"', "<img src=x>", "🐉", "hp=5", "x3")
TEXTS = ("dazed", "grappled", "bound", "lag", "granted turn", "caster", "<b>é</b>")
NONSENSE = ("", "nobody", "-1", "1e9", "99999999999", "2d", ":", "\0", "x" * 300)

_LIKELY = {
    "copies": st.integers(1, 3),
    "init": st.sampled_from((10, 10, 5, 1, 20, 21, 31, 0, -3)),
    "by": st.sampled_from((2, -2, 5, -13, 13, 25)),
    "hp": st.sampled_from((12, 5, 30)),
    "arrives": st.integers(1, 3),
    "rounds": st.integers(1, 3),
    "turn": st.integers(1, 2),
    "other_turn": st.integers(1, 2),
    "which": st.integers(1, 2),
    "action": st.integers(1, 2),
}
"""Numbers that make ties, drops and falls common, by the parameter's key."""

_IN_COMBAT = {
    combat.Save: ("dex:12", "will:15"),
    combat.Saves: ("dex:2,con:-1", "fort:4"),
    combat.Parts: ("1d6+2:fire", "4:slashing,1d4"),
    combat.Defences: ("fire", "physical/silver", "dazed"),
    combat.Cost: ("legendary actions:2", "dazed"),
    combat.Blows: ("Ash", "Ash,Birch,Ash"),
}

_ABOUT_THE_FIGHT = ("damage", "damage", "heal", "effect", "effect", "clear", "add", "event", "remove")


def seeded(system=None, seed=0):
    """A session whose dice always fall the same way."""
    random = Random(seed)
    return Session(system and new_history(ruleset(system)), lambda sides: random.randint(1, sides))


def _numbers(key, kind):
    likely = _LIKELY.get(key, st.integers(1, 10) if kind.most < 99 else st.integers(1, 24))
    return likely.map(lambda number: min(max(number, kind.least), kind.most))


def values(param, table):
    """What a GM might well give for a parameter."""
    match kind := param.kind:
        case kinds.Numbers():
            return st.lists(_numbers("", kind.each), min_size=1, max_size=3)
        case kinds.NumberOr():
            return st.sampled_from(kind.options) | _numbers(param.key, kind)
        case kinds.Number():
            return _numbers(param.key, kind)
        case kinds.Choices():
            return st.just(kind.options) | st.lists(st.sampled_from(kind.options), max_size=3)
        case combat.Save() | combat.Parts() | combat.Defences() | combat.Cost() | combat.Blows():
            return st.sampled_from(_IN_COMBAT[type(kind)])
        case Names():
            return st.lists(st.sampled_from(kind.suggestions(table) or NAMES), min_size=1, max_size=3)
        case kinds.Text() if param.key == "name":
            return st.sampled_from(NAMES)
        case kinds.Text():
            return st.sampled_from((*TEXTS, *kind.suggestions(table)[:3]))
    return st.sampled_from(kind.suggestions(table) or range(1, 11))


def odd_values(param):
    """The ends of its range, dice, and what is plainly wrong."""
    if isinstance(kind := param.kind, kinds.Number) and not isinstance(kind, kinds.Copies):
        return st.sampled_from((kind.least, kind.most, kind.least - 1, kind.most + 1, "1d4", "2d6-3", *NONSENSE))
    return st.sampled_from(NONSENSE)


@st.composite
def uses(draw, verb, table, most_optional=3):
    """A command with every required argument, and a few of the others."""
    params = verb.params_in(table.rules)
    chosen = [param for param in params if param.required]
    if optional := [param for param in params if not param.required]:
        chosen += draw(st.lists(st.sampled_from(optional), max_size=most_optional))
    return Command(verb.name, {param.key: words(draw(values(param, table))) for param in chosen})


def _verbs(session, names):
    verbs, running = gate.verbs_of(session.rules), session.encounter.stage is Stage.RUNNING
    usable = [verbs[name] for name in names if verbs[name].when is not (When.PREPARING if running else When.RUNNING)]
    table = session.table()
    return st.sampled_from(usable or list(verbs.values())).flatmap(lambda verb: uses(verb, table))


def any_commands(session):
    return _verbs(session, gate.verbs_of(session.rules))


def own_verbs(rules):
    """Give the commands that the features of a system and its game bring."""
    return [verb for feature in rules.features if not isinstance(feature, Switching) for verb in feature.verbs]


def system_commands(session):
    return _verbs(session, [verb.name for verb in own_verbs(session.rules)])


def table_commands(session):
    """Damage, effects, and comings and goings."""
    return _verbs(session, _ABOUT_THE_FIGHT)


@st.composite
def odd_commands(draw, session):
    """One argument is at its limit, or is nonsense."""
    command = draw(any_commands(session))
    if params := session.verb(command.verb).params_in(session.rules):
        param = draw(st.sampled_from(params))
        return Command(command.verb, {**command.args, param.key: words(draw(odd_values(param)))})
    return command


def card_offers(table):
    """The buttons of the panel."""
    if table.encounter.stage is Stage.PREPARED:
        return list(queries.preparations(table))
    running = table.encounter.stage is Stage.RUNNING
    return [offer for card in queries.cards(table) for offer in card.offers] if running else []


def all_offers(table):
    """Every button that the system gives the page."""
    scheduler, offers = table.scheduler, card_offers(table)
    if table.encounter.stage is Stage.RUNNING:
        offers += [offer for creature in table.present for offer in queries.offers(table, creature)]
        for lane in scheduler.lanes(table):
            if lane.owner in table.everyone:
                offers += [offer for mark in lane.marks for offer in scheduler.overrides(table, lane.owner, mark)]
    return offers


def asked(offer, session):
    """The parameters of an offer's form."""
    declared = {param.key: param for param in session.verb(offer.command.verb).params_in(session.rules)}
    return [ask if isinstance(ask, Param) else declared[ask] for ask in offer.asks]


@st.composite
def offered_commands(draw, session, offers=all_offers):
    """A button pressed, with its form filled in."""
    table = session.table()
    if not (offered := offers(table)):
        return Command("next")
    offer = draw(st.sampled_from(offered))
    filled = [param for param in asked(offer, session) if param.required or draw(st.booleans())]
    answers = {param.key: words(draw(values(param, table))) for param in filled}
    return Command(offer.command.verb, {**offer.command.args, **answers})


def commands(session):
    """Not all are accepted: a GM's are not either."""
    return st.one_of(
        st.just(Command("next")),
        offered_commands(session, card_offers),
        offered_commands(session),
        system_commands(session),
        table_commands(session),
        any_commands(session),
    )


@st.composite
def recruits(draw, session, name):
    """An `add` with hit points, a side, and some other fields."""
    table, add = session.table(), session.verb("add")
    fields = {param.key: param for param in add.params_in(session.rules)}
    keys = ["hp", "side", *(key for key in ("init", "unaware", "feats") if key in fields and draw(st.booleans()))]
    args = {key: words(draw(values(fields[key], table))) for key in keys}
    if "feats" in args:
        args |= {"bab": ("6",), "level": ("8",)}
    return Command("add", {**draw(uses(add, table, most_optional=2)).args, **args, "name": (name,)})


def attempt(session, command):
    with suppress(Refusal):
        session.do(command)


@st.composite
def rosters(draw, system=None):
    """A session with a few creatures, before the start."""
    session = seeded(system or draw(st.sampled_from(tuple(SYSTEMS))), draw(st.integers(0, 999)))
    for name in NAMES[: draw(st.sampled_from((3, 4, 2, 5, 1)))]:
        attempt(session, draw(recruits(session, name)))
        if session.table().named(name) is None:
            attempt(session, Command("add", {"name": (name,), "hp": ("12",)}))
    return session


@st.composite
def fights(draw, system=None, most_commands=20):
    """A session in mid-fight, in the named system or in any."""
    session = draw(rosters(system))
    session.do(Command("start"))
    for _ in range(draw(st.integers(0, most_commands))):
        attempt(session, draw(commands(session)))
    return session
