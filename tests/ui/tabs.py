"""The GM's page with no browser behind it, used as the page uses it: through requests, and what they draw."""

import json
from functools import cache
from html.parser import HTMLParser
from itertools import cycle
from xml.etree.ElementTree import TreeBuilder

from pyapp.engine.commands.base import words
from pyapp.engine.state.dice import at_random
from pyapp.formats.notation.manual import RULEBOOK
from pyapp.library import Library
from pyapp.library.storage import MemoryStorage
from pyapp.tools import bestiary, foundry_module, manual
from pyapp.ui.context import Context
from pyapp.ui.dispatch import Dispatcher
from pyapp.ui.intents.outcomes import Status
from pyapp.ui.state import Request
from pyapp.ui.views.screen import Attributes
from tests.library.storages import LimitedStorage
from tests.transcripts import ROOT

VOID = {"input", "img", "br", "hr"}


@cache
def site_file(path):
    if path == foundry_module.MACRO:
        return foundry_module.macro()
    if path == RULEBOOK:
        return manual.rulebook()
    return bestiary.FILES[path]() if path in bestiary.FILES else (ROOT / path).read_bytes()


class FakePlatform:
    address = "https://example.org/segue/"
    narrow = False
    can_share = True
    live = None
    foundry = None
    is_framed = False

    def __init__(self, send, memory):
        self.send, self.memory, self.chance = send, memory, at_random
        self.downloads, self.copied, self.shared, self.player_screens = {}, [], [], 0
        self.later = []

    def send_later(self, request):
        self.later.append(request)

    def copy(self, text, intent):
        self.copied.append(text)

    def share(self, link):
        self.shared.append(link)

    def download(self, file_name, text):
        self.downloads[file_name] = text

    def site_file(self, path):
        return site_file(path)

    def open_player_screen(self):
        self.player_screens += 1


class Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, {key: value or "" for key, value in attrs})
        if tag in VOID:
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def parsed(html):
    parser = Parser()
    parser.feed(f"<div>{html}</div>")
    return parser.tree.close()


def text_of(element):
    return "".join(element.itertext())


def filled(form):
    """What a browser would send for a form that nobody has touched."""
    values = {}
    for field in form.iterfind(".//*[@name]"):
        if field.tag != "button":
            values[field.get("name")] = (*values.get(field.get("name"), ()), *_held(field))
    return values


def _held(field):
    if field.tag == "textarea":
        return [field.text or ""]
    if field.tag == "select":
        return [next((option for option in field if "selected" in option.attrib), field[0]).get("value")]
    unticked = field.get("type") in ("checkbox", "radio") and "checked" not in field.attrib
    return [] if unticked else [field.get("value", "")]


class Tab:
    def __init__(self, *lines, storage=None, memory=None):
        self.storage = storage or LimitedStorage()
        self.platform, self.library = (
            FakePlatform(self.respond, memory or MemoryStorage()),
            Library(self.storage, ""),
        )
        self.dispatcher = Dispatcher(Context(self.platform, self.library))
        self.send("resume")
        self.run(*lines)

    def reloaded(self):
        return Tab(storage=self.storage, memory=self.platform.memory)

    @property
    def state(self):
        return self.dispatcher.state

    @property
    def session(self):
        """A copy: playing on it leaves the tab as it is."""
        return self.dispatcher.context.session(self.state)

    def respond(self, request):
        self.response = self.dispatcher.respond(request)
        return self.response.status

    def send(self, intent, /, form=None, *, preview=False, **given):
        form = form if form is None else {key: words(value) for key, value in form.items()}
        return self.respond(Request(intent, given, form, preview))

    def use(self, control, form=None, *, preview=False):
        return self.send(control.get("data-do"), form, preview=preview, **json.loads(control.get("data-with", "{}")))

    def drawn(self, *slots):
        parts = [part for slot, part in self.response.screen.items() if slot in slots or not slots]
        shown = (part for part in parts if not isinstance(part, Attributes))
        return parsed("".join(part if isinstance(part, str) else "".join(map(str, part.values())) for part in shown))

    def text(self, slot):
        return text_of(self.drawn(slot))

    @property
    def reply(self):
        return text_of(parsed(self.response.reply))

    def press(self, name):
        buttons = self.drawn().iterfind(".//button[@data-do]")
        return self.use(next(each for each in buttons if each.get("aria-label", text_of(each)) == name))

    def form(self, intent):
        return self.drawn().find(f".//form[@data-do='{intent}']")

    def submit(self, intent, changes=(), *, preview=False):
        form = self.form(intent)
        return self.use(form, filled(form) | dict(changes), preview=preview)

    def ask(self, line):
        self.send("line", {"line": line})
        return self.text("answer")

    def run(self, *lines):
        for line in lines:
            answer = self.ask(line)
            assert self.response.status is Status.DONE, f"{line}: {answer or self.text('banner')}"

    def load_dice(self, *faces):
        """What chance gives from now on, over and over."""
        coming = cycle(faces)
        self.platform.chance = lambda sides: next(coming)

    def creature(self, name):
        return self.session.table().named(name)
