"""The GM's page as a user finds things on it: by role and by name."""

import re
from functools import partial
from types import SimpleNamespace

from playwright.sync_api import expect

from pyapp.catalogue import SYSTEMS
from pyapp.session.playback import differences

TITLES = {name: system.title for name, system in SYSTEMS.items()}
SIZES = ("desktop", "phone")
DOWNLOADS_COME = 'while (document.querySelector("html[data-loading]")) await new Promise((go) => setTimeout(go));'
SUBMIT = """async (line) => {
  DOWNLOADS_COME
  const box = Object.assign(document.getElementById("command"), { value: line });
  box.focus();
  box.form.requestSubmit();
  DOWNLOADS_COME
  return document.getElementById("answer").textContent;
}""".replace("DOWNLOADS_COME", DOWNLOADS_COME)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=isinstance(name, str))


def tap(control):
    """Click, and never make a double tap with the click before. Typing ends one, and is quicker than waiting."""
    control.page.evaluate("dispatchEvent(new Event('beforeinput'))")
    control.click()


def box(scope, name):
    """A field for text, whether or not it has a list of suggestions."""
    named = {"name": name, "exact": True}
    return scope.get_by_role("textbox", **named).or_(scope.get_by_role("combobox", **named))


def starting(text):
    # Playwright takes the pattern as a JavaScript literal, which an unescaped quote or slash would end.
    return re.compile("^" + re.sub(r"[^\w ]", lambda found: f"\\u{ord(found[0]):04x}", text, flags=re.ASCII))


class Gm:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(15_000)
        self.now = page.get_by_role("region", name="Now", exact=True)
        self.results = page.get_by_role("region", name="Results", exact=True)
        self.track = page.get_by_role("region", name="Track")
        self.sheet = page.get_by_role("region", name="Details")
        self.log = page.get_by_role("region", name="Log")
        self.dialog = page.get_by_role("dialog")
        self.command = page.get_by_role("textbox", name="Command", exact=True)
        self.answer = page.locator("#answer")
        self.banner = page.locator("#banner")

    def wait_for_downloads(self):
        self.page.evaluate(f"async () => {{ {DOWNLOADS_COME} }}")

    def press(self, *names, within=None):
        for name in names:
            tap(button(within or self.page, name).first)

    def fill(self, scope, fields):
        """Text goes into boxes, True ticks one, and a list of one chooses that option."""
        for name, value in fields.items():
            if value is True:
                scope.get_by_role("checkbox", name=starting(name)).check()
            elif isinstance(value, list):
                box(scope, name).select_option(label=value[0])
            else:
                box(scope, name).fill(str(value))

    def ask(self, line):
        self.command.fill(line)
        self.command.press("Enter")
        self.wait_for_downloads()
        return self.answer.text_content()

    def run(self, *lines):
        """Set a scene. It skips the typing, to save time."""
        for line in lines:
            answer = self.page.evaluate(SUBMIT, line)
            assert not answer.startswith("refused"), f"{line}: {answer}"

    def differences(self, transcript, *, typed=False):
        """Where the command bar's answers are not the written ones."""
        bar = SimpleNamespace(run=self.ask if typed else partial(self.page.evaluate, SUBMIT))
        return list(differences(transcript, bar))

    def type(self, text):
        """Into whatever has the focus. A tab is the key."""
        first, *rest = text.split("\t")
        self.page.keyboard.type(first)
        for part in rest:
            self.page.keyboard.press("Tab")
            self.page.keyboard.type(part)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path()

    def pick(self, label, *paths):
        self.page.get_by_label(label).set_input_files(paths)

    def home(self):
        self.press("Segue")

    def new(self, system):
        self.press(f"New encounter: {TITLES[system]}")
        self.wait_for_downloads()

    def example(self, system):
        self.press(f"Example fight: {TITLES[system]}")
        self.wait_for_downloads()

    def menu(self, item):
        self.press("Menu")
        self.press(item, within=self.dialog)

    def share(self, item):
        self.menu("Share…")
        self.press(item, within=self.dialog)

    def close(self):
        self.press("Close", within=self.dialog if self.dialog.is_visible() else self.sheet)

    def add(self, name, fields=None):
        form = self.page.get_by_role("form", name="New creature")
        if not box(form, "Initiative").is_visible() and not box(form, "Private note").is_visible():
            form.get_by_text("More fields").click()
        self.fill(form, {"Name": name, **(fields or {})})
        self.press("Add creature", within=form)
        expect(box(form, "Name")).to_have_value("")

    def card(self, title):
        return self.now.or_(self.results).get_by_role("group", name=title, exact=True)

    def offer(self, scope, label, fields):
        """Open one of the forms that unfold, and confirm it."""
        self.press(f"{label}…", within=scope)
        form = scope.get_by_role("form", name=label, exact=True)
        self.fill(form, fields)
        self.press("Confirm", within=form)

    def open(self, name):
        self.press(name, within=self.track)

    def hit_points(self, name):
        return button(self.track, re.compile(f"damage or heal {name}$"))

    def damage(self, name, amount, how="Damage"):
        tap(self.hit_points(name))
        self.fill(self.sheet, {"Amount": amount})
        self.press(how, within=self.sheet)

    def monster(self, words):
        """Add from the bestiary, such as `6 goblins`."""
        self.press("Add")
        search = self.sheet.get_by_role("searchbox", name="Search the bestiary")
        search.fill(words)
        self.wait_for_downloads()
        search.press("Enter")
        self.wait_for_downloads()
        expect(search).to_have_value("")
        self.close()

    def act(self, action, *targets, within=None):
        """Tap an action, and then each target's row."""
        self.press(starting(action), within=within or self.now)
        for name in targets:
            tap(self.hit_points(name))

    def line(self, lead):
        """The buttons of the results that start with these words."""
        return self.results.get_by_role("group", name=starting(lead))

    def has(self, name, points):
        expect(self.hit_points(name)).to_have_accessible_name(re.compile(f"^{points}[/:]"))

    def give_share(self, name, share):
        tap(self.sheet.get_by_role("radiogroup", name=name).get_by_role("radio", name=share))

    def call(self, results):
        """Answer the dialog that asks for dice."""
        if (others := self.dialog.get_by_text("Everyone else")).is_visible():
            others.click()
        for name, result in results.items():
            self.dialog.get_by_role("textbox", name=starting(f"{name} ")).fill(str(result))
        self.press("Roll the rest")

    def mark(self, name, when):
        return button(self.track, re.compile(f"^{name}: \\w+ on (\\d+:)?{when}(\\.\\d)?,")).first

    def acts(self, headline, clock=None):
        expect(self.now.get_by_role("heading", level=2)).to_have_text(headline)
        if clock:
            expect(self.page.get_by_role("banner")).to_contain_text(re.compile(f"{clock}(?!\\d)"))

    def next(self, headline, clock=None):
        self.press("Next")
        self.acts(headline, clock)
