"""This module draws the fixed frame of the GM's page, and the bars above and below it."""

from collections.abc import Sequence
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.commands import Command, command
from pyapp.engine.state import Stage
from pyapp.ui.views.controls import alert, button, icon, intent, name, sending
from pyapp.ui.views.manual_links import citing
from pyapp.ui.views.screen import html
from pyapp.ui.views.track import shape_switch, track_frame

LONGEST_LABEL = 200


def frame() -> Node:
    """Draw the frame, whose empty elements are the slots of a `Screen`."""
    command_box = h.input(
        "#command",
        name="line",
        aria_label="Command",
        aria_keyshortcuts="/",
        placeholder="Command",
        autocapitalize="none",
        autocorrect="off",
        spellcheck="false",
        enterkeyhint="go",
    )
    return h.div("#gm")[
        h.header("#header"),
        h.div("#banner", role="alert"),
        h.div("#claims", role="alert"),
        h.section("#guide", aria_label="Guide"),
        h.main[
            h.div("#home", tabindex="-1"),
            h.section("#strip", aria_label="Order")[h.div("#steps", role="list"), shape_switch("lanes")],
            track_frame(),
            h.div("#side")[
                h.div("#panel", tabindex="-1")[
                    h.section("#now", aria_label="Now", tabindex="-1"),
                    h.div("#upcoming"),
                    h.div("#block"),
                ],
                h.section("#sheet", aria_label="Details", tabindex="-1"),
                h.div("#feed", tabindex="0", role="group", aria_label="Results and log")[
                    h.section("#results", aria_label="Results", aria_live="polite"),
                    h.section("#log", aria_label="Log")[h.p(".eyebrow")["Log"], h.ul("#latest.log")],
                ],
            ],
        ],
        h.footer[
            h.div("#recap", role="status"),
            h.div(".answer")[h.output("#answer", for_="command", tabindex="0"), h.div("#instead")],
            h.div("#suggestions"),
            h.div(".dock")[
                h.div("#history"),
                h.form("#command-bar", intent("line"), data_preview=True, autocomplete="off")[command_box],
                h.div("#go"),
            ],
        ],
        button("Copy the order", intent("copy_order"), hidden=True, aria_keyshortcuts="c"),
        h.dialog("#dialog", aria_label="Dialog"),
        h.div("#announcer.unseen", aria_live="polite"),
    ]


def _labelled(sign: str, label: str) -> Node:
    return [icon(sign), h.span(".label")[label]]


_BRAND = html(h.h1[button("Segue", intent("home"), "brand", title="Library and examples")])
_SHORTCUTS = intent("dialog", name="shortcuts")
_KEYS = html(button("?", _SHORTCUTS, "quiet roomy-only", aria_label="? Shortcuts", aria_keyshortcuts="?"))
_TOOLS = html(
    button(_labelled("plus", "Add"), intent("sheet", name="adding"), "quiet", aria_keyshortcuts="a"),
    button(_labelled("heart", "Damage"), intent("sheet", name="hit"), "quiet roomy-only", aria_keyshortcuts="d"),
    button(_labelled("spark", "Effect"), intent("sheet", name="effect"), "quiet roomy-only", aria_keyshortcuts="e"),
    button(_labelled("share", "Share"), intent("dialog", name="share"), "quiet roomy-only"),
    button(_labelled("menu", "Menu"), intent("dialog", name="menu"), "quiet", aria_keyshortcuts="m"),
)


@lru_cache(4)
def header(title: str, live_badge: Markup, *, at_home: bool) -> Markup:
    # The clock is a slot of its own, since it alone changes with every turn.
    clock = h.span("#clock.clock", data_keep=True)
    if at_home:
        return html(_BRAND, clock, live_badge, _KEYS)
    return html(_BRAND, h.span(".title.roomy-only")[name(title)], clock, live_badge, _TOOLS, _KEYS)


@lru_cache(64)
def clock_face(time: str) -> Markup:
    """Draw the round, and the time within it. A narrow header puts one above the other, and breaks neither."""
    round_, dot, within = time.rpartition(" · ")
    return html(h.b[round_], h.span(".dot")[dot], h.span[within]) if dot else html(time and h.b[time])


@lru_cache(16)
def history_buttons(undo: str, redo: str) -> Markup:
    """Draw Undo and Redo, each with the label of its step. An empty label disables the button."""
    return html(
        _step("Undo", undo[:LONGEST_LABEL], "u Control+z Meta+z"),
        _step("Redo", redo[:LONGEST_LABEL], "r Control+y Control+Shift+z Meta+Shift+z"),
    )


def _step(label: str, what: str, keys: str) -> Node:
    content = [_labelled(label.lower(), label), label == "Undo" and h.small[name(what)]]
    verb, title = label.lower(), f"{label}: {what}" if what else None
    does = sending(command(verb))
    return button(
        content,
        does,
        verb,
        aria_label=label,
        title=title,
        aria_keyshortcuts=keys,
        data_repeats=label,
        disabled=not what,
    )


@lru_cache
def go_button(stage: Stage | None) -> Markup:
    verb, repeats = ("start", None) if stage is Stage.PREPARED else ("next", "Next")
    does, idle = sending(command(verb), closes=True), stage not in (Stage.PREPARED, Stage.RUNNING)
    return html(
        button(
            verb.title(),
            does,
            "primary go",
            aria_keyshortcuts="n Space",
            data_goes=True,
            data_repeats=repeats,
            disabled=idle,
        )
    )


def suggestions(lines: Sequence[tuple[str, str]], usage: str) -> Node:
    """Draw the command bar's completions. Each line is a word to show, and the whole command that it makes."""
    chips = (h.button(type="button", data_complete=line, tabindex="-1")[name(word)] for word, line in lines)
    return [lines and h.div(".chips")[chips], usage and h.small[usage]]


def answer(text: str, *, refused: bool, cites: bool) -> Node:
    shown = Markup("\n").join(map(citing, text.split("\n"))) if refused or cites else text
    return text and h.span(class_="refusal" if refused else None)[shown]


def banner(text: str, action: str) -> Node:
    close = button(icon("close"), intent("dismiss"), "close", aria_label="Dismiss")
    return [h.p[citing(text)], action and button(action, intent("banner_action")), close]


def unsaved(reason: str, *, at_home: bool) -> Node:
    """Draw the warning that the fight is not saved. It cannot be dismissed, and goes when saving works again."""
    if at_home:
        return [h.p[f"{reason} A reload would lose the latest changes."], button("Back up now", intent("backup"))]
    warning = h.p[f"{reason} The fight goes on, but a reload would lose it."]
    return [warning, button("Save as a file", intent("download"))]


def strained(reason: str) -> Node:
    warning = h.p[f"{reason} Your changes are saved in a spare store, which has little room."]
    return [warning, button("Back up now", intent("backup"))]


def instead(offer: tuple[str, Command] | None) -> Node:
    return offer and button(offer[0], sending(offer[1]))


def refusal(reason: str, offer: tuple[str, Command] | None = None) -> Node:
    return [alert(reason), instead(offer)]
