"""These intents delete things from the library, and bring them back."""

from attrs import evolve

from pyapp.library.storage import StorageError
from pyapp.session import Session
from pyapp.ui.context import Context
from pyapp.ui.state import Banner, PageState, Request


def delete(state: PageState, context: Context, request: Request, id: str) -> PageState:
    library, unsaved = context.library, state.unsaved.get(id)
    title = (unsaved.history.present.encounter if unsaved else library.entry(id)).title or "Untitled"
    try:
        if unsaved and not library.changed_elsewhere(id):
            library.save(id, Session.of(unsaved))
        library.deleted.delete_encounter(id)
    except StorageError as error:
        return _no_room(state, error, title, Request("erase", {"key": id}))
    return _deleted(_without(state, id), title, id)


def discard(state: PageState, context: Context, request: Request, folder: str, name: str) -> PageState:
    """Delete a saved party or creature."""
    try:
        with context.library.transaction():
            key = context.library.deleted.delete(folder, name)
    except StorageError as error:
        return _no_room(state, error, name, Request("erase", {"key": name, "folder": folder}))
    return _deleted(state, name, key) if key else state


def undelete(state: PageState, context: Context, request: Request, key: str) -> PageState:
    with context.library.transaction():
        displaced = context.library.deleted.bring_back(key)
    banner = Banner("It is back. The one that had its name is now in Recently deleted.")
    return evolve(state, banner=banner if displaced else None)


def erase(state: PageState, context: Context, request: Request, key: str, folder: str = "") -> PageState:
    """Delete something for good: an encounter, a thing in Recently deleted or, given a folder, a party or creature."""
    if folder:
        context.library.folder(folder).remove(key)
        context.library.deleted.erase_pages()
    else:
        context.library.deleted.erase(key)
    return evolve(state if folder else _without(state, key), banner=None)


def _without(state: PageState, id: str) -> PageState:
    state = state.cleared() if id == state.fight.id else state
    return evolve(state, unsaved={key: save for key, save in state.unsaved.items() if key != id})


def _deleted(state: PageState, title: str, key: str) -> PageState:
    return evolve(state, banner=Banner(f"Deleted “{title}”.", "Bring it back", Request("undelete", {"key": key})))


def _no_room(state: PageState, error: StorageError, title: str, erasing: Request) -> PageState:
    text = f"{error} “{title}” cannot be kept in Recently deleted."
    return evolve(state, banner=Banner(text, "Delete it for good", erasing))
