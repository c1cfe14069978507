"""These intents open, delete and back up the library's encounters, and manage its parties and creatures."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from importlib.resources import files as package_files

from attrs import evolve, frozen

from pyapp.engine.commands import Refusal
from pyapp.engine.rules.saved_creatures import party_of
from pyapp.engine.state import Encounter, History, Step
from pyapp.formats import links, saves
from pyapp.formats.data.unreadable import TooLarge, Unreadable
from pyapp.formats.saves import Save, files
from pyapp.library import parties
from pyapp.library.storage import StorageError
from pyapp.session import Session
from pyapp.session.playback import play_back
from pyapp.ui.context import Context
from pyapp.ui.intents.outcomes import Update
from pyapp.ui.state import Answer, Banner, OpenFight, PageState, Request
from pyapp.ui.tab_memory import recall


@frozen
class Upload:
    """An upload is a file that was picked or dropped. Its content is None if it is too large to be worth reading."""

    name: str
    content: bytes | None


def _find(state: PageState, context: Context, id: str) -> Session:
    return Session.of(state.unsaved[id]) if id in state.unsaved else context.library.load(id)


def home(state: PageState, context: Context, request: Request) -> PageState:
    return evolve(state.without_panels(), at_home=True, answer=Answer())


def open_(state: PageState, context: Context, request: Request, id: str) -> PageState:
    try:
        session = _find(state, context, id)
    except Refusal as unreadable:
        text = f"{unreadable} It stays in the library as it is."
        return evolve(state, banner=Banner(text, "Save it as a file", Request("download", {"id": id})))
    state = state.showing(OpenFight(session.save, id), is_stored=id not in state.unsaved)
    parties.bring_up_to_date(context.library, session)
    return state.with_save(session.save)


def resume(state: PageState, context: Context, request: Request) -> PageState:
    """Go back to where this tab was or, in a new tab, to the encounter that was open last."""
    remembered = context.platform.memory.get("open")
    id = context.library.get_setting("last") if remembered is None else remembered
    if id and any(entry.id == id for entry in context.library.entries()):
        state = open_(state, context, request, id)
    return recall(context, state) if state.shown_id == (remembered or "") else state


def other_tab(state: PageState, context: Context, request: Request) -> PageState:
    """Take up what another tab has saved, unless this one has work of its own that is not saved."""
    with suppress(Refusal):
        if not state.needs_saving and context.library.changed_elsewhere(state.fight.id):
            saved = context.library.load(state.fight.id).save
            caught_up = state.showing(evolve(state.fight, save=saved), is_stored=True)
            banner = Banner("This encounter is open in another tab too. This one has caught up.")
            return evolve(caught_up, at_home=state.at_home, sheet=state.sheet, banner=None if state.at_home else banner)
    return state


def example(state: PageState, context: Context, request: Request, system: str) -> PageState:
    session, library = Session(), context.library
    list(play_back(package_files("pyapp").joinpath(f"examples/{system}.txt").read_text("utf-8"), session))
    # Its first step is the blank encounter that came before `system`.
    session.history = evolve(session.history, steps=session.history.steps[1:])
    # One that was only looked at serves again, so that examples do not pile up.
    for entry in library.entries():
        with suppress(Unreadable):
            if entry.title == session.encounter.title and library.load(entry.id).encounter == session.encounter:
                return open_(state, context, request, entry.id)
    return state.showing(OpenFight(session.save), is_stored=False)


def _adopt(state: PageState, context: Context, request: Request, found: Encounter | Session, text: str) -> PageState:
    try:
        return open_(state, context, request, context.library.adopt(found, text))
    except StorageError:
        save = found.save if isinstance(found, Session) else Save(History((Step(found),)))
        return state.showing(OpenFight(save), is_stored=False)


def follow_link(state: PageState, context: Context, request: Request, fragment: str) -> PageState:
    try:
        return _adopt(state, context, request, links.read_gm(fragment), fragment)
    except Unreadable as unreadable:
        return evolve(state, banner=Banner(str(unreadable)))


def opened(state: PageState, context: Context, request: Request, uploads: Sequence[Upload]) -> PageState:
    for upload in uploads:
        try:
            if upload.content is None:
                raise TooLarge("file", "5 MB for an encounter, and 50 MB for a backup")
            if files.kind_of(upload.content) == "backup":
                state = evolve(state, banner=Banner(str(context.library.restore(upload.content))))
            else:
                state = _adopt(state, context, request, Session.of(saves.read_file(upload.content)), "")
        except Unreadable as unreadable:
            state = evolve(state, banner=Banner(f"{upload.name}: {unreadable}"))
    return state


def download(state: PageState, context: Context, request: Request, id: str = "") -> Update:
    """Save the open encounter as a file or, given an id, one from the library."""
    try:
        session = _find(state, context, id) if id and id != state.fight.id else context.session(state)
    except Unreadable:
        return _downloading(state, context, f"segue-unreadable-{id}.json", context.library.raw(id))
    title = "-".join(re.findall(r"\w+", session.encounter.title))[:60] or "encounter"
    return _downloading(state, context, f"{title}.segue.json", saves.write_file(session.save))


def backup(state: PageState, context: Context, request: Request) -> Update:
    return _downloading(state, context, f"segue-backup-{date.today()}.json", context.library.backup())


def _downloading(state: PageState, context: Context, file_name: str, text: str) -> Update:
    return Update(state, [partial(context.platform.download, file_name, text)])


def delete(state: PageState, context: Context, request: Request, id: str) -> PageState:
    library, unsaved = context.library, dict(state.unsaved)
    title = next((entry.title for entry in library.entries() if entry.id == id), "") or "Untitled"
    undo = Request("put_encounter_back", {"id": id, "kept": unsaved.pop(id, None) or library.raw(id)})
    library.delete(id)
    state = state.cleared() if id == state.fight.id else state
    return evolve(state, unsaved=unsaved, banner=Banner(f"Deleted “{title}”.", "Bring it back", undo))


def undelete(state: PageState, context: Context, request: Request, key: str) -> PageState:
    if context.library.deleted.bring_back(key):
        return evolve(state, banner=Banner("It is back. The one that had its name is now in Recently deleted."))
    return evolve(state, banner=None)


def put_encounter_back(state: PageState, context: Context, request: Request, id: str, kept: Save | str) -> PageState:
    """Bring an encounter back from its backup or, if storage never took it, from the save itself."""
    if isinstance(kept, Save):
        return evolve(state, unsaved={**state.unsaved, id: kept}, banner=None)
    context.library.restore(kept)
    return evolve(state, banner=None)


def saving_party(state: PageState, context: Context, request: Request) -> PageState:
    name = next(filter(None, map(party_of, state.encounter.creatures)), "The party")
    return state.with_dialog("party", suggested=name)


def save_party(state: PageState, context: Context, request: Request) -> PageState:
    name = " ".join(request.text("name").split())
    ours = name in map(party_of, state.encounter.creatures)
    if not ours and context.library.folder("party").get(name) is not None:
        raise Refusal(f"Another party is saved as “{name}”. Choose another name, or delete that one first.")
    session = context.session(state)
    parties.save_party(context.library, session, name)
    return state.with_save(session.save)


def save_creature(state: PageState, context: Context, request: Request, who: int) -> PageState:
    creature = state.table().creature(who)
    parties.save_creature(context.library, state.table(), creature)
    return evolve(state, answer=Answer(f"{creature.kind} is saved, under “My creatures” when you add."))


def full_rest(state: PageState, context: Context, request: Request, name: str) -> PageState:
    banner = Banner(f"“{name}” has had a full rest.", "Take it back", _putting_back(context, "party", name))
    parties.full_rest(context.library, name)
    return evolve(state, banner=banner)


def discard(state: PageState, context: Context, request: Request, folder: str, name: str) -> PageState:
    """Delete a saved party or creature."""
    banner = Banner(f"Deleted “{name}”.", "Bring it back", _putting_back(context, folder, name))
    context.library.folder(folder).remove(name)
    return evolve(state, banner=banner)


def _putting_back(context: Context, folder: str, name: str) -> Request:
    return Request("put_back", {"folder": folder, "name": name, "text": context.library.folder(folder).get(name) or ""})


def put_back(state: PageState, context: Context, request: Request, folder: str, name: str, text: str) -> PageState:
    context.library.folder(folder).set(name, text)
    return evolve(state, banner=None)
