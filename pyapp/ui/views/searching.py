"""This module draws the builder's search: its box, its filters, what it has found, and the chosen stat block."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup, escape

from pyapp.engine.commands import Other
from pyapp.engine.core import Table
from pyapp.engine.state import Creature
from pyapp.ui.views.controls import alert, button, form, hint, intent, name, pressed, reply, row
from pyapp.ui.views.difficulty import difficulty_line
from pyapp.ui.views.fields import checkbox, labelled, select
from pyapp.ui.views.quick import element, isolated
from pyapp.ui.views.screen import html

FILTERS = ("type", "size", "lowest", "highest")
ASKING = ("search", "source", *FILTERS)
"""There is something to look for once any of these fields is filled."""
EVERY_SOURCE, SAVED, PARTIES = "all", "saved", "parties"
BETWEEN = "\x1f"
"""This stands between a result's source and its key. No name can hold it."""
PAGE = 50
MOST_PAGES = 10

_MANNER = ("adjust", "rolled", "follows", "group")
_TYPES = {
    "5e": "aberration,beast,celestial,construct,dragon,elemental,fey,fiend,giant,humanoid,monstrosity,ooze,"
    "plant,undead",
    "pf2": "aberration,animal,astral,beast,celestial,construct,dragon,elemental,ethereal,fey,fiend,fungus,giant,"
    "humanoid,monitor,ooze,plant,spirit,undead",
    "d20": "aberration,animal,construct,dragon,elemental,fey,giant,humanoid,magical beast,monstrous humanoid,ooze,"
    "outsider,plant,undead,vermin",
}
_SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")


class Result(NamedTuple):
    handle: str
    name: str
    about: str


class Listed(NamedTuple):
    title: str
    results: tuple[Result, ...]


class Found(NamedTuple):
    """This is all that a search has come to. By default, nothing has been asked for."""

    asked: bool = False
    lists: Sequence[Listed] = ()
    has_more: bool = False
    browses: bool = False
    """The words name no monster, so they stay in the box when one is added."""
    copies: str = ""
    remarks: Sequence[str] = ()
    """The words also give these fields, such as `hidden`."""
    sources: Mapping[str, str] = {}
    parties: Sequence[str] = ()
    shown: str = ""
    preview: Node = None
    advice: Node = None
    problem: str = ""


def _family(game: str) -> str:
    return "d20" if game in ("pf1", "3.5") else game if game == "pf2" else "5e"


def types_of(game: str) -> list[str]:
    return _TYPES[_family(game)].split(",")


def summoner(table: Table) -> Creature | None:
    """Give the creature that acts now, if it acts alone."""
    acting = table.scheduler.now(table).acting if table.started else ()
    creature = table.creature(acting[0]) if len(acting) == 1 else None
    return None if creature is None or creature.event or creature.down else creature


def search_form(table: Table, game: str, values: Mapping[str, str], found: Found, *, in_sheet: bool) -> Node:
    """Draw the search. Whatever the page keeps is drawn as its field's own value, so only a name is ever half typed."""
    example = f"6 goblins, or undead {'level' if game == 'pf2' else 'cr'} 1-3"
    kept = values.get("search") if found.browses else None
    box = h.input(type="search", name="search", value=kept, placeholder=example, enterkeyhint="go")
    unseen = [h.input(type="hidden", name=key, value=values.get(key, "")) for key in ("source", "shown", "more")]
    caster = summoner(table)
    searching = form(
        intent("bestiary", tells=True, **({"in_sheet": True} if in_sheet else {})),
        labelled("Search the bestiary", box),
        # Enter presses a form's first button, which must not be that of one result.
        h.button(type="submit", hidden=True),
        unseen,
        _sources(values.get("source", ""), found, in_sheet=in_sheet),
        _filters(game, tuple(values.get(key, "") for key in FILTERS)) if found.asked else None,
        reply(),
        difficulty_line(table),
        found.advice,
        _results(found, values, caster.name if caster else "") if found.asked else None,
        _manner(game, Other().suggestions(table), *(values.get(key, "") for key in _MANNER)) if found.lists else None,
        look="search" if found.browses else "search naming",
        preview=True,
        data_again=True,
    )
    parties = [button(["Add party ", name(each)], intent("add_party", name=each)) for each in found.parties]
    return [searching, parties and row(parties)]


def count_found(number: int, most: int) -> Node:
    """Tell a screen reader how the list has changed."""
    return h.span(".unseen")[f"Over {most} found." if number > most else f"{number or 'None'} found."]


def _filling(label: Node, key: str, value: str, **more: str) -> Node:
    return h.button(type="button", data_fill=key, value=value, **more)[label]


