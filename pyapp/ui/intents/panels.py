"""These intents open and close sheets, dialogs and the banner."""

from contextlib import suppress

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.formats.notation.completion import Completion
from pyapp.library.storage import StorageError
from pyapp.ui.context import Context
from pyapp.ui.state import Answer, PageState, Request


def sheet(state: PageState, context: Context, request: Request, name: str, **given: object) -> PageState:
    if name in ("hit", "effect") and not state.encounter.creatures:
        raise Refusal("Add a creature first.")
    return state.with_sheet(name, **given)


def dialog(state: PageState, context: Context, request: Request, name: str) -> PageState:
    return state.with_dialog(name)


def close(state: PageState, context: Context, request: Request) -> PageState:
    """Close the dialog or, if there is none, the answer with the sheet or the choice of targets."""
    if state.dialog:
        return state.without_dialog()
    return evolve(state, sheet=None, aim=state.aim if state.sheet else None, answer=Answer(), completion=Completion())


def setting(state: PageState, context: Context, request: Request) -> PageState:
    """Change a setting. If storage does not take it, it holds until the page is closed."""
    chosen = {key: request.text(key) for key in request.values}
    with suppress(StorageError):
        for key, value in chosen.items():
            context.library.set_setting(key, value)
    return evolve(state, settings={**state.settings, **chosen})


def every_card(state: PageState, context: Context, request: Request) -> PageState:
    return evolve(state, every_card=True)


def dismiss(state: PageState, context: Context, request: Request) -> PageState:
    return evolve(state, banner=None)


def redraw(state: PageState, context: Context, request: Request) -> PageState:
    """Draw the page again, with no preview."""
    return state
