"""Wherever the page names a rule, the number is a link. Nothing that a user has typed is."""

import re

import pytest

from pyapp.catalogue import load_everything
from pyapp.engine.text.sentences import PHRASES
from pyapp.formats.notation.manual import RULE_NUMBER
from pyapp.session.playback import read_transcript
from pyapp.ui.views.manual_links import PUBLISHED, with_rule
from tests.transcripts import ROOT
from tests.ui.tabs import Tab, parsed, text_of


def linked(element):
    return [each.get("data-rule") for each in element.iterfind(".//a[@data-rule]")]


def unlinked(element):
    for link in element.iterfind(".//a[@data-rule]"):
        link.text = ""
    return re.findall(rf"\b{RULE_NUMBER}\b", " ".join(element.itertext()))


@pytest.mark.parametrize("system", PUBLISHED)
def test_no_number_in_an_example_fight_is_left_as_text(system):
    tab = Tab(*(each.command for each in read_transcript((ROOT / f"pyapp/examples/{system}.txt").read_text("utf-8"))))
    tab.send("dialog", name="log")
    assert linked(tab.drawn("dialog"))
    assert unlinked(tab.drawn()) == []

    for mark in tab.drawn("lanes").findall(".//button[@data-drag]"):
        tab.use(mark)
        assert linked(tab.drawn("sheet"))
        assert unlinked(tab.drawn("sheet")) == []


def test_a_rule_within_a_phrases_words_is_a_link_too():
    load_everything()
    citing = [phrase for phrase in PHRASES.values() if re.search(rf"\({RULE_NUMBER}\)", phrase.wording)]

    assert citing
    assert [each.code for each in citing if unlinked(parsed(with_rule(each(*[1] * len(each.blanks)))))] == []


def test_a_refusal_links_its_rule_beside_the_command_bar_in_a_form_and_in_a_preview():
    tab = Tab("system classic", "add Orc", "start", "act basic", "act basic")
    tab.ask("act basic")
    assert linked(tab.drawn("answer")) == ["C22"]

    for preview in (False, True):
        tab.send("command", {"action": "basic"}, verb="act", preview=preview)
        assert linked(parsed(tab.response.reply)) == ["C22"]


def test_the_answer_to_why_links_each_reason():
    tab = Tab("system fluid", "add Orc init=9", "start", "shift Orc 2", "why Orc")

    assert linked(tab.drawn("answer")) == ["F1", "F9"]


def test_a_notice_links_its_rule():
    tab = Tab("system classic", "add Orc", "start", "effect Orc slowed rounds=1", "next")

    assert "G5" in linked(tab.drawn("now", "recap"))


@pytest.mark.parametrize("name", ["S9", "Orc (S9)", "Orc. (S9)"])
def test_a_name_or_a_trigger_that_looks_like_a_rule_stays_text(name):
    tab = Tab("system classic", f'add "{name}" init=9 note="{name}"', "add Imp init=1", "start", f'ready "{name}"')
    for line in ("roster", f'resume "{name}"', f'remove "{name} "x', f'damage "{name}" "{name}"'):
        tab.ask(line)
        assert name in text_of(tab.drawn())
        assert "S9" not in linked(tab.drawn())
