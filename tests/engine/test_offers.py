"""Every rule has a button, and a button is there only while its rule allows it."""

from collections import defaultdict

import pytest

from pyapp.catalogue import SYSTEMS, ruleset
from pyapp.engine import gate
from pyapp.engine.commands.kinds import Number
from pyapp.session.playback import read_transcript
from pyapp.systems.countup.system import Countup
from pyapp.systems.features.delay import Delay
from tests.engine.fights import badges, cards, labels, lanes, played
from tests.strategies import all_offers, asked, own_verbs, seeded
from tests.transcripts import TRANSCRIPTS

PAIR = "add Ash init=20 hp=9 side=party; add Birch init=15 hp=9; start"
DEATH_SAVE = "Ash has a death save to make"

ON_THE_PAGE = {"next", "damage", "heal", "temp", "action", "use", "rest", "recipe"}
"""The page has controls of its own for these."""
IN_ANY_SYSTEM = {"check", "nextgroup", "revive"}
"""The same code offers these in every system."""


@pytest.fixture(scope="module")
def reached():
    """The arguments that some offer gives or asks for, by system and verb, at any step of any scenario."""
    found = defaultdict(set)
    for text in TRANSCRIPTS.values():
        session = seeded()
        for exchange in read_transcript(text):
            if session.run(exchange.command):
                continue
            for offer in all_offers(session.table()):
                keys = {*offer.command.args, *(param.key for param in asked(offer, session))}
                verb = offer.command.verb
                found["" if verb in IN_ANY_SYSTEM else session.rules.name, verb] |= keys
    return found


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_verb_and_parameter_is_offered(system, reached):
    missing, rules = [], ruleset(system)
    # Which turn is meant matters only where a creature can be granted another (F12).
    needless = set() if "grant" in gate.verbs_of(rules) else {"turn", "other_turn"}
    # On a clock that counts up, a creature has only one action to come.
    needless |= {"action"} if isinstance(rules.scheduler, Countup) else set()
    needless |= {"count"} if any(each.named_counts is None for each in rules.features_of(Delay)) else set()
    # Only a phone names a check other than the oldest, to pass over one that is secret.
    by_phone = {"check": {"which"}}
    for verb in own_verbs(rules):
        if verb.name not in ON_THE_PAGE:
            wanted = {param.key for param in verb.params_in(rules)} - needless - by_phone.get(verb.name, set())
            offered = reached.get(("" if verb.name in IN_ANY_SYSTEM else system, verb.name))
            missing += [verb.name] if offered is None else [f"{verb.name} {key}" for key in sorted(wanted - offered)]
    assert missing == []


def test_a_classic_turn_offers_what_still_fits():
    session = played(f"system classic; {PAIR}")
    actions = ["Basic 4 s", "Move 4 s", "Quick 2 s", "Free"]
    assert labels(cards(session)["Ash"].offers) == [*actions, "Delay", "Delay to…", "Ready", "Ready for…"]

    card = cards(played("act basic; act move", session))["Ash"]

    assert labels(card.offers) == ["Quick 2 s", "Free"]
    assert (card.meter.label, card.meter.parts) == ("2 of 10 seconds left", (("basic", 4), ("move", 4)))


@pytest.mark.parametrize(
    ("system", "offered"),
    [
        ("fluid", ["Delay", "Delay to…", "Ready", "Ready for…", "Moved", "Shift…"]),
        ("d20", ["Delay", "Delay to…", "Ready", "Ready for…", "Moved"]),
        ("pf2", ["Delay", "Ready", "Ready for…"]),
        ("5e2024", ["Ready", "Ready for…"]),
    ],
)
def test_a_rule_that_a_system_lacks_has_no_button(system, offered):
    assert labels(cards(played(f"system {system}; {PAIR}"))["Ash"].offers) == offered


def test_going_first_is_offered_until_the_turn_has_spent_something():
    session = played(f"system classic; {PAIR}; delay")
    assert labels(cards(session)["Ash is delaying"].offers) == ["Resume", "Resume first"]
    assert labels(cards(played("act quick", session))["Ash is delaying"].offers) == ["Resume"]


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("ready", "it may take a 5-foot step"),
        ("act move; ready", "no 5-foot step"),
        ("next; act move; ready", "it may take a 5-foot step"),
    ],
)
def test_a_readied_action_says_whether_it_may_step(script, verdict):
    session = played(f"system classic; {PAIR}; {script}")
    (waiting,) = (card for title, card in cards(session).items() if title.endswith("is ready"))
    session.do(waiting.offers[0].command)
    assert verdict in next(iter(cards(session).values())).lines[1]


def test_a_limited_turn_says_so():
    session = played("system d20; add Ash init=20; add Birch init=15 unaware; start")
    assert "Surprise round: one standard or move action." in cards(session)["Ash"].lines


