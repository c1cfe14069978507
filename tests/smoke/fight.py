"""A short visit with real clicks and keys: a fight, a reload, and a GM link opened in a fresh profile."""

from base64 import b64decode
from types import SimpleNamespace

from pyapp.catalogue import SYSTEMS
from pyapp.session.playback import differences
from tests.smoke.browsers import eventually
from tests.transcripts import ROOT

ENTER = "\ue007"
STYLES = ["selector(&)", "selector(:has(a))", "color: color-mix(in srgb, red 5%, blue)", "mask: url(a) center"]
SUBMIT = """
const box = Object.assign(document.getElementById("command"), { value: arguments[0] });
box.form.requestSubmit();
return document.getElementById("answer").textContent;
"""


class Page:
    def __init__(self, driver, address):
        self.driver = driver
        self.resize(1280, 900)
        driver("Navigate", url=address)
        self.wait_until_ready()

    def script(self, body, *args):
        return self.driver("ExecuteScript", script=body, args=args)

    def wait_until_ready(self):
        outcome = "[data-ready], #boot-reason:not(:empty)"
        eventually(lambda: self.script("return !!document.querySelector(arguments[0])", outcome), "Python to start")
        assert not self.text("boot-reason"), self.text("boot-reason")

    def resize(self, width, height):
        self.driver("SetWindowRect", width=width, height=height)

    def text(self, slot):
        return self.script("return document.getElementById(arguments[0])?.textContent", slot)

    def shows(self, slot, words):
        eventually(lambda: words in self.text(slot), f"“{words}” in #{slot}")

    def _find(self, path):
        (element,) = eventually(lambda: self.driver("FindElement", using="xpath", value=path), path).values()
        return element

    def press(self, name):
        self.driver("ElementClick", id=self._find(f'//button[@aria-label="{name}" or normalize-space()="{name}"]'))

    def type(self, line):
        self.driver("ElementSendKeys", id=self._find('//*[@id="command"]'), text=line + ENTER)

    def ask(self, line):
        return self.script(SUBMIT, line)

    def state(self):
        return [self.ask(question) for question in ("now", "order", "show Golem hp")]

    def photograph(self, path):
        eventually(lambda: self.script("return !document.getAnimations().length"), "the marks to stop gliding")
        path.write_bytes(b64decode(self.driver("TakeScreenshot", full=False)))
        assert self.script("return document.documentElement.scrollWidth <= innerWidth"), f"{path} overflows"


def visit(browser, address, picture):
    """`picture(name)` is where a screenshot goes."""
    with browser() as driver:
        page = Page(driver, address)
        assert [style for style in STYLES if not page.script("return CSS.supports(arguments[0])", style)] == []
        page.photograph(picture("home"))

        page.press(f"Example fight: {SYSTEMS['fluid'].title}")
        page.shows("now", "Ysolde")
        page.type("damage Golem 11")
        page.shows("track", "77")
        before = page.state()
        page.press("Next")
        after = page.state()
        assert after != before

        driver("Refresh")
        page.wait_until_ready()
        assert page.state() == after
        page.type("undo")
        assert page.state() == before
        link = page.ask("link gm")
        page.press("Next")
        page.press("Golem")
        page.photograph(picture("fluid"))

    with browser() as driver:
        page = Page(driver, link)
        assert page.state() == before
        page.press("Next")
        assert page.state() == after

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
