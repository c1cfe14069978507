"""This module keeps the library and the browser's IndexedDB in step."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from heapq import nlargest
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy
from pyscript.js_modules import database

from pyapp.browser.storage import site_storage, storage_error
from pyapp.browser.window import listen, spawn
from pyapp.formats.data import bounded
from pyapp.library import Library
from pyapp.library.mirror import Mirror, Reading
from pyapp.library.storage import Changes, StorageError
from pyapp.ui.state import PageState, Request

CHECK_SECONDS = 2
"""Once the GM has paused for this long, the page checks that the database still holds what it wrote."""
ENCOUNTERS_AT_HAND = 10
CREATURES_AT_HAND = 200
"""The newest encounters are read once the page has started, and so are the creatures if there are few."""


class IndexedDb:
    async def read(self, prefixes: Sequence[str]) -> Reading:
        return Reading(**json.loads(await _guarded(database.read(json.dumps(prefixes)))))

    async def commit(self, revision: str | None, small: Changes, large: Changes) -> bool:
        return bool(await _guarded(database.commit(bounded.dumps([revision, small, large]))))


async def _guarded(promise: Any) -> Any:
    try:
        return await promise
    except JsException as error:
        raise storage_error(error) from None


class LibrarySync:
    """This writes the library to the database after each paint, and tells the page of what it finds there."""

    def __init__(
        self, state: Callable[[], PageState], send: Callable[[Request], None], loaded: Callable[[], None]
    ) -> None:
        self._state, self._send, self._loaded = state, send, loaded
        self._local = site_storage("localStorage")
        self._mirror = Mirror(IndexedDb(), self._local)
        self.library = Library(self._mirror, "")
        self._asked_to_persist = False
        self._last_shown: str | None = None
        self._check: asyncio.TimerHandle | None = None

    async def open(self) -> None:
        persistent = asyncio.ensure_future(_ask_storage_manager("persisted"))
        await self._mirror.sync(reread=())
        self.library.persistent = await persistent
        self._note_problem()

    async def load(self) -> None:
        """Read what the page is waiting for, before it has started."""
        await self._mirror.sync()
        self._mirror.has_loaded = False

    def watch(self) -> None:
        database.watch(create_proxy(self._recheck))
        listen(js.window, "focus", lambda _: self._recheck())
        listen(js.document, "visibilitychange", lambda _: None if js.document.hidden else self._recheck())
        listen(js.window, "beforeunload", self._before_unload)
        spawn(self._read_ahead())

    def after_request(self) -> None:
        state = self._state()
        if self._mirror.has_writes or self._mirror.is_waiting:
            spawn(self._sync())
        if state.shown_id != self._last_shown:
            self._last_shown = state.shown_id
            # The scripts that run before Python go by this.
            with suppress(StorageError):
                self._local.set("last", state.shown_id)
        # Some browsers ask the user, so the page waits until there is something to keep.
        if state.encounter.creatures and not self._asked_to_persist:
            self._asked_to_persist = True
            spawn(self._persist())

    async def _sync(self, reread: Sequence[str] | None = None) -> None:
        mirror = self._mirror
        wrote = mirror.has_writes
        changed = await mirror.sync(reread)
        troubled = self._note_problem()
        if changed:
            cleared, mirror.was_cleared = mirror.was_cleared, False
            self._send(Request("other_tab", {"cleared": cleared}))
        elif troubled:
            self._send(Request("redraw"))
        if mirror.turned_away:
            mirror.turned_away = False
            self._send(Request("collection_lost"))
        if mirror.has_loaded:
            mirror.has_loaded = False
            self._loaded()
        if wrote and not mirror.problem:
            if self._check:
                self._check.cancel()
            self._check = asyncio.get_running_loop().call_later(CHECK_SECONDS, self._recheck)

    def _recheck(self) -> None:
        spawn(self._sync([f"encounter/{self._state().fight.id}/"]))

    async def _read_ahead(self) -> None:
        await asyncio.sleep(0)
        times = self.library.times_saved()
        prefixes = [f"encounter/{id_}/" for id_ in nlargest(ENCOUNTERS_AT_HAND, times, key=times.__getitem__)]
        few = len(self.library.folder("creature").first_keys(CREATURES_AT_HAND + 1)) <= CREATURES_AT_HAND
        await self._sync([*prefixes, "creature/"] if few else prefixes)
        # The first screen then opens as quickly the first time as later.
        self.library.glances()

    def _note_problem(self) -> bool:
        """Tell the library how the database is doing, and return True if that is news."""
        library, problem = self.library, self._mirror.problem
        before = library.blocked, library.strained
        library.blocked, library.strained = (problem, "") if problem and self._mirror.at_risk else ("", problem)
        return before != (library.blocked, library.strained)

    async def _persist(self) -> None:
        self.library.persistent = await _ask_storage_manager("persist")

    def _before_unload(self, event: Any) -> None:
        fights = (save.history.present.encounter for save in self._state().unsaved.values())
        if self._mirror.at_risk or any(encounter.creatures for encounter in fights):
            event.preventDefault()


async def _ask_storage_manager(question: str) -> bool:
    with suppress(AttributeError, JsException):
        return bool(await getattr(js.navigator.storage, question)())
    return False
