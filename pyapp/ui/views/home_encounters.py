"""This module draws the first screen's encounters: the three ways to go on, and the list with its search."""

from functools import lru_cache
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.catalogue import SYSTEMS
from pyapp.engine.text import counted
from pyapp.ui.views.controls import Does, button, form, hint, identity, intent, name, row, section
from pyapp.ui.views.fields import select
from pyapp.ui.views.screen import html

UNTITLED = "Untitled"
MORE_AT_A_TIME = 25
SEARCHED_FROM = 4
"""With fewer encounters than this, there is nothing to search."""


class EncounterItem(NamedTuple):
    id: str
    title: str
    foes: str
    system: str
    rules: str
    progress: str
    campaign: str
    saved: str
    problem: str


class Browsing(NamedTuple):
    search: str
    campaign: str
    campaigns: tuple[tuple[str, int], ...]
    """Each is a name and its number of encounters."""
    found: int
    in_all: int


@lru_cache(4)
def resuming(running: EncounterItem | None, prepared: EncounterItem | None, usual: EncounterItem | None) -> Markup:
    ways = [
        (label, *_headed(item, progress), intent("open", id=item.id))
        for label, item, progress in (
            ("Go on with the fight", running, running.progress if running else ""),
            ("Next prepared", prepared, ""),
        )
        if item and not item.problem
    ]
    if usual and usual.system in SYSTEMS:
        about = ["With the options that you last used", usual.campaign]
        ways.append(("New encounter", usual.rules, about, intent("begin_as", id=usual.id, system=usual.system)))
    drawn = [_way(*way, first=not index) for index, way in enumerate(ways)]
    return html(drawn and [h.h2(".unseen")["Go on"], h.div(".resuming")[drawn]])


def _headed(item: EncounterItem, progress: str) -> tuple[str, list[str]]:
    """Give a heading and what stands under it. An encounter with no title goes by its foes."""
    if item.title == UNTITLED and item.foes:
        return item.foes, [item.rules, progress, item.campaign]
    return item.title, [item.foes, progress, item.campaign]


def _way(label: str, title: str, about: list[str], does: Does, *, first: bool) -> Node:
    content: Node = [h.span(".eyebrow")[label], " ", h.b[name(title)], " ", h.small[_dotted(*about)]]
    return button(content, does, "way first" if first else "way")


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def encounters(items: tuple[EncounterItem, ...], browsing: Browsing) -> Node:
    left, narrowed = browsing.found - len(items), bool(browsing.search.strip() or browsing.campaign)
    more = intent("narrow", shown=str(len(items) + MORE_AT_A_TIME))
    buttons = [
        left > 0 and button(f"Show more ({left} left)", more),
        narrowed and browsing.found > 1 and button(f"Campaign of these {browsing.found}…", intent("choosing_campaign")),
    ]
    count = f"{browsing.found} of {counted(browsing.in_all, 'encounter')}." if narrowed else ""
    return section(
        "Your encounters",
        (browsing.in_all >= SEARCHED_FROM or browsing.search or browsing.campaigns) and _filters(browsing),
        h.div(role="status")[count and hint(count)],
        items and h.ul(".items.encounters")[map(_row, items)],
        any(buttons) and row(buttons),
    )


def search_form(key: str, typed: str, label: str, placeholder: str = "") -> Node:
    box = h.input(type="search", name=key, value=typed, aria_label=label, placeholder=placeholder or label, dir="auto")
    return form(intent("narrow"), box, preview=True, id=f"browse-{key}")


def _filters(browsing: Browsing) -> Node:
    captions = {"": "All campaigns"} | {each: f"{each} ({number})" for each, number in browsing.campaigns}
    chooser = select("campaign", captions, (browsing.campaign,), aria_label="Campaign")
    return row(
        search_form("search", browsing.search, "Search your encounters", "Title or foe"),
        bool(browsing.campaigns) and form(intent("narrow"), chooser, id="browse-campaign", data_live=True),
    )


@lru_cache(512)
def _row(item: EncounterItem) -> Markup:
    def tool(label: str, named: str, does: str, look: str = "quiet") -> Node:
        return button(label, intent(does, id=item.id), look, aria_label=f"{named} {item.title}")

    about = item.problem or _dotted(item.campaign, item.rules, item.progress, item.saved)
    described: Node = [
        h.b[name(item.title)],
        " ",
        h.span(".foes")[name(item.foes)],
        " ",
        h.small(class_=item.problem and "refusal")[about],
    ]
    tools = [
        not item.problem
        and [tool("Duplicate", "Duplicate", "duplicate"), tool("Campaign…", "Campaign of", "choosing_campaign")],
        tool("File", "File of", "download"),
        tool("Delete", "Delete", "delete", "quiet danger"),
    ]
    opener = button(described, intent("open", id=item.id), "opens")
    return html(h.li(id=identity(item.id))[opener, h.div(".tools")[tools]])
