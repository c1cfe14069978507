"""The page starts here. The address says whose page this is: the GM's, or the players'."""

from collections.abc import Callable

from pyapp.browser import second_window
from pyapp.browser.window import fragment
from pyapp.formats.links import kind_of


def main() -> None:
    # Each page imports only what it needs, to start sooner.
    if open_page := _players_page(fragment()):
        open_page()
    else:
        from pyapp.browser.gm import GmPage

        GmPage(lambda found: _players_page(found) is not None).start()


def _players_page(found: str) -> Callable[[], None] | None:
    if not found:
        return None
    from pyapp.browser import player_screen

    if found.startswith(second_window.FRAGMENT):
        return lambda: player_screen.follow_window(found.removeprefix(second_window.FRAGMENT))
    if kind_of(found) == "live":
        from pyapp.browser import live_player

        return lambda: live_player.join(found)
    return (lambda: player_screen.show_picture(found)) if kind_of(found) == "player" else None
