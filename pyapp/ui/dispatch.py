"""To answer a request, the dispatcher runs its intent, draws the new state, and only then writes anything."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from time import monotonic
from traceback import print_exc

from attrs import evolve, frozen

from pyapp.engine.commands import Missing, Refusal, Words
from pyapp.library.storage import StorageError
from pyapp.loading import DownloadFailed, Loading
from pyapp.session import Session
from pyapp.ui.autosave import autosave
from pyapp.ui.carrying_over import to_parties
from pyapp.ui.context import Context
from pyapp.ui.drawing import draw
from pyapp.ui.intents.outcomes import Status, Update
from pyapp.ui.intents.routing import update_for
from pyapp.ui.settings import SETTINGS
from pyapp.ui.state import Banner, OpenFight, PageState, Request
from pyapp.ui.tab_memory import remember
from pyapp.ui.views import frame
from pyapp.ui.views.controls import hint
from pyapp.ui.views.manual_links import citing
from pyapp.ui.views.screen import Screen, html


@frozen
class Response:
    """A response holds the whole screen, and HTML for the form that asked."""

    screen: Screen
    status: Status
    reply: str = ""


class Dispatcher:
    """The dispatcher holds the page's state, and is the only thing that replaces it."""

    def __init__(self, context: Context) -> None:
        settings = {key: context.library.get_setting(key, next(iter(each))) for key, (_, each) in SETTINGS.items()}
        blank = Session().save
        self.context, self.state = context, PageState(OpenFight(blank), blank, settings)
        self._remembered: PageState | None = None

    def respond(self, request: Request) -> Response:
        """Answer a request without ever raising. A fault of Segue's own is told in a banner."""
        consequence = "nothing was changed"
        try:
            try:
                update, screen = self._run_and_draw(request, self.context.library.transaction())
            except StorageError:
                # The writes do not fit as they are. Made one by one, they can do with less or fail with a reason.
                consequence = "the last change may be only partly made"
                update, screen = self._run_and_draw(request, nullcontext())
            consequence = "the last change may not be saved"
            return self._commit(request, update, screen)
        except Loading:
            return Response({}, Status.LOADING, html(hint("Loading…")))
        except Exception as error:
            print_exc()
            fault = f"Something went wrong inside Segue, and {consequence}. ({type(error).__name__}: {error})"
            self.state = evolve(self.state.without_panels(), preview=None, banner=Banner(fault))
            return Response(self._draw_after_fault(), Status.REFUSED)

    def note_drafts(self, drafts: Mapping[str, Mapping[str, Words]]) -> None:
        """Keep what has been typed. The browser shows it already, so nothing is drawn."""
        self.state = evolve(self.state, drafts=drafts, typed_at=monotonic())
        self._remember()

    def _run_and_draw(self, request: Request, writing: AbstractContextManager[None]) -> tuple[Update, Screen]:
        state = evolve(self.state, preview=None)
        try:
            with writing:
                update = update_for(state, self.context, request)
                return update, draw(update.state, self.context)
        except (Refusal, StorageError, DownloadFailed) as error:
            if isinstance(error, StorageError) and not isinstance(writing, nullcontext):
                raise
            update = _refused(state, request, error if isinstance(error, Refusal) else Refusal(str(error)))
            return update, draw(update.state, self.context)

    def _commit(self, request: Request, update: Update, screen: Screen) -> Response:
        # A sheet or an aim that drew nothing is closed, so that it does not come back with an undo.
        before, state, library = self.state, update.state, self.context.library
        sheet, aim = state.sheet if screen["sheet"] else None, state.aim if state.aimed_action else None
        drawn = self.state = evolve(state, sheet=sheet, aim=aim)
        self.state = to_parties(before, autosave(drawn, library), library)
        try:
            for effect in update.effects:
                effect()
        except Refusal as refusal:
            update = evolve(_refused(self.state, request, refusal), effects=update.effects)
            self.state = update.state
        self._remember()
        if update.effects or (self.state.save_error, self.state.banner) != (drawn.save_error, drawn.banner):
            screen = draw(self.state, self.context)
        return Response(screen, update.status, html(update.reply))

    def _remember(self) -> None:
        remember(self.context, self._remembered, self.state)
        self._remembered = self.state

    def _draw_after_fault(self) -> Screen:
        try:
            return draw(self.state, self.context)
        except Exception:
            # The encounter itself cannot be drawn. From the first screen it can still be saved as a file.
            self.state = evolve(self.state, at_home=True)
            return draw(self.state, self.context)


def _refused(state: PageState, request: Request, refusal: Refusal) -> Update:
    """Put a refusal where the GM is looking: in the form, or else beside the command bar."""
    if request.form is None:
        return Update(state.refusing(refusal), status=Status.REFUSED)
    if request.preview:
        told = not isinstance(refusal, Missing) and hint(citing(str(refusal)))
        return Update(state, reply=told, status=Status.REFUSED)
    return Update(state, reply=frame.refusal(str(refusal), refusal.instead), status=Status.REFUSED)
