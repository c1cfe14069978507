"""This module draws the first screen's choice of systems. It never changes, so it is drawn once."""

from functools import cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.catalogue import SYSTEMS
from pyapp.engine.core import Listing
from pyapp.systems.recipes import RECIPES
from pyapp.ui.views.controls import button, intent, row, section
from pyapp.ui.views.manual_links import PUBLISHED, manual_link
from pyapp.ui.views.pictures import picture
from pyapp.ui.views.screen import html


@cache
def lead() -> Markup:
    return html(
        h.div(".lead")[
            h.h2["The initiative tracker that runs time itself."],
            h.p["See who acts, what is about to land, and why. Undo anything. Your fights stay in this browser."],
        ]
    )


@cache
def chooser() -> Markup:
    presets = (each for each in SYSTEMS.values() if each.name not in (*PUBLISHED, "custom"))
    shortcuts = row(button("Just a list of names…", intent("dialog", name="names")), manual_link())
    return html(
        h.div(".section")[
            h.div(".heading")[h.h3(".eyebrow")["Start a fight"], shortcuts],
            h.div(".systems.published")[(_system(SYSTEMS[each]) for each in PUBLISHED)],
        ],
        section("Your game's own order", h.div(".systems")[map(_system, presets)]),
        section("Any other order", h.div(".recipes")[_recipes()]),
    )


def _system(system: Listing) -> Node:
    example, title, is_published = intent("example", system=system.name), system.title, system.name in PUBLISHED
    buttons = row(
        button("Example", example, "primary" if is_published else "", aria_label=f"Example fight: {title}"),
        button("New encounter", intent("begin", system=system.name), aria_label=f"New encounter: {title}"),
    )
    # The picture is a second, larger target for Example, which a keyboard and a screen reader do not need.
    pictured = is_published and button(picture(system.name), example, "picture", tabindex="-1", aria_hidden="true")
    learn = is_published and button("Learn", intent("learn", system=system.name), aria_label=f"Learn: {title}")
    heading = h.div(".heading")[h.h4[title], learn]
    return h.div(".card", role="group", aria_label=title)[pictured, heading, h.p[system.summary], buttons]


def _recipes() -> Node:
    ready_made = [
        button(
            [h.b[recipe.title], " ", h.span[recipe.summary], " ", h.small[f"Like {recipe.like}"]],
            intent("begin", system="custom", recipe=key),
            "recipe",
        )
        for key, recipe in RECIPES.items()
    ]
    own: Node = [
        h.b["Define your own"],
        " ",
        h.span["Choose the dice, who rolls, who is next, and what settles a tie."],
    ]
    label = f"New encounter: {SYSTEMS['custom'].title}"
    return [ready_made, button(own, intent("begin", system="custom"), "recipe own", aria_label=label)]
