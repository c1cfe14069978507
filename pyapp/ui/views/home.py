"""This module draws the first screen: the library, and the systems with their examples."""

from collections.abc import Iterable, Sequence

import htpy as h
from attrs import frozen
from htpy import Node

from pyapp.engine.core import Listing
from pyapp.ui.views.controls import button, file_picker, hint, identity, intent, name, row, section


@frozen
class LibraryItem:
    """The first screen lists this thing from the library. `problem` says why it cannot be read."""

    key: str
    title: str
    about: str
    problem: str = ""


def home(
    systems: Iterable[Listing], saved: Sequence[LibraryItem], parties: Sequence[LibraryItem], own: Sequence[LibraryItem]
) -> Node:
    return h.div(".home")[
        h.div(".lead")[
            h.h2["The initiative tracker that runs time itself."],
            h.p["See who acts, what is about to land, and why. Undo anything. Your fights stay in this browser."],
        ],
        _item_list("Your encounters", map(_encounter, saved)),
        section("Start a fight", h.div(".systems")[map(_system, systems)]),
        _item_list("Your parties", (_kept(item, "party", "Full rest") for item in parties)),
        _item_list("Your creatures", (_kept(item, "creature") for item in own)),
        section(
            "Files",
            row(
                file_picker("Open a file or a backup", intent("opened")), button("Back up everything", intent("backup"))
            ),
            hint("A backup is one file with every encounter, party and creature. Restoring it replaces nothing."),
        ),
    ]


def _item_list(title: str, items: Iterable[Node]) -> Node:
    listed = list(items)
    return listed and section(title, h.ul(".items")[listed])


def _system(system: Listing) -> Node:
    example = intent("example", system=system.name)
    fresh = intent("command", verb="system", args={"name": [system.name]})
    return h.div(".card", role="group", aria_label=system.title)[
        h.h4[system.title],
        h.p[system.summary],
        row(
            button("Example", example, "primary", aria_label=f"Example fight: {system.title}"),
            button("New encounter", fresh, aria_label=f"New encounter: {system.title}"),
        ),
    ]


def _described(item: LibraryItem) -> Node:
    return [h.b[name(item.title)], h.small(class_=item.problem and "refusal")[item.problem or item.about]]


def _encounter(item: LibraryItem) -> Node:
    return h.li(id=identity(item.key))[
        button(_described(item), intent("open", id=item.key), "opens"),
        button("File", intent("download", id=item.key), aria_label=f"File of {item.title}"),
        button("Delete", intent("delete", id=item.key), "danger", aria_label=f"Delete {item.title}"),
    ]


def _kept(item: LibraryItem, folder: str, rest: str = "") -> Node:
    return h.li[
        h.span(".opens")[_described(item)],
        rest
        and not item.problem
        and button(rest, intent("full_rest", name=item.key), aria_label=f"{rest}: {item.title}"),
        button("Delete", intent("discard", folder=folder, name=item.key), "danger", aria_label=f"Delete {item.title}"),
    ]
