"""This module draws buttons and forms. Each names an intent in `data-do`, which one listener passes on."""

import json
from collections.abc import Iterable, Mapping
from typing import Any
from zlib import crc32

import htpy as h
from htpy import Node

from pyapp.engine.commands import Command
from pyapp.ui.views.manual_links import citing

Does = Mapping[str, str | bool | None]
"""These attributes say what a button or a form does."""


def intent(name: str, /, **given: Any) -> Does:
    return {"data-do": name, "data-with": json.dumps(given, ensure_ascii=False) if given else None}


def sending(command: Command, **given: Any) -> Does:
    return intent("command", verb=command.verb, args=dict(command.args), **given)


def button(label: Node, does: Does, look: str = "", **more: str | bool | None) -> Node:
    return h.button(does, type="button", class_=look or None, **more)[label]


def pressed(is_on: bool) -> str:
    """Give the value of `aria-pressed`."""
    return "true" if is_on else "false"


def icon(name: str) -> Node:
    """Draw `static/icons/NAME.svg` in the colour of the text. A screen reader passes over it."""
    return h.span(class_=f"icon icon-{name}")


def submit(label: Node, look: str = "primary", **more: str | None) -> Node:
    return h.button(type="submit", class_=look or None, **more)[label]


def identity(*parts: object) -> str:
    """Make an element id from what the element is for, so that text typed for one never shows in another."""
    return f"k{crc32(repr(parts).encode()):x}"


def form(does: Does, *content: Node, look: str = "", preview: bool = False, **more: str | bool | None) -> Node:
    """Draw a form. With `preview`, each keystroke is tried out. A `reply()` inside shows the preview or the refusal."""
    more = {"id": identity(does)} | more
    return h.form(does, class_=look or None, data_preview=preview, autocomplete="off", novalidate=True, **more)[content]


def reply() -> Node:
    return h.div(".reply", aria_live="polite", data_keep=True)


def confirming(*buttons: Node) -> Node:
    """Draw the end of a form: its reply and its buttons, which stay in sight however the form is scrolled."""
    return h.div(".sticky-row")[reply(), row(*buttons)]


def row(*content: Node) -> Node:
    return h.div(".row")[content]


def folded(summary: str, *content: Node, unfolded: bool = False) -> Node:
    return h.details(open=unfolded)[h.summary[summary], content]


def section(title: str, *content: Node) -> Node:
    return h.div(".section")[h.h3[title], content]


def item_section(title: str, items: Iterable[Node]) -> Node:
    """Draw a list under a title, or nothing if the list is empty."""
    listed = list(items)
    return listed and section(title, h.ul(".items")[listed])


def hint(*content: Node) -> Node:
    return h.p(".hint")[content]


def alert(reason: str) -> Node:
    return h.p(".refusal", role="alert")[citing(reason)]


def name(text: object) -> Node:
    """Draw a name in isolation, so that a right-to-left one does not reorder what stands around it."""
    return h.bdi[str(text)]


def style(**variables: object) -> dict[str, str]:
    """Set CSS variables. The page's policy forbids `style=`, so the patcher copies these through the CSSOM."""
    return {"data-style": ";".join(f"--{key}:{value}" for key, value in variables.items())}


def panel(title: Node, *content: Node, key: object = "") -> Node:
    """Draw the frame of a sheet or a dialog."""
    close = button(icon("close"), intent("close"), "close", aria_label="Close")
    return h.div(".panel", id=identity(str(title), key))[h.div(".panel-head")[h.h2[title], close], content]


def file_picker(label: str, does: Does, *, multiple: bool = False) -> Node:
    return h.label(".button")[label, h.input(".unseen", does, type="file", multiple=multiple)]


def rest_buttons() -> Node:
    """Draw the buttons that rest the party of the open encounter."""
    return [button(f"{length.title()} rest…", intent("resting", length=length)) for length in ("short", "long")]


def house_rule_button() -> Node:
    return button("Save as a house rule…", intent("dialog", name="house_rule"))
