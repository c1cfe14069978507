"""This module gathers what the screens for collections show."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.text import listed
from pyapp.formats.data.unreadable import Unreadable
from pyapp.library import Library
from pyapp.ui.context import Context
from pyapp.ui.state import PageState, Panel
from pyapp.ui.views.collections import GAME_NAMES, collections_section

if TYPE_CHECKING:
    from pyapp.formats.bestiaries.collection import StoredCollection
    from pyapp.formats.bestiaries.finder import Entry

MOST_FOUND = 20

_SPELL = "\tspell "


def contents(creatures: int, spells: int, conditions: int) -> str:
    counts = {"creature": creatures, "spell": spells, "condition": conditions}
    return listed(f"{number:,} {noun}{'' if number == 1 else 's'}" for noun, number in counts.items() if number)


def game_names(games: Iterable[str | None]) -> str:
    return listed(GAME_NAMES[game] for game in games if game in GAME_NAMES)


def draw_collections(library: Library) -> Node:
    """Draw the first screen's section. It reads only the collections' heads."""
    return collections_section(_described(library))


def _described(library: Library) -> dict[str, str]:
    if not library.root.keys("collection/"):
        return {}
    from pyapp.library.collections import heads  # Only now, so that it costs no time at the start.

    return {
        name: " · ".join(filter(None, [game_names(head.games), contents(head.creatures, head.spells, head.conditions)]))
        if head
        else "It cannot be read. Import it again."
        for name, head in heads(library.root).items()
    }


def draw_collection_dialog(state: PageState, context: Context, dialog: Panel) -> Node:
    from pyapp.ui.views import collecting

    name, gathering = dialog.given.get("name", ""), state.gathering
    if dialog.name == "choose_collection":
        return collecting.choosing(name, dialog.given.get("refusal", ""))
    if dialog.name == "collection":
        return _browsing(context, **dialog.given)
    if gathering is None:
        return collecting.interrupted()
    packer = gathering.packer
    if not gathering.is_done:
        return collecting.progress(gathering.progress, len(packer.rows), gathering.path)
    return collecting.naming(
        name,
        contents(len(packer.rows), len(packer.spells), len(packer.conditions)),
        gathering.problems,
        gathering.passed_over,
        replaces=context.library.folder("collection").get(name) is not None,
        can_add=dialog.given.get("loose", False) and bool(packer.rows),
    )


def _browsing(context: Context, name: str, search: str = "", key: str = "") -> Node:
    from pyapp.formats.bestiaries.finder import Finder
    from pyapp.ui.views import collecting
    from pyapp.ui.views.controls import alert, panel

    source = next((each for each in context.sources.collections() if each.title == name), None)
    if source is None:
        return panel("Collection", alert("This collection has been removed, or cannot be read."))
    found = [(each.key, each.name, _facts(each)) for each in Finder([source]).search(search, limit=MOST_FOUND)]
    spells = source.spellbook.search(search, MOST_FOUND // 4) if search and "pf2" in source.games else []
    found += [(_SPELL + each.name, each.name, f"Spell {each.level}" if each.level else "Cantrip") for each in spells]
    shown = key, _text(source, key) if key else None
    return collecting.browsing(name, source.problem or _described(context.library)[name], search, found, shown)


def _facts(entry: "Entry") -> str:
    from pyapp.formats.bestiaries.profile import rating_text

    rating = "" if entry.rating is None else f"{'Level' if entry.game == 'pf2' else 'CR'} {rating_text(entry.rating)}"
    numbers = [f"{entry.hp} hp" if entry.hp else "", f"AC {entry.ac}" if entry.ac else ""]
    return " · ".join(filter(None, [rating, f"{entry.size} {entry.type}".strip().capitalize(), *numbers]))


def _text(source: "StoredCollection", key: str) -> Node:
    from pyapp.ui.views.statblock import stat_block

    if key.startswith(_SPELL) and (spell := source.spellbook.spell(key.removeprefix(_SPELL))):
        return h.div(".stat-block")[(h.p[line] for line in spell.text.split("\n"))]
    with suppress(Unreadable):
        if (place := source.place(key)) is not None:
            block = source.block(place)
            # No fight is open here, so its dice are not buttons.
            return Markup(re.sub(r"</?button[^>]*>", "", stat_block(block.name, block.text)))
    return None
