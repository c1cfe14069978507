"""This module draws the list of collections, and says where to get one."""

from collections.abc import Mapping

import htpy as h
from htpy import Node

from pyapp.ui.views.controls import button, hint, identity, intent, name, row, section

GAME_NAMES = {"pf2": "Pathfinder 2", "pf1": "Pathfinder 1", "3.5": "3.5", "5e2014": "5e 2014", "5e2024": "5e 2024"}
DOWNLOADS = {
    "pf2": (
        "json-assets.zip",
        "https://github.com/foundryvtt/pf2e/releases",
        "from a release of Foundry's pf2e system",
    ),
    "pf1": (
        "the monster database",
        "https://www.d20pfsrd.com/bestiary/tools/monster-filter/",
        "from d20pfsrd.com, saved as CSV or TSV",
    ),
    "3.5": ("the SRD in Markdown", "https://github.com/olimot/srd-v3.5-md", "with Code, then Download ZIP"),
}
"""For each game whose monsters cannot ship with Segue, this gives what to download, its address, and how."""


def download(game: str) -> Node:
    what, address, how = DOWNLOADS[game]
    return ["Download ", h.a(href=address, target="_blank", rel="noreferrer")[what], f" {how}."]


def import_button(label: str = "Import a bestiary…") -> Node:
    return button(label, intent("choose_collection"))


def where_to_get(game: str) -> Node:
    """Say where the monsters of a game can be had. There is nothing to say if they ship with Segue."""
    if game not in DOWNLOADS:
        return None
    told = hint(f"Segue has no monsters of {GAME_NAMES[game]} yet. ", download(game), " Then drop it on this page.")
    return h.div(".where-to-get")[told, row(import_button())]


def collections_section(described: Mapping[str, str]) -> Node:
    """Draw the collections, given a line about each by its name."""
    items = [
        h.li(id=identity("collection", title))[
            button([h.b[name(title)], h.small[about]], intent("browse", name=title), "opens"),
            row(
                button("Replace…", intent("choose_collection", name=title), aria_label=f"Replace {title}"),
                button(
                    "Remove", intent("discard", folder="collection", name=title), "danger", aria_label=f"Remove {title}"
                ),
            ),
        ]
        for title, about in described.items()
    ]
    about = hint("The monsters of 5e are built in. Bring those of Pathfinder or 3.5, or your own, as a collection.")
    return section("Your bestiaries", h.ul(".items")[items] if items else about, row(import_button()))
