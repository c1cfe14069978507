"""This module draws spells: a caster's buttons, a spell's text, the choice of its level, and the search for one."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.combat.spells import levels, slots
from pyapp.engine.rules import counters
from pyapp.engine.state import Creature
from pyapp.engine.state.actions import Action
from pyapp.engine.state.spells import Spell
from pyapp.engine.state.statistics import Rating
from pyapp.ui.views.controls import button, form, hint, intent, name, panel, pressed, reply, submit
from pyapp.ui.views.fields import labelled
from pyapp.ui.views.screen import html

CASTER_FIELDS = {"dc": ("Spell save DC", 1, 99), "attack": ("Spell attack", -9, 89), "level": ("Caster level", 1, 30)}
"""This gives the label and the range of each box that holds a number of the caster's."""


def spell_rows(actions: Sequence[Action], drawn: Callable[[Action], Node], chips: Mapping[str, Node]) -> Node:
    """Draw spells in a row for each cost. `chips` has the button of each counter that leads a row."""
    rows: dict[str, list[Action]] = {}
    for action in actions:
        rows.setdefault(_row_of(action), []).append(action)
    return h.div(".spell-rows", role="group", aria_label="Spells")[
        (h.div[chips.get(cost) or h.span(".eyebrow")[name(cost)], map(drawn, each)] for cost, each in rows.items())
    ]


def _row_of(action: Action) -> str:
    if action.spends:
        return action.spends.rpartition(":")[0]
    if not (action.uses or action.recharge):
        return "At will"
    # A caster of Pathfinder 2 may have prepared some thirty spells, which its book lists by rank.
    is_ranked = action.spell and action.spell.game == "pf2" and action.spell.level
    return f"Rank {action.spell.level}" if action.spell and is_ranked else "Limited"


def _level_and_kind(spell: Spell) -> str:
    return " · ".join(filter(None, [f"Level {spell.level}" if spell.level else "Cantrip", spell.kind]))


def book_text(title: str, text: str, credit: str, facts: str = "") -> Node:
    """Draw a book's own words, in a box that scrolls."""
    paragraphs = (h.p(dir="auto")[line] for line in text.split("\n"))
    content = [facts and h.p(".hint")[facts], paragraphs, credit and hint(credit)]
    return h.div(".book-text", role="group", aria_label=f"Text of {title}", tabindex="0")[content]


@lru_cache(16)
def spell_text(spell: Spell, credit: str) -> Markup:
    facts = [_level_and_kind(spell), spell.casting_time, spell.range, spell.duration]
    text = f"{spell.text}\nComponents: {spell.components}" if spell.components else spell.text
    return html(book_text(spell.name, text, credit, " · ".join(filter(None, facts))))


def level_chips(who: Creature, action: Action, chosen: int) -> Node:
    """Draw the levels at which a spell can be cast, each with the slots that are left."""
    possible = levels(who, action)

    def chip(level: int) -> Node:
        left = counters.left(who, slots(level)) if action.spends else None
        is_chosen = pressed(level == (chosen or possible[0]))
        label = [str(level), left is not None and h.small[f" ({left} left)"]]
        does, said = intent("slot", level=level), f"Level {level}" + ("" if left is None else f" ({left} left)")
        return button(label, does, aria_pressed=is_chosen, aria_label=said, disabled=left == 0)

    chips = [h.span(".eyebrow")["Level"], map(chip, possible)]
    return len(possible) > 1 and h.div(".chips.levels", role="group", aria_label="Level")[chips]


def spell_sheet(who: Creature, *, has_books: bool) -> Node:
    """Draw the search for a spell. The caster's numbers start as they were for its last one."""
    title: Node = ["A spell of ", name(who)]
    if not has_books:
        return panel(title, hint("Segue has no spells of this game. Use “Add an action…”, or import a collection."))
    last = next((each.spell for each in reversed(who.actions) if each.spell and each.spell.dc), None)
    level = who.stats[Rating].level if (who.stats[Rating].level or 0) > 0 else None
    values = {"dc": last.dc if last else None, "level": level or (last.caster_level or None if last else None)}
    if last and last.dc and last.attack != last.dc - (10 if last.game == "pf2" else 8):
        values["attack"] = last.attack
    boxes = (
        labelled(label, h.input(name=key, inputmode="numeric", value=values.get(key)))
        for key, (label, *_) in CASTER_FIELDS.items()
    )
    search = h.input(type="search", name="search", placeholder="fireball", enterkeyhint="go", autofocus=True)
    content = [labelled("Spell", search), h.div(".caster")[boxes], hint("The DC is enough for most spells."), reply()]
    return panel(title, form(intent("cast", who=who.id), content, preview=True), key=who.id)


def found_spells(spells: Sequence[Spell]) -> Node:
    buttons = [
        submit([h.b[name(each.name)], " ", h.small[_level_and_kind(each)]], "found", name="spell", value=each.name)
        for each in spells
    ]
    return h.div(".found-spells")[buttons] if buttons else hint("No spell has that name.")