def _sources(chosen: str, found: Found, *, in_sheet: bool) -> Node:
    if not found.asked:
        return _UNASKED
    titles = {EVERY_SOURCE: "All", **found.sources} if len(found.sources) > 1 or chosen in (SAVED, PARTIES) else {}
    chips = (
        _filling(name(title), "source", key, aria_pressed=pressed(key == (chosen or EVERY_SOURCE)))
        for key, title in titles.items()
    )
    return h.div(".chips")[chips, button("Clear the search", intent("browse_for", in_sheet=in_sheet))]


_UNASKED = html(h.div(".chips")[_filling("Browse", "source", EVERY_SOURCE), _filling("My creatures", "source", SAVED)])


@lru_cache(16)
def _filters(game: str, chosen: tuple[str, ...]) -> Markup:
    scale = "Level" if game == "pf2" else "CR"
    family = _family(game)
    low = {"pf2": ("-1", "0"), "5e": ("0", "1/8", "1/4", "1/2"), "d20": ("1/8", "1/6", "1/4", "1/3", "1/2")}[family]
    ratings = (*low, *map(str, range(1, 26 if game == "pf2" else 31)))
    sizes = ("fine", "diminutive", *_SIZES, "colossal") if family == "d20" else _SIZES
    choices = {"Type": types_of(game), "Size": sizes, f"{scale} from": ratings, f"{scale} to": ratings}
    boxes = (
        labelled(label, select(key, {"": "any"} | {each: each for each in options}, (value,)))
        for key, value, (label, options) in zip(FILTERS, chosen, choices.items(), strict=True)
    )
    return html(h.div(".filters")[boxes])


def _results(found: Found, values: Mapping[str, str], caster: str) -> Node:
    if found.problem:
        return alert(found.problem)
    if not found.lists:
        return not found.parties and hint(_nothing(values))
    pages = int(values["more"]) + 1 if values.get("more", "").isdecimal() else 1
    more = _filling("Show more", "more", str(pages)) if pages < MOST_PAGES else hint("There are more. Narrow it down.")
    lists = (
        [
            h.p(".eyebrow")[name(title)],
            h.ul[html(_row(each, found.copies, caster, each.handle == found.shown) for each in results)],
        ]
        for title, results in found.lists
    )
    remarks = found.remarks and hint(f"It would be added with: {', '.join(found.remarks)}.")
    return [remarks or None, h.div(".results")[lists, found.has_more and more]]


def _nothing(values: Mapping[str, str]) -> str:
    if any(map(values.get, FILTERS)):
        return "No monster passes these filters."
    if values.get("source") == SAVED and not values.get("search"):
        return "You have saved none. Open a creature, and tap Save to library."
    return "No party has that name." if values.get("source") == PARTIES else "No monster has that name."


@lru_cache(1024)
def _row(result: Result, copies: str, caster: str, is_shown: bool) -> Markup:
    times, sends = f" ×{copies}" if copies else "", {"type": "submit", "value": result.handle}
    looks = {"class": "look", "type": "button", "data-fill": "shown", "value": result.handle}
    lead = element("span", {"class": "unseen"}, Markup("Stat block: "))
    title = element("b", {}, isolated(result.name)), Markup(" "), element("small", {}, escape(result.about))
    adds = {**sends, "name": "key", "aria-label": f"Add {result.name}{times}"}
    summons = {**sends, "name": "summon", "aria-label": f"Summon {result.name}{times} for {caster}"}
    return element(
        "li",
        {"class": "found shown" if is_shown else "found"},
        element("button", looks, lead, *title),
        element("button", summons | {"title": f"It follows {caster}"}, Markup("Summon")) if caster else Markup(),
        element("button", adds, Markup("Add"), element("span", {"aria-hidden": "true"}, escape(times))),
    )


@lru_cache(8)
def _manner(game: str, names: tuple[str, ...], *chosen: str) -> Markup:
    """Draw the choices that hold for whatever is added next."""
    values = dict(zip(_MANNER, chosen, strict=True))

    def chooser(label: str, key: str, captions: Mapping[str, str]) -> Node:
        return labelled(label, select(key, captions, (values.get(key, ""),)))

    leaders = {"": "nobody"} | {each: each for each in names}
    manner = h.div(".next-added")[
        chooser("Strength", "adjust", {"": "as printed", "elite": "elite", "weak": "weak"})
        if game == "pf2"
        else chooser("Hit points as", "rolled", {"": "average", "yes": "rolled"}),
        len(leaders) > 1 and chooser("Follower of", "follows", leaders),
        checkbox("group", "yes", "One group", checked=bool(values.get("group"))),
    ]
    return html(manner)
