"""Through its context, the page reaches the library, the browser and the files of the site."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Protocol
from urllib.parse import urlsplit

from pyapp.engine.commands import Command, Words
from pyapp.engine.core import Table
from pyapp.engine.state import StatBlock
from pyapp.formats.notation.manual import RULEBOOK
from pyapp.library import Library
from pyapp.library.storage import Storage
from pyapp.session import Session
from pyapp.ui.state import PageState, Request

if TYPE_CHECKING:
    from pyapp.formats.bestiaries.finder import Finder
    from pyapp.foundry.link import Link
    from pyapp.library.sources import Sources
    from pyapp.live.hosting import Hosting


class Platform(Protocol):
    """The page asks this of the browser. An intent never calls a method that acts: it returns the call as an effect."""

    address: str
    """The page has this address, without its fragment."""
    can_share: bool
    chance: Callable[[int], int]
    memory: Storage
    """This storage is the tab's own, and outlasts a reload."""
    live: "Hosting | None"
    """This is None until `hosting` has been called."""
    foundry: "Link | None"
    """This is None until Foundry's module has called."""
    is_framed: bool

    @property
    def narrow(self) -> bool:
        """Tell whether the track has to run down the screen."""

    def hosting(self) -> "Hosting":
        """Load what it takes to run a live table, or refuse."""

    def site_file(self, path: str) -> bytes:
        """Return a file of the site. This raises `Loading` while it is on its way, and may raise `DownloadFailed`."""

    def send(self, request: Request) -> None:
        """Answer a request that no click made, and paint the result."""

    def send_later(self, request: Request) -> None:
        """Answer a request once the page has painted, and has taken whatever the GM did meanwhile."""

    def copy(self, text: str, intent: str) -> None:
        """Write to the clipboard. The intent is sent later, and its `copied` tells whether that worked."""

    def share(self, link: str) -> None:
        """Open the device's share sheet."""

    def download(self, file_name: str, text: str) -> None: ...

    def open_player_screen(self) -> None:
        """Open the second window, or refuse if the browser blocks it."""


class Context:
    """Intents and drawing read from here. A write to the library is staged until the new state has been drawn."""

    def __init__(self, platform: Platform, library: Library) -> None:
        self.platform, self.library = platform, library

    def session(self, state: PageState) -> Session:
        """Make a scratch session of the open fight. Playing on it leaves the state as it is."""
        session = Session.of(state.fight.save, self.platform.chance)
        session.read_rulebook = lambda: self.platform.site_file(RULEBOOK)
        session.find_monster = self._monster_command
        return session

    def _monster_command(self, table: Table, game: str, name: str, from_: str, fields: Mapping[str, Words]) -> Command:
        from pyapp.library.monsters import monster_command  # Only now, so that it costs no time at the start.

        return monster_command(self.library, self.finder, table, game, name, from_, fields)

    @cached_property
    def sources(self) -> "Sources":
        from pyapp.library.sources import Sources  # Only now, so that it costs no time at the start.

        return Sources(self.library, self.platform.site_file)

    @property
    def finder(self) -> "Finder":
        return self.sources.finder()

    def monster(self, key: str) -> StatBlock | None:
        return self.sources.monster(key)

    @property
    def hosted_address(self) -> str | None:
        """Return the address that the GM gave for a hosted copy, or None if this page is itself hosted."""
        is_local = urlsplit(self.platform.address).hostname in ("127.0.0.1", "localhost", "::1")
        return self.library.get_setting("hosted") if is_local else None

    def link_to(self, fragment: str) -> str:
        return f"{self.hosted_address or self.platform.address}#{fragment}"
