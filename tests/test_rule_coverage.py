"""Every numbered rule of the manual is at work in a scenario. A comment that names a rule counts for nothing."""

import re
import tomllib

import pytest

from pyapp.session.playback import play_back
from tests.strategies import seeded
from tests.transcripts import ROOT

RULE = r"[ACDEFGKPRSU]\d{1,2}"
MANUAL = "\n".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
STATED = set(re.findall(rf"^(?:[-|] \*\*|### )({RULE})\b", MANUAL, re.MULTILINE))
SCENARIOS = {path.stem: path.read_text("utf-8") for path in ROOT.glob("tests/scenarios/*.txt")}
FAULTS = tomllib.loads((ROOT / "tests/scenarios/faults.toml").read_text("utf-8"))


def is_refusal(answer):
    return bool(answer) and answer[0].startswith("refused")


def reasons_for_marks(session):
    for name in session.run("roster").split(", "):
        answer = session.run(f'why "{name}"').split("\n")
        if not is_refusal(answer):
            yield from answer


def rules_cited(scenario):
    """Play a scenario, and collect the rules that end its refusals, its log's entries and its marks' reasons."""
    session, sentences = seeded(), set()
    for _, answer in play_back(scenario, session):
        if is_refusal(answer):
            sentences.update(answer)
        elif not answer:
            sentences.update(map(str, session.history.present.log), reasons_for_marks(session))
    return set(re.findall(rf"\(({RULE})\)$", "\n".join(sentences), re.MULTILINE))


@pytest.fixture(scope="module")
def cited():
    return {rule for scenario in SCENARIOS.values() for rule in rules_cited(scenario)}


def test_every_rule_is_cited_in_play_or_has_a_planted_fault(cited):
    assert STATED - cited - FAULTS.keys() == set()


def test_every_rule_that_is_cited_or_named_is_in_the_manual(cited):
    named = re.findall(rf"\b{RULE}\b", "\n".join(re.findall("^#.*", "\n".join(SCENARIOS.values()), re.MULTILINE)))
    assert {*cited, *named, *FAULTS} - STATED == set()


@pytest.mark.parametrize("rule", FAULTS)
def test_a_scenario_catches_the_fault_planted_in_a_rule(rule):
    fault = FAULTS[rule]
    scenario = SCENARIOS[fault["scenario"]]
    assert scenario.count(fault["written"]) == 1

    played = play_back(scenario.replace(fault["written"], fault["planted"]), seeded())
    for exchange, answer in played:
        if not exchange.agrees_with(answer):
            # A mistyped fault would be refused, and would show nothing about the rule.
            assert not is_refusal(answer), exchange
            if exchange.command == fault["caught_by"]:
                return
    pytest.fail(f"“{fault['caught_by']}” gives its written answer in spite of the fault.")
