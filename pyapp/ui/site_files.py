"""Files of the site that load on first use."""

from functools import cached_property
from typing import TYPE_CHECKING

from pyapp.engine.commands.refusals import Refusal
from pyapp.ui.host import Host

if TYPE_CHECKING:
    from pyapp.formats.importers.bestiary import Bestiary


class Loading(Exception):
    """The request needs a file that is on its way."""


class SiteFiles:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._texts: dict[str, str | None] = {}
        self._asked: set[str] = set()

    def text(self, path: str) -> str:
        if path not in self._asked:
            self._asked.add(path)
            self._host.fetch(path, lambda text: self._texts.update({path: text}))
        if path not in self._texts:
            raise Loading
        text = self._texts[path]
        if text is None:
            raise Refusal(f"Could not download {path}. Check the connection, and reload the page.")
        return text

    @cached_property
    def bestiary(self) -> "Bestiary":
        text = self.text("bestiary.json")
        from pyapp.formats.importers.bestiary import Bestiary  # Only now, so that it costs no time at the start.

        return Bestiary.load(text)
