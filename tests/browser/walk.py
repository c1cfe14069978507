"""A walk finds every button and form of the GM's page by pressing what is there, so that new ones are found too."""

import time

from attrs import frozen

from tests.browser.conftest import wait_until_ready
from tests.browser.pages import SUBMIT
from tests.transcripts import ROOT

SCENES = ("prepared", "running", "later", "importing", "library")
DEEPEST = 3

# This notes each request that a control makes. Nothing in a walk may go live or open a window.
LISTEN = """
import builtins, gc, sys
from pyapp.browser.gm import GmPage
from pyapp.engine.commands import Refusal

gc.unfreeze()
page = builtins.walked = next(each for each in gc.get_objects() if type(each) is GmPage)
page.heard, respond = [], page._dispatcher.respond

def listening(request):
    response = respond(request)
    if sys._getframe(1).f_code.co_name == "_request" and not request.preview:
        page.heard.append([request.intent, response.status, request.form or {}])
    return response

def refuse():
    raise Refusal("Not in a walk.")

page._dispatcher.respond, page.hosting, page.open_player_screen = listening, refuse, refuse
"""
KEEP_SCENE = "walked.scene = walked._dispatcher.state"
# The first screen has none of the fight's forms, so drawing it throws away what was typed.
CLEAR = """
from attrs import evolve
from pyapp.ui.state import Answer, Request

dispatcher = walked._dispatcher
dispatcher.state = evolve(dispatcher.state.without_panels(), at_home=True)
walked.send(Request("redraw"))
"""
RESTORE_SCENE = """
scene = walked.scene
kept = {name: getattr(scene, name) for name in ("at_home", "dialog", "review", "corrections", "settings", "adds_hidden")}
dispatcher.state = evolve(dispatcher.state.with_save(scene.fight.save), banner=None, answer=Answer(), **kept)
walked.send(Request("redraw"))
"""
TAKE_HEARD = "heard, walked.heard = walked.heard, []\nheard"

# Controls that differ only in a creature's name or in a number are of one kind, and the first stands for all.
SURVEY = """() => {
  const open = ["#dialog > *", ".unfolds:not([hidden])", "#sheet > *"].map((each) => document.querySelector(each));
  const scope = open.find(Boolean) ?? document.getElementById("gm");
  for (const details of scope.querySelectorAll("details")) details.open = true;
  const names = [...document.querySelectorAll("#lanes .name, .items .opens b")].map((each) => each.textContent);
  const kindOf = (element) => {
    const sender = element.closest("[data-do]");
    const { verb, name, args } = JSON.parse(sender?.dataset.with ?? "{}");
    const label = element.matches(".mark, .opens") ? "" : (element.ariaLabel ?? (element === sender && element.elements ? "" : element.textContent));
    const words = element.matches("[data-fill]") ? "chip" : names.reduce((text, each) => text.replaceAll(each, ""), label);
    const parts = [element.localName, element.closest("dialog, section, header, footer, #home")?.id, sender?.dataset.do, verb, name, words];
    return parts.filter(Boolean).join(" ").replace(/[\\d/:+]+/g, "").replace(/\\s+/g, " ").trim();
  };
  window.surveyed = new Map();
  for (const element of [scope, ...scope.querySelectorAll("button:enabled, form")].filter((each) => each.matches("button, form"))) {
    if (element.checkVisibility() && !surveyed.has(kindOf(element))) surveyed.set(kindOf(element), element);
  }
  return { kinds: [...surveyed.keys()], layer: scope.getAttribute("id") };
}"""
# Every box gets a number, which is a good name too. A form with no box gets another choice.
FILL_IN = """(form) => {
  const usable = (kinds) => [...form.querySelectorAll(kinds)].filter((each) => each.checkVisibility() && !each.readOnly && !each.closest("details"));
  const boxes = usable("textarea, input:not([type]), [type=search]");
  const chosen = boxes.length ? boxes.slice(0, form.matches("[data-live]") ? 1 : 4) : usable("select, [type=checkbox]").slice(0, 1);
  return chosen.map((field) => [field.name, field.type, field.options ? field.options[(field.selectedIndex + 1) % field.length].value : field.value]);
}"""


@frozen
class Place:
    """A control is reached by setting a scene, and pressing the buttons of `path`."""

    system: str
    scene: str
    path: tuple[str, ...]
    kind: str


