"""Opening and closing sheets and dialogs."""

from collections.abc import Callable

from htpy import Node

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core.table import AnyTable
from pyapp.engine.state.encounter import AnyCreature
from pyapp.formats.notation.completion import Completion
from pyapp.ui.desk import Answer, Desk
from pyapp.ui.requests import Intents, Request
from pyapp.ui.scene import stat_block_of, ways_to_add
from pyapp.ui.views import log, menu
from pyapp.ui.views.controls import panel
from pyapp.ui.views.editing import edit_sheet
from pyapp.ui.views.hits import effect_sheet, hit_sheet
from pyapp.ui.views.sheets import creature_sheet

intents = Intents()


def _about(desk: Desk, who: int, view: Callable[[AnyTable, AnyCreature], Node]) -> None:
    """The sheet closes by itself if the creature leaves."""
    desk.sheet = lambda table: view(table, found) if (found := table.find(who)) else None
    desk.dialog = None


def _aimed(desk: Desk, who: int | None, view: Callable[[AnyTable, AnyCreature | None], Node]) -> None:
    if who:
        _about(desk, who, view)
    elif desk.session.encounter.creatures:
        desk.sheet, desk.dialog = lambda table: view(table, None), None
    else:
        raise Refusal("Add a creature first.")


@intents
def creature(desk: Desk, request: Request, who: int) -> None:
    _about(desk, who, lambda table, creature: creature_sheet(table, creature, stat_block_of(desk, creature)))


@intents
def edit(desk: Desk, request: Request, who: int) -> None:
    _about(desk, who, edit_sheet)


@intents
def hit(desk: Desk, request: Request, who: int | None = None) -> None:
    _aimed(desk, who, hit_sheet)


@intents
def effect(desk: Desk, request: Request, who: int | None = None) -> None:
    _aimed(desk, who, effect_sheet)


@intents
def adding(desk: Desk, request: Request) -> None:
    desk.sheet = lambda table: panel("Add creatures", ways_to_add(desk, table, focus=True))


@intents
def menu_(desk: Desk, request: Request) -> None:
    desk.dialog = lambda table: menu.menu(table, desk.settings)


@intents
def setting(desk: Desk, request: Request) -> None:
    for key in request.values:
        desk.settings[key] = request.text(key)
        desk.library.set_setting(key, request.text(key))


@intents
def shortcuts(desk: Desk, request: Request) -> None:
    desk.dialog = lambda _: menu.shortcuts()


@intents
def log_(desk: Desk, request: Request) -> None:
    desk.dialog = lambda _: log.whole(desk.session.history.log)


@intents
def close(desk: Desk, request: Request) -> None:
    """Whatever is on top."""
    if desk.dialog:
        desk.dialog = desk.asking = desk.review = None
    else:
        desk.sheet, desk.answer, desk.completion = None, Answer(), Completion()


@intents
def every_card(desk: Desk, request: Request) -> None:
    desk.every_card = True


@intents
def dismiss(desk: Desk, request: Request) -> None:
    desk.banner = None


@intents
def rest(desk: Desk, request: Request) -> None:
    """Only draw the page again, with no preview."""
