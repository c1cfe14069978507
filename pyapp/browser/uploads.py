"""This module reads the files that the GM picks or drops."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from pyapp.browser.window import spawn
from pyapp.formats.data.bounded import MEGABYTE
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.saves.files import LARGEST
from pyapp.loading import Loading
from pyapp.ui.intents.library import Upload
from pyapp.ui.state import Request

_READ_AHEAD = 4 * MEGABYTE
_MOST_AT_ONCE = 200


async def request_for(intent: str, picked: Any, arrived: Callable[[], None]) -> Request:
    """Make the request for some files. `picked` promises them, and their paths and sizes. See static/glue/files.js."""
    found = await picked
    paths, sizes = found.paths.to_py(), found.sizes.to_py()
    if intent != "collect" and paths and not any("/" in path or path.lower().endswith(".zip") for path in paths):
        # If the browser cannot read one, they are gathered as a collection is, which names that file.
        with suppress(JsException):
            return Request(intent, {"uploads": [await _upload(file) for file in found.files]})
    reader = _Reader(found.files, paths, sizes, arrived)
    files = [(path, sizes[place], partial(reader.read, place)) for place, path in enumerate(paths)]
    return Request("collect", {"files": files})


async def _upload(file: Any) -> Upload:
    return Upload(file.name, None if file.size > LARGEST["backup"] else (await file.arrayBuffer()).to_bytes())


class _Reader:
    """A folder may hold thousands of files, so one is read only when it is asked for, along with its neighbours."""

    def __init__(self, files: Any, paths: Sequence[str], sizes: Sequence[int], arrived: Callable[[], None]) -> None:
        self._files, self._paths, self._sizes, self._arrived = files, paths, sizes, arrived
        self._at_hand: dict[int, bytes | None] = {}
        self._is_busy = False

    def read(self, place: int) -> bytes:
        if place not in self._at_hand:
            if not self._is_busy:
                self._is_busy = True
                spawn(self._read_from(place))
            raise Loading
        if (content := self._at_hand[place]) is None:
            raise Unreadable("The browser could not read it. It may have been moved or changed.")
        return content

    async def _read_from(self, first: int) -> None:
        places, size, kind = [first], self._sizes[first], self._paths[first].rpartition(".")[2]
        for place in range(first + 1, min(first + _MOST_AT_ONCE, len(self._sizes))):
            if self._paths[place].endswith(kind) and size + self._sizes[place] < _READ_AHEAD:
                places, size = [*places, place], size + self._sizes[place]
        results = await js.Promise.allSettled(to_js([self._files[place].arrayBuffer() for place in places]))
        contents = (each.value.to_bytes() if each.status == "fulfilled" else None for each in results)
        self._at_hand, self._is_busy = dict(zip(places, contents, strict=True)), False
        self._arrived()
