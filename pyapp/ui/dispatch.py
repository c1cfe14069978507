"""Answering a request: run its intent, draw the screen, and save."""

from enum import StrEnum
from traceback import print_exc

from attrs import frozen
from htpy import Node

from pyapp.engine.commands.refusals import Missing, Refusal
from pyapp.engine.state.dice import Unforeseeable
from pyapp.engine.text.messages import Event
from pyapp.library.storage import StorageError
from pyapp.ui.asking import Asking, carry_out
from pyapp.ui.desk import Desk
from pyapp.ui.intents import INTENTS
from pyapp.ui.requests import Change, Reply, Request
from pyapp.ui.scene import scene
from pyapp.ui.site_files import Loading
from pyapp.ui.views import banners, frame, log
from pyapp.ui.views.controls import hint
from pyapp.ui.views.screen import Screen, html


class Status(StrEnum):
    DONE = "done"
    REFUSED = "refused"
    ASKING = "asking"
    """For the table's dice."""
    LOADING = "loading"
    """Send it again when the download has come."""


@frozen
class Response:
    screen: Screen
    status: Status = Status.DONE
    reply: str = ""


def respond(desk: Desk, request: Request) -> Response:
    """Never raises. After a fault of Segue's own, the desk is as it was, and says so."""
    try:
        with desk.all_or_nothing():
            status, reply = _answer(desk, request)
            screen = scene(desk)
            # One that drew nothing is closed, so that it does not come back with an undo.
            desk.sheet, desk.dialog = desk.sheet if screen["sheet"] else None, desk.dialog if screen["dialog"] else None
            trouble = desk.autosave.trouble, desk.banner
            desk.save()
    except Exception as error:
        print_exc()
        desk.sheet = desk.dialog = desk.preview = desk.asking = None
        desk.banner = banners.crashed(error)
        return Response(_drawable(desk), Status.REFUSED)
    return Response(screen if trouble == (desk.autosave.trouble, desk.banner) else scene(desk), status, html(reply))


def _drawable(desk: Desk) -> Screen:
    try:
        return scene(desk)
    except Exception:
        # The encounter itself cannot be drawn. From the first screen it can still be saved as a file.
        desk.go_home()
        return scene(desk)


def _answer(desk: Desk, request: Request) -> tuple[Status, Node]:
    given = dict(request.given)
    # A form may ask to close its sheet when it has worked, or else to tell what it did.
    closes, tells = given.pop("closes", False), given.pop("tells", False)
    desk.preview = None
    try:
        outcome = INTENTS[request.intent](desk, request, **given)
        if isinstance(outcome, Change) and request.preview:
            return Status.DONE, _try_out(desk, outcome)
        if isinstance(outcome, Change):
            carry_out(desk, Asking(outcome))
    except Loading:
        return Status.LOADING, hint("Loading…")
    except Refusal as refusal:
        return Status.REFUSED, _refuse(desk, request, refusal)
    except StorageError as error:
        return Status.REFUSED, _refuse(desk, request, Refusal(str(error)))
    if closes and not request.preview:
        desk.sheet, desk.dialog = None, desk.dialog if desk.asking else None
    if isinstance(outcome, Reply):
        return Status.REFUSED if outcome.refused else Status.DONE, outcome.content
    if outcome and desk.asking:
        return Status.ASKING, None
    return Status.DONE, tells and log.done(desk.session.history.present.events)


def _try_out(desk: Desk, deed: Change) -> Node:
    table = desk.session.table()
    try:
        deed.play(table)
    except Unforeseeable:
        return log.preview([*table.events, Event("The dice decide the rest.")])
    desk.preview = table
    return log.preview(table.events)


def _refuse(desk: Desk, request: Request, refusal: Refusal) -> Node:
    """Where the GM is looking: in the form, or else beside the command bar."""
    if request.preview:
        return not isinstance(refusal, Missing) and hint(str(refusal))
    if request.form is not None:
        return frame.refusal(str(refusal), refusal.instead)
    desk.refuse(refusal)
    return None
