"""What the application asks of the browser."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from pyapp.live.hosting import Hosting


class Host(Protocol):
    @property
    def address(self) -> str:
        """Of this page, with no fragment."""

    @property
    def narrow(self) -> bool:
        """Whether the track has to run down the screen."""

    @property
    def can_share(self) -> bool: ...

    def copy(self, text: str, done: Callable[[bool], None]) -> None:
        """`done` hears whether the clipboard took it."""

    def share(self, link: str) -> None:
        """Open the device's share sheet."""

    def download(self, file_name: str, text: str) -> None: ...

    def fetch(self, path: str, done: Callable[[str | None], None]) -> None:
        """`done` gets a file of the site, or None. A request that was left waiting is then sent again."""

    def open_player_screen(self) -> bool:
        """False if the browser blocked the window."""

    def hosting(self) -> "Hosting":
        """Load what it takes to run a live table, or refuse. It is asked for once."""

    def remember(self, encounter_id: str) -> None:
        """What this tab shows after a reload. Empty for the first screen."""
