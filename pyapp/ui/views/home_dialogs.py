"""This module draws the dialogs about the library: parties, campaigns, house rules, long lists, and a list of names."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from pyapp.engine.text import counted
from pyapp.ui.views.controls import confirming, form, hint, intent, name, panel, submit
from pyapp.ui.views.fields import chips, labelled
from pyapp.ui.views.home import LibraryItem, creature_row, deleted_list
from pyapp.ui.views.home_encounters import search_form

MOST_CAMPAIGNS_OFFERED = 20


def names_dialog() -> Node:
    box = h.textarea(name="lines", rows=7, dir="auto", autofocus=True, placeholder="Mira 17\nGoblins 12\nBram 9")
    about = "The highest number goes first. Without numbers, they go in this order."
    buttons = confirming(submit("Start"), submit("Roll a d20 for each", "", name="roll", value="yes"))
    return panel(
        "A list of names", form(intent("begin_with_names"), labelled("One name to a line", box, about), buttons)
    )


def party_dialog(suggested: str) -> Node:
    box = h.input(name="name", value=suggested, dir="auto", autofocus=True)
    named = labelled(
        "Name of the party", box, "Hit points, and all else that lasts, then carry over from fight to fight."
    )
    return panel("Save the party", form(intent("save_party", closes=True), named, confirming(submit("Save"))))


def campaign_dialog(ids: Sequence[str], present: str, known: Sequence[str]) -> Node:
    box = h.input(name="campaign", value=present, dir="auto", autofocus=True)
    return panel(
        "Campaign" if len(ids) == 1 else f"Campaign of {counted(len(ids), 'encounter')}",
        form(
            intent("set_campaign", ids=ids, closes=True),
            labelled("Name of the campaign", box, "Leave it empty for none."),
            bool(known) and chips("campaign", known[:MOST_CAMPAIGNS_OFFERED]),
            confirming(submit("Save")),
            data_chips_send=True,
        ),
    )


def _counting(shown: int, found: int) -> Node:
    return h.div(role="status")[hint(f"The first {shown} of {found:,}." if shown < found else f"{found} found.")]


def creatures_dialog(typed: str, names: Sequence[str], found: int) -> Node:
    rows = bool(names) and h.ul(".items")[map(creature_row, names)]
    search = search_form("creature", typed, "Search your creatures")
    about = hint("One that you delete goes to Recently deleted.")
    return panel("Your creatures", search, _counting(len(names), found), about, rows)


def deleted_dialog(typed: str, items: Sequence[LibraryItem], found: int) -> Node:
    search = search_form("deleted", typed, "Search what was deleted")
    return panel("Recently deleted", search, _counting(len(items), found), deleted_list(items))


def house_rule_dialog(rules: str) -> Node:
    about = f"It keeps {rules} with this encounter's options, and no creatures. It then stands on the first screen."
    named = labelled("Name of the house rule", h.input(name="name", dir="auto", autofocus=True), about)
    return panel(
        "Save as a house rule", form(intent("save_house_rule", closes=True), named, confirming(submit("Save")))
    )


def house_rule_link(rule: str, hosted: Node, link: Node) -> Node:
    about = "Opening this link adds the house rule to a library. It holds no fight, and replaces nothing."
    return panel(["Share ", name(rule)], h.p[about], hosted, link)
