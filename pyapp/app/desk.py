"""The GM's desk: the open encounter, the library behind it, and whatever else is on screen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from attrs import frozen
from htpy import Node

from pyapp.app import parties
from pyapp.app.host import Host
from pyapp.app.library import Library, Stale
from pyapp.app.session import Session, SystemName, new_history
from pyapp.app.site_files import SiteFiles
from pyapp.app.storage import StorageError
from pyapp.engine.commands import Command
from pyapp.engine.history import History
from pyapp.engine.refusals import Refusal
from pyapp.engine.table import AnyTable
from pyapp.engine.verbs import Rule
from pyapp.formats.completion import Completion
from pyapp.systems.registry import SYSTEMS
from pyapp.views import banners
from pyapp.views.menu import SETTINGS

if TYPE_CHECKING:
    from pyapp.app.asking import Asking
    from pyapp.app.import_review import Review
    from pyapp.app.live.hosting import Hosting

View = Callable[[AnyTable], Node]
"""Draws a sheet or a dialog afresh after every change. It closes by drawing nothing."""

Trail = tuple[tuple[str, Session], ...]
"""Encounters that undo or redo leads to, with their ids. The nearest is last."""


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
        self.at_home = True
        self.sheet: View | None = None
        self.dialog: View | None = None
        self.banner: Node = None
        self.storage_blocked = self.storage_trouble = ""
        """Why nothing can be saved, and why the last save failed."""
        self.unsaved: dict[str, Session] = {}
        """What storage would not take, by id. It stays within reach for as long as the page is open."""
        self.answer, self.completion = Answer(), Completion()
        self.every_card = False
        """Even in a crowd."""
        self.preview: AnyTable | None = None
        self.asking: Asking | None = None
        self.review: Review | None = None
        self.live: Hosting | None = None
        self.take_back: Callable[[], object] | None = None
        """Undoes the last change to the library, for as long as the banner offers that."""
        self._saved: tuple[object, ...] = self._state()
        self._saved_history = self.session.history
        self._before: Trail = ()
        self._after: Trail = ()

    def teach(self, **rules: Rule) -> None:
        self.rules |= rules
        self.session.teach(**rules)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """An exception leaves the desk and its session as they were."""
        kept = [(each, vars(each).copy()) for each in (self, self.session)]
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
        self._saved, self._saved_history = self._state() if saved else (), session.history
        self._before = self._after = ()
        self._remember()

    def open(self, encounter_id: str) -> None:
        self.show(encounter_id, self.find(encounter_id), saved=encounter_id not in self.unsaved)
        parties.bring_up_to_date(self.library, self.session)

    def find(self, encounter_id: str) -> Session:
        return self.unsaved.get(encounter_id) or self.library.load(encounter_id)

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

    # Saving

    def _state(self) -> tuple[object, ...]:
        return self.session.history, tuple(self.session.queue)

    def save(self) -> None:
        """After every request. Whatever goes wrong, the fight stays on the desk."""
        self._retry_others()
        if self._state() == self._saved:
            return
        try:
            self._write(self._saved_history, self.session.history)
        except StorageError as error:
            self.storage_trouble, self.unsaved[self.id] = str(error), self.session
        else:
            self.unsaved.pop(self.id, None)
            if self.storage_trouble:
                self._remember()
            self.storage_trouble = self.storage_trouble if self.unsaved else ""
            self._saved, self._saved_history = self._state(), self.session.history

    def _retry_others(self) -> None:
        for encounter_id in self.unsaved.keys() - {self.id}:
            with suppress(StorageError, Stale):
                self.library.save(encounter_id, self.unsaved[encounter_id])
                del self.unsaved[encounter_id]
        if not self.unsaved:
            self.storage_trouble = ""

    def _write(self, before: History, after: History) -> None:
        try:
            self.library.save(self.id, self.session)
        except Stale:
            self.unsaved.pop(self.id, None)
            self.id = self.library.new_id()
            self.library.save(self.id, self.session)
            self.banner = banners.message("Another tab changed this encounter too. This tab goes on with its own copy.")
            self._remember()
        parties.write_back(self.library, before, after)

    def follow_other_tab(self) -> None:
        """Take up what another tab has saved, unless this one has work of its own that is not saved."""
        if self._state() != self._saved or not self.library.changed_elsewhere(self.id):
            return
        with suppress(Refusal):
            at_home, sheet = self.at_home, self.sheet
            self.show(self.id, self.library.load(self.id), saved=True)
            self.sheet = sheet
            if at_home:
                self.go_home()
            else:
                self.banner = banners.message("This encounter is open in another tab too. This one has caught up.")

    # A new encounter replaces nothing, and undo leads back to the one before.

    @property
    def undo_label(self) -> str:
        history = self.session.history
        return history.present.label if len(history.steps) > 1 else "new encounter" * bool(self._before)

    @property
    def redo_label(self) -> str:
        history = self.session.history
        return history.undone[-1].label if history.undone else "new encounter" * bool(self._after)

    def _begin(self, name: SystemName) -> None:
        """Start a new encounter. The one before stays in the library."""
        before = () if self.at_home else (*self._before, (self.id, self.session))
        self.show(self.library.new_id(), Session(new_history(SYSTEMS[name])), saved=False)
        self._before = before

    def _undo(self) -> None:
        """Take back the last command that changed something."""
        if len(self.session.history.steps) > 1 or not self._before:
            self.session.undo()
        else:
            self._before, self._after = self._cross(self._before, self._after)

    def _redo(self) -> None:
        """Give an undone command again."""
        if self.session.history.undone or not self._after:
            self.session.redo()
        else:
            self._after, self._before = self._cross(self._after, self._before)

    def _cross(self, ahead: Trail, behind: Trail) -> tuple[Trail, Trail]:
        left = self.id, self.session
        self.show(*ahead[-1], saved=False)
        return ahead[:-1], (*behind, left)
