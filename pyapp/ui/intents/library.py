"""These intents open the library's encounters, take in links and files, and make files and backups."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from importlib.resources import files as package_files

from attrs import evolve, frozen

from pyapp.engine.commands import Refusal
from pyapp.formats import saves
from pyapp.formats.data.unreadable import TooLarge, Unreadable
from pyapp.formats.saves import Lineage, Save, files
from pyapp.library import carrying_over
from pyapp.library.storage import StorageError
from pyapp.session import Session
from pyapp.session.playback import play_back
from pyapp.ui import backup_age, upgrading
from pyapp.ui.catching_up import caught_up
from pyapp.ui.context import Context
from pyapp.ui.intents.outcomes import Update
from pyapp.ui.state import Answer, Banner, OpenFight, PageState, Request
from pyapp.ui.tab_memory import recall


@frozen
class Upload:
    """An upload is a file that was picked or dropped. Its content is None if it is too large to be worth reading."""

    name: str
    content: bytes | None


def lineage_of(state: PageState, context: Context) -> Lineage:
    """Give the lineage that a link or a file of the open fight carries. A fight that is not saved has none."""
    return {} if state.needs_saving else context.library.lineage(state.fight.id)


def home(state: PageState, context: Context, request: Request) -> PageState:
    """Show the first screen. It keeps its campaign only if that would not hide the encounter that was open."""
    campaign = state.browsing.get("campaign")
    browsing = {"campaign": campaign} if campaign == state.encounter.campaign else {}
    return evolve(state.without_panels(), at_home=True, answer=Answer(), browsing=browsing)


def open_(state: PageState, context: Context, request: Request, id: str) -> PageState:
    is_stored = id not in state.unsaved
    try:
        session = context.library.load(id) if is_stored else Session.of(state.unsaved[id])
    except Refusal as unreadable:
        text = f"{unreadable} It stays in the library as it is."
        return evolve(state, banner=Banner(text, "Save it as a file", Request("download", {"id": id})))
    session.history = upgrading.with_actions(context, session.history)
    state = state.showing(OpenFight(session.save, id), is_stored=is_stored)
    if is_stored and context.library.version_of(id) == 1:
        state = evolve(state, banner=upgrading.game_notice(context, id, session.encounter))
    if is_stored and context.library.was_recovered(id):
        text = "Part of this save is damaged. It has opened at its last good step, so check what came after."
        state = evolve(state, banner=Banner(text))
    carrying_over.bring_up_to_date(context.library, session)
    return state.with_save(session.save)


def resume(state: PageState, context: Context, request: Request) -> PageState:
    """Go back to where this tab was or, in a new tab, to the encounter that was open last."""
    library, remembered = context.library, context.platform.memory.get("open")
    id = library.get_setting("last") if remembered is None else remembered
    # A database that cannot be read says so in a banner of its own.
    with suppress(StorageError):
        library.deleted.erase_expired()
    if id and library.holds(id):
        state = open_(state, context, request, id)
    # The first screen always shows the age of the backup, and a reload must not cover the fight.
    if remembered is None and not (state.at_home or state.banner) and backup_age.is_overdue(library):
        state = evolve(state, banner=Banner(backup_age.warning(library), "Back up now", Request("backup")))
    return recall(context, state) if state.shown_id == (remembered or "") else state


def other_tab(state: PageState, context: Context, request: Request, cleared: bool = False) -> PageState:
    """Take up what has happened to storage outside this tab."""
    state = caught_up(state, context.library, "This encounter is open in another tab too. This one has caught up.")
    if cleared:
        kept = "" if state.at_home else " This fight has been saved again."
        return evolve(state, banner=Banner(f"This browser's storage was cleared.{kept} A backup brings the rest back."))
    return state


def example(state: PageState, context: Context, request: Request, system: str) -> PageState:
    session, library = Session(), context.library
    list(play_back(package_files("pyapp").joinpath(f"examples/{system}.txt").read_text("utf-8"), session))
    # Its first step is the blank encounter that came before `system`.
    session.history = evolve(session.history, steps=session.history.steps[1:])
    # One that was only looked at serves again, so that examples do not pile up.
    for entry in library.glances():
        with suppress(Unreadable):
            if (
                entry.title == session.encounter.title
                and Session.of(library.read(entry.id)).encounter == session.encounter
            ):
                return open_(state, context, request, entry.id)
    return state.showing(OpenFight(session.save), is_stored=False)


def _adopt(state: PageState, context: Context, request: Request, save: Save, link: str = "") -> PageState:
    try:
        adopted = context.library.adopt(save, link)
    except StorageError:
        return state.showing(OpenFight(Session.of(save).save), is_stored=False)
    state = open_(state, context, request, adopted.id)
    if adopted.replaced and state.fight.id == adopted.id:
        changes = carrying_over.changes_elsewhere(adopted.id, adopted.replaced, state.fight.save.history.present)
        state = evolve(state, owed_to_parties=(*state.owed_to_parties, *changes))
    if adopted.news:
        return evolve(state, banner=Banner(adopted.news))
    notice = upgrading.game_notice(context, adopted.id, state.encounter) if save.version == 1 else None
    return evolve(state, banner=notice or state.banner)


def follow_link(state: PageState, context: Context, request: Request, fragment: str) -> PageState:
    from pyapp.formats import links

    try:
        if links.kind_of(fragment) == "rule":
            from pyapp.ui.intents.house_rules import taking_in

            return taking_in(state, context, fragment)
        return _adopt(state, context, request, links.read_save(fragment, context.monster), fragment)
    except Unreadable as unreadable:
        return evolve(state, banner=Banner(str(unreadable)))


def opened(state: PageState, context: Context, request: Request, uploads: Sequence[Upload]) -> PageState:
    for upload in uploads:
        try:
            if upload.content is None:
                raise TooLarge("file", "5 MB for an encounter, and 250 MB for a backup")
            if files.kind_of(upload.content) == "backup":
                state = _restore(state, context, upload.content)
            else:
                state = _adopt(state, context, request, saves.read_file(upload.content))
        except Unreadable as unreadable:
            state = evolve(state, banner=Banner(f"{upload.name}: {unreadable}"))
    return state


def _restore(state: PageState, context: Context, backup: bytes) -> PageState:
    try:
        report = str(context.library.restore(backup))
    except StorageError as error:
        return evolve(state, banner=Banner(f"{error} Nothing was restored."))
    return evolve(caught_up(state, context.library, report), banner=Banner(report))


def download(state: PageState, context: Context, request: Request, id: str = "") -> Update:
    """Save the open encounter as a file or, given an id, one from the library."""
    try:
        if id in ("", state.fight.id):
            save = evolve(state.fight.save, lineage=lineage_of(state, context))
        else:
            save = state.unsaved.get(id) or context.library.read(id)
    except Unreadable:
        return _downloading(state, context, f"segue-unreadable-{id}.json", context.library.raw(id))
    title = "-".join(re.findall(r"\w+", save.history.present.encounter.title))[:60] or "encounter"
    return _downloading(state, context, f"{title}.segue.json", saves.write_file(save))


def backup(state: PageState, context: Context, request: Request) -> Update:
    with suppress(StorageError):
        context.library.set_setting(backup_age.SETTING, str(int(time.time())))
    text = context.library.backup(state.unsaved)
    return _downloading(evolve(state, banner=None), context, f"segue-backup-{date.today()}.json", text)


def _downloading(state: PageState, context: Context, file_name: str, text: str) -> Update:
    return Update(state, [partial(context.platform.download, file_name, text)])
