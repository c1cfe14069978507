"""The manual that is built from docs/: its links, its rules, and `help` with a rule's number."""

import json
import posixpath
import re
from urllib.parse import urlsplit

import pytest

from pyapp.formats.notation.manual import RULEBOOK
from pyapp.tools import manual, play
from pyapp.tools.manual.markdown import read_pages
from tests.test_rule_coverage import STATED
from tests.transcripts import ROOT
from tests.ui.tabs import Tab


@pytest.fixture(scope="module")
def files():
    return {name: content.decode(errors="replace") for name, content in manual.site_files().items()}


def read(folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.md").write_text(text, "utf-8")
    return {page.name: page for page in read_pages(folder, sorted(folder.glob("*.md")))}


def test_every_page_for_the_gm_is_in_the_contents_and_none_for_contributors_is(files):
    listed = set(re.findall(r'<h3><a href="(.*?)\.html"', files["manual/index.html"]))
    handouts = {f"handouts/{name}" for name in ("classic", "fluid", "segments", "countup")}

    assert listed == {page.stem for page in ROOT.glob("docs/*.md")} | handouts


def test_every_link_leads_somewhere(files):
    anchors = {name: {"", *re.findall(r' id="(.*?)"', text)} for name, text in files.items()}
    broken = []
    for name in (each for each in files if each.endswith(".html")):
        for address in map(urlsplit, re.findall(r' (?:href|src)="(.*?)"', files[name])):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), address.path)) if address.path else name
            if not (address.scheme or address.fragment in anchors.get(path, ()) or (ROOT / path).exists()):
                broken.append(f"{name}: {address.geturl()}")

    assert broken == []


def test_every_rule_can_be_opened_and_found(files):
    found = {each.get("rule") for each in json.loads(files["manual/search.json"])}

    assert STATED - json.loads(files[RULEBOOK]).keys() == STATED - found == set()


def test_a_rule_is_read_however_it_is_marked_and_ends_where_the_next_begins(tmp_path):
    text = (
        "# Page\n\n## Part\n\n- **X1 Lead.** One.\n\n  Example.\n- **X2** Two, unlike X1.\n\nBetween.\n\n"
        "**X3.** Three.\n\n- a ruling\n\n```segue\n> next\n```\n\n### X4 Four\n\nUnder it.\n\n"
        "| Rule | Effect |\n|---|--:|\n| **X5** | Five |\n"
    )
    page = read(tmp_path, page=text)["page"]

    assert {rule.anchor: rule.text for rule in page.rules} == {
        "X1": "X1 Lead. One.\nExample.",
        "X2": "X2 Two, unlike X1.",
        "X3": "X3. Three.\na ruling\n› next",
        "X4": "X4 Four\nUnder it.",
        "X5": "X5\nEffect: Five",
    }
    assert {rule.heading for rule in page.rules} == {"Part"}
    assert re.findall(r'href="(.*?)"', page.html) == ["page.html#X1"]
    assert "style" not in page.html


def test_markup_stays_text_and_a_link_out_of_the_manual_keeps_only_its_words(tmp_path):
    pages = read(tmp_path, a="# A\n\n<b>x</b> [b](b.md#top), [tests](contributing/testing.md)", b="# B")

    assert '<p>&lt;b&gt;x&lt;/b&gt; <a href="b.html#top">b</a>, tests</p>' in pages["a"].html


@pytest.mark.parametrize("typed", ["S9", "s9", "(S9)"])
def test_help_quotes_a_rule_on_the_page(typed):
    answer = Tab("system fluid").ask(f"help {typed}")

    assert answer.startswith("S9")
    assert "Concentration" in answer


def test_help_says_when_there_is_no_such_rule():
    assert Tab().ask("help S99") == "refused: The manual has no rule S99."


def test_help_leaves_out_what_another_system_makes_of_a_shared_rule():
    stated = {each["system"]: each["text"] for each in json.loads(manual.rulebook())["G9"]}
    answer = Tab("system countup").ask("help G9")

    assert answer.startswith(stated["countup"])
    assert stated[""] in answer
    assert stated["segments"] not in answer


def test_help_quotes_a_rule_in_the_terminal(tmp_path, capfd):
    (tmp_path / "fight.txt").write_text("> help F24\n")

    assert play.play([str(tmp_path / "fight.txt")], check=False) == 0
    assert "Rapid Assault" in capfd.readouterr().out
