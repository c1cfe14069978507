"""This module draws the first screen: the library, and the systems with their examples."""

from collections.abc import Iterable, Sequence

import htpy as h
from attrs import frozen
from htpy import Node

from pyapp.engine.core import Listing
from pyapp.library.deleted import DAYS_KEPT
from pyapp.ui.views.controls import button, file_picker, hint, identity, intent, item_section, name, row, section
from pyapp.ui.views.manual_links import PUBLISHED, manual_link


@frozen
class LibraryItem:
    """The first screen lists this thing from the library. `problem` says why it cannot be read."""

    key: str
    title: str
    about: str
    problem: str = ""
    members: tuple[tuple[str, str], ...] = ()
    """A party has these, each a key and a name."""


@frozen
class LibraryItems:
    encounters: Sequence[LibraryItem]
    parties: Sequence[LibraryItem]
    creatures: Sequence[LibraryItem]
    deleted: Sequence[LibraryItem]


def home(systems: Iterable[Listing], library: LibraryItems, backup_age: str, warning: str) -> Node:
    """Draw the first screen. A `warning` that the browser may clear the library stands above it."""
    files = file_picker("Open a file or a backup", intent("opened")), button("Back up everything", intent("backup"))
    about = hint(f"A backup is one file with every encounter, party and creature. {backup_age}")
    return h.div(".home")[
        h.div(".lead")[
            h.h2["The initiative tracker that runs time itself."],
            h.p["See who acts, what is about to land, and why. Undo anything. Your fights stay in this browser."],
            row(manual_link()),
        ],
        warning and h.div(".backup")[h.p[warning], button("Back up now", intent("backup"))],
        item_section("Your encounters", map(_encounter, library.encounters)),
        section("Start a fight", h.div(".systems")[map(_system, systems)]),
        item_section("Your parties", (_kept(item, "party", "Full rest") for item in library.parties)),
        item_section("Your creatures", (_kept(item, "creature") for item in library.creatures)),
        section("Files", row(files), about),
        _recently_deleted(library.deleted) if library.deleted else None,
    ]


def _system(system: Listing) -> Node:
    example, title = intent("example", system=system.name), system.title
    fresh = intent("command", verb="system", args={"name": [system.name]})
    buttons = row(
        button("Example", example, "primary", aria_label=f"Example fight: {title}"),
        system.name in PUBLISHED and button("Learn", intent("learn", system=system.name), aria_label=f"Learn: {title}"),
        button("New encounter", fresh, aria_label=f"New encounter: {title}"),
    )
    return h.div(".card", role="group", aria_label=title)[h.h4[title], h.p[system.summary], buttons]


def _described(item: LibraryItem) -> Node:
    return [h.b[name(item.title)], h.small(class_=item.problem and "refusal")[item.problem or item.about]]


def _encounter(item: LibraryItem) -> Node:
    return h.li(id=identity(item.key))[
        button(_described(item), intent("open", id=item.key), "opens"),
        button("File", intent("download", id=item.key), aria_label=f"File of {item.title}"),
        button("Delete", intent("delete", id=item.key), "danger", aria_label=f"Delete {item.title}"),
    ]


def _recently_deleted(items: Sequence[LibraryItem]) -> Node:
    rows = (
        h.li(id=identity("deleted", item.key))[
            h.span(".opens")[_described(item)],
            button("Bring back", intent("undelete", key=item.key), aria_label=f"Bring back {item.title}"),
            button("Erase", intent("erase", key=item.key), "danger", aria_label=f"Erase {item.title} for good"),
        ]
        for item in items
    )
    about = hint(f"These are kept for {DAYS_KEPT} days. Erase deletes one for good.")
    return h.details("#deleted")[h.summary[f"Recently deleted ({len(items)})"], about, h.ul(".items")[rows]]


def _kept(item: LibraryItem, folder: str, rest: str = "") -> Node:
    can_rest = rest and not item.problem
    return h.li[
        h.span(".opens")[_described(item)],
        can_rest
        and [
            button(
                f"{each.title()} rest",
                intent("resting", length=each, party=item.key),
                aria_label=f"{each.title()} rest: {item.title}",
            )
            for each in ("short", "long")
        ],
        can_rest and button(rest, intent("full_rest", name=item.key), aria_label=f"{rest}: {item.title}"),
        button("Delete", intent("discard", folder=folder, name=item.key), "danger", aria_label=f"Delete {item.title}"),
        len(item.members) > 1 and _members(item),
    ]


def _members(party: LibraryItem) -> Node:
    buttons = [
        button(["Take out ", name(member)], intent("take_out", name=party.key, member=key))
        for key, member in party.members
    ]
    return h.details(".members", id=identity("members", party.key))[h.summary["Members"], row(buttons)]
