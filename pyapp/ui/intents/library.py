"""The library's encounters: opening, deleting and backing them up."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from importlib.resources import files as package_files

from attrs import evolve

from pyapp.engine.state.encounter import AnyEncounter
from pyapp.engine.state.history import History, Step
from pyapp.formats import links
from pyapp.formats.data.unreadable import TooLarge, Unreadable
from pyapp.formats.saves import files
from pyapp.library.storage import StorageError
from pyapp.session import Session
from pyapp.session.playback import play_back
from pyapp.ui.desk import Answer, Desk
from pyapp.ui.requests import Intents, Request, Upload
from pyapp.ui.views import banners

intents = Intents()


@intents
def home(desk: Desk, request: Request) -> None:
    desk.go_home()
    desk.answer = Answer()


@intents
def resume(desk: Desk, request: Request, id: str | None) -> None:
    desk.resume(id)


@intents
def other_tab(desk: Desk, request: Request) -> None:
    desk.follow_other_tab()


@intents
def example(desk: Desk, request: Request, system: str) -> None:
    session = Session()
    list(play_back(package_files("pyapp").joinpath(f"examples/{system}.txt").read_text("utf-8"), session))
    # Its first step is the blank encounter that came before `system`.
    session.history = evolve(session.history, steps=session.history.steps[1:])
    # One that was only looked at serves again, so that examples do not pile up.
    for entry in desk.library.entries():
        with suppress(Unreadable):
            if entry.title == session.encounter.title and desk.library.load(entry.id).encounter == session.encounter:
                return desk.open(entry.id)
    return desk.show(desk.library.new_id(), session, saved=False)


@intents
def open_(desk: Desk, request: Request, id: str) -> None:
    try:
        desk.open(id)
    except Unreadable as unreadable:
        desk.banner = banners.unreadable(str(unreadable), id)


def _adopt(desk: Desk, found: AnyEncounter | Session, source: str) -> None:
    try:
        desk.open(desk.library.adopt(found, source))
    except StorageError:
        session = found if isinstance(found, Session) else Session(History((Step(found),)))
        desk.show(desk.library.new_id(), session, saved=False)


@intents
def follow_link(desk: Desk, request: Request, fragment: str) -> None:
    try:
        _adopt(desk, links.read_gm(fragment), fragment)
    except Unreadable as unreadable:
        desk.banner = banners.message(str(unreadable))


@intents
def opened(desk: Desk, request: Request, uploads: Sequence[Upload]) -> None:
    for upload in uploads:
        try:
            if upload.content is None:
                raise TooLarge("file", "5 MB for an encounter, and 50 MB for a backup")
            if files.kind_of(upload.content) == "backup":
                desk.banner = banners.message(str(desk.library.restore(upload.content)))
            else:
                _adopt(desk, desk.library.read_file(upload.content), "")
        except Unreadable as unreadable:
            desk.banner = banners.message(f"{upload.name}: {unreadable}")


@intents
def download(desk: Desk, request: Request, id: str = "") -> None:
    """The encounter on the desk, or one from the library."""
    try:
        session = desk.find(id) if id and id != desk.id else desk.session
    except Unreadable:
        desk.host.download(f"segue-unreadable-{id}.json", desk.library.raw(id))
    else:
        title = "-".join(re.findall(r"\w+", session.encounter.title))[:60] or "encounter"
        desk.host.download(f"{title}.segue.json", desk.library.export(session))


@intents
def backup(desk: Desk, request: Request) -> None:
    desk.host.download(f"segue-backup-{date.today()}.json", desk.library.backup())


@intents
def delete(desk: Desk, request: Request, id: str) -> None:
    def bring_back() -> None:
        if unsaved:
            desk.autosave.unsaved[id] = unsaved
        else:
            library.restore(kept)

    library, unsaved = desk.library, desk.autosave.unsaved.pop(id, None)
    title, kept = next((entry.title for entry in library.entries() if entry.id == id), ""), library.raw(id)
    library.delete(id)
    if id == desk.id:
        desk.clear()
    desk.take_back, desk.banner = bring_back, banners.deleted(title or "Untitled")


@intents
def take_back(desk: Desk, request: Request) -> None:
    if desk.take_back:
        desk.take_back()
    desk.take_back = desk.banner = None
