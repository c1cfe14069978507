"""A short visit with real clicks and keys: a fight, an attack, the library, the manual, and a GM link."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from pyapp.catalogue import SYSTEMS
from pyapp.session.playback import differences
from tests.collections import homemade
from tests.smoke.browsers import eventually
from tests.smoke.page import ENTER, Page
from tests.transcripts import ROOT

STYLES = ["selector(&)", "selector(:has(a))", "color: color-mix(in srgb, red 5%, blue)", "mask: url(a) center"]
SEARCH = '//input[@type="search"]'


def visit(browser, address, picture):
    """`picture(name)` is where a screenshot goes."""
    with browser() as driver:
        page = Page(driver, address)
        assert [style for style in STYLES if not page.script("return CSS.supports(arguments[0])", style)] == []
        page.photograph(picture("home"))
        link, before, after = _play_reload_and_undo(page, picture)
        _build_and_attack(page, picture)
        _keep_a_collection(page, picture)
        _search_the_manual(page, picture)

    with browser() as driver:
        page = Page(driver, link)
        assert _state(page) == before
        page.press("Next")
        assert _state(page) == after
        _play_every_example(page, picture)


def _state(page):
    return [page.ask(question) for question in ("now", "order", "show Golem hp")]


def _play_reload_and_undo(page, picture):
    """Give a GM link, with the state that it holds and the state after one Next."""
    page.press(f"Example fight: {SYSTEMS['fluid'].title}")
    page.shows("now", "Seer")
    page.type("damage Golem 11")
    page.shows("track", "77")
    before = _state(page)
    page.press("Next")
    after = _state(page)
    assert after != before

    page.reload()
    assert _state(page) == after
    page.type("undo")
    assert _state(page) == before
    link = page.ask("link gm")
    page.press("Next")
    page.press("Golem")
    page.photograph(picture("fluid"))
    return link, before, after


def _build_and_attack(page, picture):
    page.press("Segue")
    page.press(f"New encounter: {SYSTEMS['5e2024'].title}")
    page.ask("add Brand side=party level=3 hp=40 ac=14 init=5")
    page.keys(SEARCH, "an ogre")
    page.press("Add Ogre")
    page.keys(SEARCH, "wolf")
    page.find('//button[@aria-label="Add Wolf"]')
    page.shows("gm", "450")
    page.photograph(picture("builder"))

    page.press("Clear the search")
    page.ask("set Ogre init=20")
    page.press("Start")
    page.ask("dice 15 3 4")
    page.click('//*[@id="panel"]//button[starts-with(normalize-space(), "Greatclub")]')
    page.click('//*[@id="track"]//button[contains(@aria-label, "Brand") or contains(., "Brand")]')
    page.shows("results", "Greatclub")
    assert page.ask("show Brand hp") == str(40 - (3 + 4 + 4))
    page.photograph(picture("attack"))


def _keep_a_collection(page, picture):
    page.press("Segue")
    page.press("Import a bestiary…")
    with TemporaryDirectory() as folder:
        path = Path(folder, "Fens.json")
        path.write_text(json.dumps([*homemade.pack(20), homemade.npc("Zebra Moth")]))
        page.keys('//dialog//input[@type="file" and @multiple]', str(path))
        page.press("Keep the collection")
    page.shows("banner", "“Fens” is in your library")

    page.reload()
    page.shows("home", "Brand")
    page.click('//button[starts-with(normalize-space(), "Fens")]')
    page.keys(f"//dialog{SEARCH}", "zebra")
    eventually(lambda: page.script("return document.querySelectorAll('.browsed > li').length == 1"), "one result")
    page.click('//button[starts-with(normalize-space(), "Zebra Moth")]')
    page.shows("dialog", "15-foot cone")
    page.photograph(picture("collection"))


def _search_the_manual(page, picture):
    # The link opens another tab, which this driver would not follow.
    page.driver("Navigate", url=page.script("return document.querySelector('a[href$=\"manual/index.html\"]').href"))
    page.keys(SEARCH, "f24")
    page.shows("found", "Rapid Assault")
    page.keys(SEARCH, ENTER)
    eventually(lambda: page.script("return document.querySelector(':target')?.id == 'F24'"), "the rule")
    page.photograph(picture("manual"))


def _play_every_example(page, picture):
    for system in SYSTEMS:
        example = (ROOT / f"pyapp/examples/{system}.txt").read_text("utf-8")
        assert list(differences(example, SimpleNamespace(run=page.ask))) == []
        assert not page.text("banner")
        if system in ("segments", "countup"):
            page.photograph(picture(system))
    page.resize(500, 900)
    eventually(lambda: page.script("return innerWidth <= 500"), "a narrow window")
    page.press("Menu")
    page.photograph(picture("narrow"))
