"""This module draws a form field for each kind of value."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.combat.hits import Hits
from pyapp.engine.commands import Choice, Choices, Flag, Number, NumberOr, Param, Text, Words, words
from pyapp.engine.commands.combat import SAVES
from pyapp.engine.core import Table
from pyapp.engine.rules.targets import Name, Names, TurnEdge
from pyapp.ui.views.controls import identity, name
from pyapp.ui.views.screen import html

MOST_CHIPS = 6


def fields(
    params: Iterable[Param], values: Mapping[str, Words], table: Table, *, focus: bool = False, tight: bool = False
) -> Markup:
    """Draw a form's fields. With `tight`, they offer their words in a list that drops down, and not as chips."""
    drawn = (field(p, values.get(p.key, ()), table, focus=focus and not i, tight=tight) for i, p in enumerate(params))
    return _together(tuple(drawn))


@lru_cache(256)
def _together(drawn: tuple[Markup, ...]) -> Markup:
    return html(h.div(".fields")[drawn])


def field(param: Param, value: Words, table: Table, *, focus: bool = False, tight: bool = False) -> Markup:
    return _cached_field(param, value, param.kind.suggestions(table), focus, tight)


@lru_cache(512)
def _cached_field(param: Param, value: Words, options: Words, focus: bool, tight: bool) -> Markup:
    return html(_field(param, value, options, focus, tight))


def _field(param: Param, value: Words, options: Words, focus: bool, tight: bool) -> Node:
    kind = param.kind
    match kind:
        case Flag():
            return checkbox(param.key, "yes", param.label, param.hint, checked=value == ("yes",))
        case Choices() | Names():
            hints = kind.hints if isinstance(kind, Choices) else {}
            boxes = (
                checkbox(param.key, each, _caption(param, each), hints.get(each, ""), checked=each in value)
                for each in options
            )
            everyone = isinstance(kind, Names) and h.button(type="button", data_check_all=True)["Everyone"]
            about = not hints and param.hint and h.small[param.hint]
            return h.fieldset(".field.wide")[h.legend[param.label], about, h.div(".checks")[everyone, boxes]]
        case Choice() | Name() | TurnEdge():
            return _labelled(param, _select(param, options, value or words(param.default), focus), ".select")
        case Text(lines=True):
            return _labelled(param, h.textarea(name=param.key, rows=3, dir="auto")["".join(value)], ".wide")
    if 0 < len(options) <= MOST_CHIPS and not tight:
        return h.div(".wide")[_labelled(param, text_box(param, value, focus=focus)), chips(param.key, options)]
    return _labelled(param, text_box(param, value, options, focus=focus), ".wide" if isinstance(kind, Text) else "")


def text_box(param: Param, value: Words, options: Words = (), *, focus: bool = False, **more: str) -> Node:
    kind = param.kind
    # A phone's number pad has no minus, so it is kept from the fields where one is usual.
    signed = isinstance(kind, Number) and kind.least < 0 and (param.required or param.default == 0)
    pad = isinstance(kind, Number) and not signed and not isinstance(kind, NumberOr)
    listed = identity(param.key, options) if options else None
    box = h.input(
        name=param.key,
        value=", ".join(value),
        placeholder=", ".join(words(param.default)) or None,
        inputmode="numeric" if pad else None,
        dir="auto" if isinstance(kind, Text) else None,
        list=listed,
        autofocus=focus,
        autocapitalize="sentences" if isinstance(kind, Text) else "none",
        **more,
    )
    return [box, listed and h.datalist(id=listed)[(h.option(value=option) for option in options)]]


def save_example(table: Table, ability: str, number: int = 15) -> str:
    """Give an example of a save and a number, by this game's name for the save that goes by an ability."""
    return next(f"{save} {number}" for save in table.rules.feature(Hits).save_names if SAVES[save] == ability)


def chips(key: str, options: Iterable[str]) -> Node:
    """Draw buttons that each fill a field of their form."""
    return h.div(".chips")[(h.button(type="button", data_fill=key, value=option)[option] for option in options)]


def checkbox(key: str, value: str, label: str, about: str = "", *, checked: bool = False) -> Node:
    box = h.input(type="checkbox", name=key, value=value, checked=checked)
    return h.label(".check")[box, h.span[name(label), about and h.small[f" {about}"]]]


def select(key: str, captions: Mapping[str, str], chosen: Words, **more: str | bool) -> Node:
    options = (h.option(value=value, selected=value in chosen)[caption] for value, caption in captions.items())
    return h.select(name=key, **more)[options]


def labelled(label: str, control: Node, about: str = "", look: str = "") -> Node:
    return h.div(f".field{look}")[h.label[h.span[label], control], about and h.small[about]]


def _labelled(param: Param, control: Node, look: str = "") -> Node:
    return labelled(param.label, control, param.hint, look)


def _select(param: Param, options: Words, chosen: Words, focus: bool) -> Node:
    blank = {} if param.default or (param.required and chosen) else {"": "–"}
    return select(param.key, blank | {each: _caption(param, each) for each in options}, chosen, autofocus=focus)


def _caption(param: Param, option: str) -> str:
    match param.kind:
        case Choice(captions=captions) if captions:
            return captions.get(option, option)
        case TurnEdge():
            edge, _, whose = option.partition(":")
            return f"{edge} of {whose}'s next turn"
    return option
