"""The manual and the scenarios name the same rules."""

import re

from tests.transcripts import ROOT

RULE = r"\b([CFGPSU])(\d{1,2})\b"


def stated():
    manual = "\n".join(page.read_text("utf-8") for page in ROOT.glob("docs/*.md"))
    return set(re.findall(rf"^(?:-|\|) \*\*{RULE}", manual, re.MULTILINE))


def named():
    """In a comment, and by its own number: a range such as “C10 to C14” names only its ends."""
    lines = (line for path in ROOT.glob("tests/scenarios/*.txt") for line in path.read_text("utf-8").splitlines())
    return {rule for line in lines if line.startswith("#") for rule in re.findall(RULE, line)}


def test_every_rule_of_the_manual_has_a_scenario():
    assert stated() - named() == set()


def test_every_rule_that_a_scenario_names_is_in_the_manual():
    assert named() - stated() == set()
