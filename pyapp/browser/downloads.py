"""This module downloads a file of the site when it is first needed, and a part of the app when it is first imported."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from zipimport import zipimporter

import js
from pyodide.ffi import JsException

from pyapp.loading import DownloadFailed, Loading


class Downloads:
    """On `sys.meta_path`, this finds the modules of the parts. `parts` lists them by the path of each archive."""

    def __init__(self, parts: Mapping[str, Sequence[str]]) -> None:
        self.on_arrival: Callable[[], None] = lambda: None
        """This is called when the downloads that were under way have all come or failed."""
        self._parts = parts
        self._under_way: dict[str, asyncio.Task[None]] = {}
        self._tried: set[str] = set()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not (holders := [path for path, modules in self._parts.items() if name in modules]):
            return None
        # Games that share a feature each hold a copy of it.
        archive = self.file(max(holders, key=lambda path: _copy_of(path).exists()))
        return zipimporter(str(archive.joinpath(*name.split(".")[:-1]))).find_spec(name)

    def file(self, path: str) -> Path:
        """Return the local copy of a file of the site, or start its download and raise `Loading`."""
        if _copy_of(path).exists():
            return _copy_of(path)
        if path in self._tried:
            raise DownloadFailed(path)
        if path not in self._under_way:
            js.document.documentElement.setAttribute("data-loading", "")
            self._under_way[path] = asyncio.create_task(self._download(path))
        raise Loading

    async def retrying(self, work: Callable[[], None], load: Callable[[], Awaitable[None]] | None = None) -> None:
        """Do the work, and begin it again after each download that it needs. `load` gets whatever else it waits for."""
        while True:
            with suppress(Loading):
                return work()
            for path, download in list(self._under_way.items()):
                await download
                if not _copy_of(path).exists():
                    raise DownloadFailed(path)
            if load:
                await load()

    async def _download(self, path: str) -> None:
        with suppress(JsException):
            response = await js.fetch(path)
            # Some hosts answer any address with a page.
            if response.ok and "html" not in str(response.headers.get("Content-Type")):
                _copy_of(path).write_bytes((await response.arrayBuffer()).to_bytes())
        self._tried.add(path)
        del self._under_way[path]
        if not self._under_way:
            js.document.documentElement.removeAttribute("data-loading")
            self.on_arrival()
        if not self._under_way:
            # Whatever was waiting has been told of a failure by now, so the next use tries again.
            self._tried.clear()


def _copy_of(path: str) -> Path:
    return Path("/lib", Path(path).name)
