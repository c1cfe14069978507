"""This module draws the first screen, and its lists of parties, house rules, creatures and deletions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.catalogue import GAME_TITLES, SYSTEMS
from pyapp.library.deleted import DAYS_KEPT
from pyapp.ui.views import starting
from pyapp.ui.views.controls import button, file_picker, hint, identity, intent, item_section, name, row, section
from pyapp.ui.views.screen import html


class LibraryItem(NamedTuple):
    """The first screen lists this thing from the library. `problem` says why it cannot be read."""

    key: str
    title: str
    about: str
    problem: str = ""
    members: tuple[tuple[str, str], ...] = ()
    """A party has these, each a key and a name."""


def home(*, resuming: Node, warning: str, encounters: Node, kept: Sequence[Node], further: Sequence[Node]) -> Node:
    """Draw the first screen. A returning GM's own things come first, and a newcomer is shown the systems."""
    columns = [h.div(".column")[each] for each in (kept if any(kept) else None, encounters) if each]
    return h.div(".home")[
        resuming or starting.lead(),
        warning and h.div(".backup")[h.p[warning], button("Back up now", intent("backup"))],
        columns and h.div(".columns")[columns],
        starting.chooser(),
        further,
    ]


def rules_named(system: str, game: str) -> str:
    """Name a system, and its game if that says something more."""
    title = SYSTEMS[system].title if system in SYSTEMS else ""
    return " · ".join(dict.fromkeys(filter(None, [title, "" if game == "plain" else GAME_TITLES.get(game, "")])))


@lru_cache(4)
def files(backup_age: str) -> Markup:
    buttons = file_picker("Open a file or a backup", intent("opened")), button("Back up everything", intent("backup"))
    return html(section("Files", row(buttons), hint(f"A backup is one file with your whole library. {backup_age}")))


def _described(item: LibraryItem) -> Node:
    return [h.b[name(item.title)], h.small(class_=item.problem and "refusal")[item.problem or item.about]]


def _discard(folder: str, key: str) -> Node:
    return button("Delete", intent("discard", folder=folder, name=key), "quiet danger", aria_label=f"Delete {key}")


def parties(items: Sequence[LibraryItem]) -> Node:
    return item_section("Your parties", map(_party, items))


@lru_cache(64)
def _party(item: LibraryItem) -> Markup:
    rests = {
        "Short rest": intent("resting", length="short", party=item.key),
        "Long rest": intent("resting", length="long", party=item.key),
        "Full rest": intent("full_rest", name=item.key),
    }
    about = {"Full rest": "Restore everything, whatever the game's rule"}
    buttons = (
        button(label, does, aria_label=f"{label}: {item.title}", title=about.get(label))
        for label, does in rests.items()
    )
    return html(
        h.li(id=identity("party", item.key))[
            h.span(".opens")[_described(item)],
            _discard("party", item.key),
            not item.problem and h.div(".row.whole")[buttons],
            len(item.members) > 1 and _members(item),
        ]
    )


def _members(party: LibraryItem) -> Node:
    buttons = [
        button(["Take out ", name(member)], intent("take_out", name=party.key, member=key))
        for key, member in party.members
    ]
    return h.details(".whole", id=identity("members", party.key))[h.summary["Members"], row(buttons)]


def house_rules(items: Sequence[LibraryItem]) -> Node:
    return item_section("Your house rules", map(_house_rule, items))


@lru_cache(256)
def _house_rule(item: LibraryItem) -> Markup:
    playing, sharing = intent("play_house_rule", name=item.key), intent("share_house_rule", name=item.key)
    buttons = [
        button("New encounter", playing, aria_label=f"New encounter: {item.title}"),
        button("Share", sharing, "quiet", aria_label=f"Share {item.title}"),
    ]
    tools = h.div(".tools")[not item.problem and buttons, _discard("rule", item.key)]
    return html(h.li(id=identity("rule", item.key))[h.span(".opens")[_described(item)], tools])


def creatures(names: Sequence[str]) -> Node:
    return item_section("Your creatures", map(creature_row, names))


@lru_cache(256)
def creature_row(key: str) -> Markup:
    return html(h.li(id=identity("creature", key))[h.span(".opens")[h.b[name(key)]], _discard("creature", key)])


def many_creatures() -> Node:
    return section("Your creatures", row(button("Look through your creatures…", intent("dialog", name="creatures"))))


def many_deleted() -> Node:
    return row(button("Recently deleted…", intent("dialog", name="deleted")))


def recently_deleted(items: Sequence[LibraryItem]) -> Node:
    return bool(items) and h.details("#deleted")[h.summary[f"Recently deleted ({len(items)})"], deleted_list(items)]


def deleted_list(items: Sequence[LibraryItem]) -> Node:
    about = hint(f"These are kept for {DAYS_KEPT} days. Erase deletes one for good.")
    return [about, h.ul(".items")[map(_deleted_row, items)]]


@lru_cache(64)
def _deleted_row(item: LibraryItem) -> Markup:
    return html(
        h.li(id=identity("deleted", item.key))[
            h.span(".opens")[_described(item)],
            button("Bring back", intent("undelete", key=item.key), aria_label=f"Bring back {item.title}"),
            button("Erase", intent("erase", key=item.key), "danger", aria_label=f"Erase {item.title} for good"),
        ]
    )