def test_feats_are_offered_until_they_are_spent():
    session = played("system fluid; add Ash init=9 bab=3 feats=improved,quick,rapid; start; feat quick swift")
    offers = {offer.label: offer for offer in cards(session)["Ash"].offers}
    assert offers["Rapid Assault…"].asks[0].kind == Number(1, 3)
    assert all(offers[label].asks[0].required for label in ("Rapid Assault…", "Quick to React…"))
    assert offers["Quick to React…"].asks[0].kind.options == ("move", "standard")

    played("feat rapid 2; feat quick move; feat quick standard", session)

    assert labels(cards(session)["Ash"].offers) == ["Moved", "Shift…"]


def test_an_open_concentration_save_comes_first():
    session = played(f"system 5e2024; {PAIR}; effect Ash blessed concentration=Birch; damage Birch 3")
    first = next(iter(cards(session).values()))
    assert (first.urgent, first.lines) == (True, ("Constitution save, DC 10. A failure ends blessed.",))
    assert badges(session, "Birch") == ("concentrating",)


def test_a_death_save_is_asked_for_once_a_round():
    session = played(f"system 5e2014; {PAIR}; damage Ash 9")
    assert list(cards(session)) == ["Ash"]
    assert labels(cards(played("next; next", session))[DEATH_SAVE].offers) == ["Check", "Roll", "Pass", "Fail", "Skip"]
    assert list(cards(played("deathsave Ash 12", session))) == ["Ash"]
    assert DEATH_SAVE in cards(played("next; next", session))


@pytest.mark.parametrize(
    ("name", "label", "order"),
    [("Birch", "Earlier", "Ash 20, Birch 20, Ash 20"), ("Ash", "Later", "Ash 20, Birch 15, Ash 15")],
)
def test_a_mark_steps_past_its_neighbour(name, label, order):
    session = played(f"system fluid; {PAIR}; grant Ash")
    lane = lanes(session)[name]
    offers = session.rules.scheduler.overrides(session.table(), lane.owner, lane.marks[-1])
    session.do(next(offer.command for offer in offers if offer.label == label))
    assert session.run("order") == order


def test_nobody_who_is_stable_is_asked_for_a_death_save():
    session = played(f"system 5e2014; {PAIR}; damage Ash 9; deathsave Ash stable; next; next")
    assert labels(cards(session)["Ash"].offers) == []


def test_a_readied_action_has_no_button_while_the_reaction_is_spent():
    session = played(f"system 5e2024; {PAIR}; ready")
    assert labels(cards(session)["Ash is ready"].offers) == ["Trigger"]
    assert labels(cards(played("react Ash", session))["Ash is ready"].offers) == []


def test_resuming_first_takes_the_turn():
    session = played(f"system classic; {PAIR}; delay")
    session.do(cards(session)["Ash is delaying"].offers[1].command)
    assert session.run("now") == "round 1 at 15: Ash"


def test_a_readied_action_shows_its_trigger_and_where_play_returns():
    session = played(f"system 5e2024; {PAIR}; ready shoot")
    assert cards(session)["Ash is ready"].lines == ("“shoot”",)
    assert cards(played("trigger Ash", session))["Ash"].lines == ("Readied action: “shoot”", "Next returns to Birch.")
    assert cards(played("remove Birch", session))["Ash"].lines == ("Readied action: “shoot”",)


@pytest.mark.parametrize(("script", "offered"), [("event Roof 17; next", []), ("ready; trigger Ash", ["Shift…"])])
def test_an_event_and_a_readied_action_have_no_turn_to_spend(script, offered):
    card = next(iter(cards(played(f"system fluid; {PAIR}; {script}")).values()))
    assert labels(card.offers) == offered


def test_one_that_cannot_act_is_offered_no_trigger():
    session = played("system countup; option game=5e2024; add Ash init=1; add Birch init=2; start; ready")
    assert labels(cards(session)["Ash holds an action"].offers) == ["Trigger"]
    assert labels(cards(played("effect Ash stunned", session))["Ash holds an action"].offers) == []


def test_a_death_save_is_urgent_and_its_tally_is_on_the_track():
    session = played(f"system 5e2014; {PAIR}; damage Ash 9; next; next")
    assert cards(session)[DEATH_SAVE].urgent
    assert badges(played("deathsave Ash 3", session), "Ash") == ("0 passed, 1 failed",)


@pytest.mark.parametrize(("system", "ready_made"), [("classic", 3), ("5e2024", 0)])
def test_the_ready_made_triggers_belong_to_the_games_that_have_them(system, ready_made):
    session = played(f"system {system}; {PAIR}")
    (trigger,) = asked(next(each for each in cards(session)["Ash"].offers if each.label == "Ready for…"), session)
    assert (len(trigger.kind.examples), trigger.kind.longest) == (ready_made, 200)
