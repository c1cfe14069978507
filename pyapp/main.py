"""The page starts here. The address says whose page this is: the GM's, or the players'."""

from collections.abc import Callable

from pyapp.browser import second_window
from pyapp.browser.downloads import Downloads
from pyapp.browser.window import fragment
from pyapp.formats.links import kind_of


async def main(downloads: Downloads) -> None:
    # Each page imports only what it needs, to start sooner.
    if not (open_page := _players_page(fragment())):
        from pyapp.browser.gm import GmPage

        open_page = GmPage(downloads, lambda found: _players_page(found) is not None).start
    await downloads.retrying(open_page)


def _join(found: str) -> None:
    from pyapp.browser import live_player

    live_player.join(found)


def _players_page(found: str) -> Callable[[], None] | None:
    if not found:
        return None
    from pyapp.browser import player_screen

    if found.startswith(second_window.FRAGMENT):
        return lambda: player_screen.follow_window(found.removeprefix(second_window.FRAGMENT))
    if kind_of(found) == "live":
        return lambda: _join(found)
    return (lambda: player_screen.show_picture(found)) if kind_of(found) == "player" else None