class Walk:
    def __init__(self, gm, run_python):
        self.gm, self.page, self._run_python = gm, gm.page, run_python
        self._listen()

    def _python(self, code):
        return self._run_python(self.page, code)

    def _listen(self):
        self._python(LISTEN)
        self._scene = None

    def reload(self):
        self.page.reload()
        wait_until_ready(self.page)
        self._listen()

    def heard(self):
        """Give the intent, status and form of each request since the last call, once any download has come."""
        heard, deadline = self._python(TAKE_HEARD), time.monotonic() + 30
        while heard and heard[-1][1] == "loading" and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
            heard += self._python(TAKE_HEARD)
        return [each for each in heard if each[1] != "loading"]

    def _say(self, *lines):
        for line in lines:
            self.page.evaluate(SUBMIT, line)
            self.heard()

    def _set_scene(self, system, scene):
        lines = (ROOT / f"pyapp/examples/{system}.txt").read_text("utf-8").splitlines()
        lines = [line.removeprefix("> ") for line in lines if line.startswith("> ")]
        hero = next(line.split()[1] for line in lines if "side=party" in line and '"' not in line)
        self._say(*(lines if scene in ("running", "later") else lines[: lines.index("start")]))
        self._say(f"counter {hero} luck 3", f"effect {hero} sickened value=2")
        if scene == "later":
            # This brings on a death save or a declaration sheet, where there are such things.
            self._say(f"damage {hero} {self.page.evaluate(SUBMIT, f'show {hero} hp')}")
            for _ in range(15):
                if self.page.locator("#now h2").text_content() not in (hero, "Declarations"):
                    self._say("next")
        elif scene == "importing":
            self._say(f"system {system}")
            self.gm.press("Import…")
            self.gm.dialog.get_by_role("textbox").fill("Name,HP\nRat,3\nBat,1")
            self.gm.press("Preview")
        elif scene == "library":
            self.gm.home()
        self.heard()
        self._python(KEEP_SCENE)

    def _enter(self, system, scene, path):
        # What the library's buttons delete does not come back with the page's state.
        if self._scene != (system, scene) or scene == "library":
            self._python(CLEAR)
            self._set_scene(system, scene)
            self._scene = system, scene
        self._python(CLEAR + RESTORE_SCENE)
        self.page.evaluate("document.getElementById('command-bar').reset()")
        for kind in path:
            self._survey()
            self._click(kind)
        return self._survey()

    def _survey(self):
        return self.page.evaluate(SURVEY)

    def _click(self, kind):
        self.page.evaluate("(kind) => surveyed.get(kind).click()", kind)
        return self.heard()

    def go_to(self, place):
        """Set the scene afresh, and give the control."""
        assert place.kind in self._enter(place.system, place.scene, place.path)["kinds"], place
        return self.page.evaluate_handle("(kind) => surveyed.get(kind)", place.kind).as_element()

    def places(self, system, random):
        """Yield one place for each kind of control, in a random order. A button that opens something is followed."""
        seen = set()

        def explore(scene, path, layers):
            found = self._enter(system, scene, path)
            if found["layer"] in layers or (path and found["layer"] == "gm"):
                return
            for kind in random.sample(found["kinds"], len(found["kinds"])):
                # The same button opens another sheet in another scene.
                may_open = kind.startswith("button") and (" command " not in kind or "start" in kind)
                is_new = (path[-1:], kind) not in seen
                seen.add((path[-1:], kind))
                if is_new:
                    yield Place(system, scene, path, kind)
                if may_open and len(path) < DEEPEST and (is_new or " sheet " in kind) and scene != "library":
                    yield from follow(scene, (*path, kind), {*layers, found["layer"]})

        followed = set()

        def follow(scene, path, layers):
            if (scene, path[-1]) not in followed:
                followed.add((scene, path[-1]))
                yield from explore(scene, path, layers)

        for scene in random.sample(SCENES, len(SCENES)):
            yield from explore(scene, (), set())

    def fill_in(self, form):
        """Type into a form as a user does, and give what was typed by the field's name."""
        typed = {}
        for name, kind, value in form.evaluate(FILL_IN):
            field = form.query_selector(f'[name="{name}"]')
            if kind == "checkbox":
                field.evaluate("(field) => field.click()")
                typed[name] = [value] if field.is_checked() else []
            elif kind == "select-one":
                field.select_option(value)
                typed[name] = [value]
            else:
                typed[name] = ["3" if value == "2" else "2"]
                field.fill(*typed[name])
        return typed
