"""This module is the GM's page as the link to Foundry sees it."""

from collections.abc import Callable

from pyapp.formats.saves import Save
from pyapp.session import Session
from pyapp.ui.context import Context
from pyapp.ui.state import PageState, Request
from pyapp.ui.views.rolls import FORM


class LinkedPage:
    """`press` presses the page's Start or Next button. `repaint` draws the page with no request."""

    def __init__(
        self, state: Callable[[], PageState], context: Context, press: Callable[[], None], repaint: Callable[[], None]
    ) -> None:
        self._state, self._context, self._press, self._repaint = state, context, press, repaint

    def _send(self, intent: str, /, **given: object) -> None:
        self._context.platform.send(Request(intent, given))

    def open_fight(self) -> tuple[str, Session]:
        return self._state().shown_id, self._context.session(self._state())

    def holds(self, fight: str) -> bool:
        return fight == self._state().shown_id or fight in self._state().unsaved or self._context.library.holds(fight)

    def show(self, fight: str) -> None:
        self._send("open", id=fight)

    def begin(self, save: Save) -> None:
        self._send("foundry_fight", save=save)

    def accept(self, save: Save, *, by_player: bool = False) -> bool:
        self._send("player_moved" if by_player else "foundry_played", save=save)
        return self._state().fight.save is save

    def press_next(self) -> str:
        before = self._state()
        if not before.dice_call:
            self._press()
        elif before.dice_call.sent(before.table()).keys() >= {each.key for each in before.dice_call.asked}:
            # Everyone has rolled in Foundry meanwhile.
            self._context.platform.send(Request("called", form=before.drafts.get(FORM, {})))
        state = self._state()
        if state.dice_call:
            return "Its window is waiting for dice."
        if state.fight.save.history is not before.fight.save.history:
            return ""
        is_refused = state.answer.refused and state.answer is not before.answer
        return state.answer.text.removeprefix("refused: ") if is_refused else "Its window has an unfinished entry."

    def warn(self, text: str) -> None:
        self._send("foundry_warning", text=text)

    def changed(self, *, needs_gm: bool) -> None:
        if needs_gm and not self._state().dialog:
            self._send("dialog", name="foundry")
        else:
            self._repaint()
