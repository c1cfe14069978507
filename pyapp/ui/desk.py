"""The GM's desk: the open encounter, the library behind it, and whatever else is on screen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from attrs import frozen
from htpy import Node

from pyapp.catalogue import SYSTEMS
from pyapp.engine.commands.command import Command
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import Rule
from pyapp.engine.core.table import AnyTable
from pyapp.formats.notation.completion import Completion
from pyapp.library import Library, parties
from pyapp.library.storage import StorageError
from pyapp.session import Session, SystemName, new_history
from pyapp.ui.autosave import Autosave
from pyapp.ui.host import Host
from pyapp.ui.site_files import SiteFiles
from pyapp.ui.trail import Stop, Trail
from pyapp.ui.views import banners
from pyapp.ui.views.menu import SETTINGS

if TYPE_CHECKING:
    from pyapp.live.hosting import Hosting
    from pyapp.ui.asking import Asking
    from pyapp.ui.import_review import Review

View = Callable[[AnyTable], Node]
"""Draws a sheet or a dialog afresh after every change. It closes by drawing nothing."""


@frozen
class Answer:
    text: str = ""
    refused: bool = False
    instead: tuple[str, Command] | None = None


class Desk:
    def __init__(self, host: Host, library: Library) -> None:
        self.host, self.library, self.files = host, library, SiteFiles(host)
        self.settings = {key: library.get_setting(key, next(iter(choices))) for key, (_, choices) in SETTINGS.items()}
        self.rules: dict[str, Rule] = {"system": self._begin, "undo": self._undo, "redo": self._redo}
        """Commands that only the page has. Every session that it opens is taught them."""
        self.id = library.new_id()
        self.session = Session()
        self.session.teach(**self.rules)
        self.autosave, self.trail = Autosave(library, self.session), Trail()
        self.at_home = True
        self.sheet: View | None = None
        self.dialog: View | None = None
        self.banner: Node = None
        self.answer, self.completion = Answer(), Completion()
        self.every_card = False
        """Even in a crowd."""
        self.preview: AnyTable | None = None
        self.asking: Asking | None = None
        self.review: Review | None = None
        self.live: Hosting | None = None
        self.take_back: Callable[[], object] | None = None
        """Undoes the last change to the library, for as long as the banner offers that."""

    def teach(self, **rules: Rule) -> None:
        self.rules |= rules
        self.session.teach(**rules)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """An exception leaves the desk and its session as they were."""
        kept = [(each, vars(each).copy()) for each in (self, self.session, self.autosave)]
        try:
            yield
        except Exception:
            for each, attributes in kept:
                vars(each).update(attributes)
            self._remember()
            raise

    def refuse(self, refusal: Refusal) -> None:
        """Beside the command bar, which a dialog would cover."""
        self.dialog = self.asking = None
        self.answer = Answer(f"refused: {refusal}", refused=True, instead=refusal.instead)

    def show(self, encounter_id: str, session: Session, *, saved: bool) -> None:
        """Put an encounter on the desk."""
        self.id, self.session, self.at_home = encounter_id, session, False
        self.sheet = self.dialog = self.asking = self.banner = self.take_back = None
        self.answer = Answer()
        session.teach(**self.rules)
        self.autosave.follow(session, saved=saved)
        self.trail = Trail()
        self._remember()

    def open(self, encounter_id: str) -> None:
        self.show(encounter_id, self.find(encounter_id), saved=encounter_id not in self.autosave.unsaved)
        parties.bring_up_to_date(self.library, self.session)

    def find(self, encounter_id: str) -> Session:
        return self.autosave.unsaved.get(encounter_id) or self.library.load(encounter_id)

    def clear(self) -> None:
        """The first screen, with a blank encounter behind it for whatever is typed or dropped there."""
        self.show(self.library.new_id(), Session(new_history(self.session.system)), saved=True)
        self.go_home()

    def resume(self, encounter_id: str | None) -> None:
        """Go back to where this tab was or, in a new tab, to the encounter that was open last."""
        encounter_id = self.library.get_setting("last") if encounter_id is None else encounter_id
        if encounter_id and any(entry.id == encounter_id for entry in self.library.entries()):
            try:
                self.open(encounter_id)
            except Refusal as unreadable:
                self.banner = banners.unreadable(str(unreadable), encounter_id)

    def go_home(self) -> None:
        self.at_home, self.sheet, self.dialog = True, None, None
        self._remember()

    def leave_home(self) -> None:
        if self.at_home:
            self.at_home, self.banner, self.take_back = False, None, None
            self._remember()

    def _remember(self) -> None:
        self.host.remember("" if self.at_home else self.id)
        with suppress(StorageError):
            self.library.set_setting("last", "" if self.at_home else self.id)

    def save(self) -> None:
        """After every request."""
        before = self.id, self.autosave.trouble
        self.id = self.autosave.save(self.id)
        if self.id != before[0]:
            self.banner = banners.message("Another tab changed this encounter too. This tab goes on with its own copy.")
        if (self.id, self.autosave.trouble) != before:
            self._remember()

    def follow_other_tab(self) -> None:
        """Take up what another tab has saved, unless this one has work of its own that is not saved."""
        if self.autosave.behind or not self.library.changed_elsewhere(self.id):
            return
        with suppress(Refusal):
            at_home, sheet = self.at_home, self.sheet
            self.show(self.id, self.library.load(self.id), saved=True)
            self.sheet = sheet
            if at_home:
                self.go_home()
            else:
                self.banner = banners.message("This encounter is open in another tab too. This one has caught up.")

    # The page's own commands

    def _begin(self, name: SystemName) -> None:
        """Start a new encounter. The one before stays in the library."""
        trail = Trail(() if self.at_home else (*self.trail.before, (self.id, self.session)))
        self._go((self.library.new_id(), Session(new_history(SYSTEMS[name]))), trail)

    def _undo(self) -> None:
        """Take back the last command that changed something."""
        if self.trail.leads_back(self.session):
            self._go(*self.trail.back((self.id, self.session)))
        else:
            self.session.undo()

    def _redo(self) -> None:
        """Give an undone command again."""
        if self.trail.leads_on(self.session):
            self._go(*self.trail.on((self.id, self.session)))
        else:
            self.session.redo()

    def _go(self, stop: Stop, trail: Trail) -> None:
        self.show(*stop, saved=False)
        self.trail = trail
