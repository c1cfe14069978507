"""The fixed frame of the GM's page, and the bars above and below it."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from pyapp.engine.commands import Command, command
from pyapp.engine.encounter import Stage
from pyapp.views.controls import button, intent, name, sending
from pyapp.views.screen import html


def frame() -> Node:
    """Its empty elements are the slots of a `Screen`."""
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
    return h.div("#desk")[
        h.header("#header"),
        h.div("#banner", role="alert"),
        h.div("#claims", role="alert"),
        h.main[
            h.div("#home"),
            h.section("#track", aria_label="Track", tabindex="0")[
                h.div("#board")[h.div("#axis"), h.div("#lanes", role="list")]
            ],
            h.div("#side")[
                h.div("#panel", tabindex="-1")[
                    h.section("#now", aria_label="Now", tabindex="-1"),
                    h.div("#upcoming"),
                    h.div("#block"),
                    h.section("#log", aria_label="Log")[h.p(".eyebrow")["Log"], h.ul("#latest.log")],
                ],
                h.section("#sheet", aria_label="Details", tabindex="-1"),
            ],
        ],
        h.footer[
            h.div(".answer")[h.output("#answer", for_="command", tabindex="0"), h.div("#instead")],
            h.div("#suggestions"),
            h.div(".dock")[
                h.div("#history"),
                h.form("#command-bar", intent("line"), data_preview=True, autocomplete="off")[command_box],
                h.div("#go"),
            ],
        ],
        h.dialog("#dialog", aria_label="Dialog"),
        h.div("#announcer.unseen", aria_live="polite"),
    ]


_BRAND = html(h.h1[button("Segue", intent("home"), "brand", title="Library and examples")])
_KEYS = html(button("?", intent("shortcuts"), "roomy-only", aria_label="? Shortcuts", aria_keyshortcuts="?"))
_TOOLS = html(
    button("Add", intent("adding"), aria_keyshortcuts="a"),
    button("Damage", intent("hit"), "roomy-only", aria_keyshortcuts="d"),
    button("Effect", intent("effect"), "roomy-only", aria_keyshortcuts="e"),
    button("Share", intent("share"), "roomy-only"),
    button("Menu", intent("menu"), aria_keyshortcuts="m"),
)


def header(title: str, clock: str, beacon: Node, *, at_home: bool) -> Node:
    if at_home:
        return [_BRAND, h.span(".clock"), beacon, _KEYS]
    return [_BRAND, h.span(".title.roomy-only")[name(title)], h.span(".clock")[clock], beacon, _TOOLS, _KEYS]


def history_buttons(undo: str, redo: str) -> Node:
    """Each says what it would take back, or give again. An empty label means that there is nothing."""
    return [
        _step("Undo", "↶", undo, "u Control+z Meta+z"),
        _step("Redo", "↷", redo, "r Control+y Control+Shift+z Meta+Shift+z"),
    ]


def _step(label: str, glyph: str, what: str, keys: str) -> Node:
    content = [h.span(".glyph")[glyph], h.span(".label")[label], label == "Undo" and h.small[name(what)]]
    title = f"{label}: {what}" if what else None
    does = sending(command(label.lower()))
    return button(
        content, does, label.lower(), aria_label=label, title=title, aria_keyshortcuts=keys, disabled=not what
    )


def go_button(stage: Stage | None) -> Node:
    if stage is Stage.PREPARED:
        return button(
            "Start", sending(command("start"), closes=True), "primary go", aria_keyshortcuts="n", data_goes=True
        )
    going = stage is Stage.RUNNING
    return button(
        "Next",
        sending(command("next"), closes=True),
        "primary go",
        aria_keyshortcuts="n Space",
        data_goes=True,
        disabled=not going,
    )


def suggestions(lines: Sequence[tuple[str, str]], usage: str) -> Node:
    """Each is a word to show, and the whole line that it makes."""
    chips = (h.button(type="button", data_complete=line, tabindex="-1")[name(word)] for word, line in lines)
    return [lines and h.div(".chips")[chips], usage and h.small[usage]]


def instead(offer: tuple[str, Command] | None) -> Node:
    return offer and button(offer[0], sending(offer[1]))


def refusal(reason: str, offer: tuple[str, Command] | None = None) -> Node:
    return [h.p(".refusal", role="alert")[reason], instead(offer)]
