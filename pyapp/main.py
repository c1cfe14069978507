"""The page starts here. The address says whose page this is: the GM's, or the players'."""

import asyncio
from collections.abc import Callable

from pyapp.browser import second_window
from pyapp.browser.downloads import Downloads
from pyapp.browser.window import fragment, say_while_starting
from pyapp.loading import DownloadFailed

RETRY_SECONDS = 3


async def main(downloads: Downloads) -> None:
    # Each page imports only what it needs, to start sooner.
    if open_page := _players_page(fragment()):
        await _open_for_players(downloads, open_page)
    else:
        from pyapp.browser.gm import GmPage

        await GmPage(downloads, lambda found: _players_page(found) is not None).open()


async def _open_for_players(downloads: Downloads, open_page: Callable[[], None]) -> None:
    """Keep trying, since a phone at the table often has a poor connection and nobody watching it."""
    say_while_starting("Downloading the players' page…")
    while True:
        try:
            return await downloads.retrying(open_page)
        except DownloadFailed:
            say_while_starting("Could not download the players' page. Trying again… If this lasts, reload.")
            await asyncio.sleep(RETRY_SECONDS)


def _join(found: str) -> None:
    from pyapp.browser import live_player

    live_player.join(found)


def _players_page(found: str) -> Callable[[], None] | None:
    if not found:
        return None
    from pyapp.browser import player_screen
    from pyapp.formats.links import kind_of

    if found.startswith(second_window.FRAGMENT):
        return lambda: player_screen.follow_window(found.removeprefix(second_window.FRAGMENT))
    if kind_of(found) == "live":
        return lambda: _join(found)
    return (lambda: player_screen.show_picture(found)) if kind_of(found) == "player" else None
