"""This module draws the declaration sheet of `segments`. Only a caster's line is shown in full unless it is opened."""

from collections.abc import Set
from functools import lru_cache

import htpy as h
from attrs import evolve
from htpy import Node
from markupsafe import Markup

from pyapp.engine.commands import Offer, Style
from pyapp.engine.state import Side
from pyapp.systems.segments import panel, sheet
from pyapp.systems.segments.grappling import restrained
from pyapp.systems.segments.sheet import Line
from pyapp.systems.segments.state import SegmentsTable
from pyapp.ui.views.controls import button, hint, icon, identity, intent, name, sending
from pyapp.ui.views.manual_links import citing
from pyapp.ui.views.offers import live_form, offered
from pyapp.ui.views.screen import ROWS_REMEMBERED, html

_HINT = html(hint("Type the dice that players call out. Next rolls the rest."))


def declaration_sheet(table: SegmentsTable, unfolded: Set[str], most: int | None) -> Node:
    """Draw at most so many lines. What the GM unfolds stays so for this round."""
    apart = {who.kind for who in table.present if _fold(table, "apart", who.kind) in unfolded} if unfolded else set()
    lines, holds = sheet.lines(table, apart), restrained(table)
    drawn = [_line(table, line, holds.get(line.first.id), unfolded) for line in lines[:most]]
    return [
        drawn and h.div(".declarations")[drawn],
        len(drawn) < len(lines) and button("Show the rest", intent("every_card")),
        h.div(".declarations-foot")[_HINT, (offered(card.offers, table) for card in panel.clock_card(table))],
    ]


def _fold(table: SegmentsTable, what: str, whose: object) -> str:
    return f"{what} {table.fight.round} {whose}"


def _line(table: SegmentsTable, line: Line, hold: str | None, unfolded: Set[str]) -> Markup:
    card, declared = panel.declaration_card(table, line.declared, hold), line.declared
    fold, parting = _fold(table, "choices", line.first.id), _fold(table, "apart", line.first.kind)
    stays_open = line.casts or declared.choice.magic
    is_open = stays_open or fold in unfolded
    offers = [sheet.for_all(line, offer) for offer in card.offers if is_open or offer.style is Style.LIVE]
    forms = [each if is_open or declared.task else sheet.without(each, "task") for each in offers if each.asks]
    # A screen reader lists the forms by name, so each says whose it is.
    boxes = [live_form(evolve(form, label=f"{form.label}: {line.title}"), table) for form in forms if form.asks]
    opener = Markup() if stays_open else _opener(panel.LABELS[declared.choice], line.title, fold, is_open)
    controls = [*boxes, opener]
    if is_open:
        choices = _choices(tuple(offer for offer in offers if not (offer.asks or panel.is_a_spell(offer))))
        controls = [opener, choices, _spells(tuple(filter(panel.is_a_spell, offers)), declared.spell), *boxes]
        if len(line.members) > 1 or parting in unfolded:
            controls.append(_parter(parting, together=len(line.members) > 1))
    heading, notes = _heading(line.title, sheet.outlook(table, line)), (html(h.p[citing(text)]) for text in card.lines)
    return _framed(line.first.id, line.title, line.first.side, is_open, heading, *controls, *notes)


@lru_cache(ROWS_REMEMBERED)
def _framed(who: int, title: str, side: Side, is_open: bool, *content: Markup) -> Markup:
    look = f".declaration.{'full' if is_open else 'brief'}.{side}"
    return html(h.div(look, id=identity("declares", who), role="group", aria_label=title)[content])


@lru_cache(ROWS_REMEMBERED)
def _heading(title: str, outlook: str) -> Markup:
    return html(h.div(".who")[h.h3[name(title)], h.small[outlook]])


@lru_cache(ROWS_REMEMBERED)
def _opener(choice: str, title: str, fold: str, is_open: bool) -> Markup:
    """Draw the button that names a line's choice, and shows or hides the others."""
    label = f"{choice}: {'hide' if is_open else 'show'} the choices of {title}"
    return html(button([choice, icon("chevron")], intent("unfold", fold=fold), "opener", aria_label=label))


@lru_cache(ROWS_REMEMBERED)
def _choices(offers: tuple[Offer, ...]) -> Markup:
    buttons = [_pressable(offer, offer.style is Style.CHOSEN) for offer in offers]
    return html(buttons and h.div(".choices")[buttons])


@lru_cache(ROWS_REMEMBERED)
def _spells(offers: tuple[Offer, ...], declared: str) -> Markup:
    buttons = [_pressable(offer, offer.label.casefold() == declared.casefold()) for offer in offers]
    return html(buttons and h.div(".spells.chips", role="group", aria_label="Spells at hand")[buttons])


def _pressable(offer: Offer, pressed: bool) -> Node:
    return button(name(offer.label), sending(offer.command), aria_pressed=str(pressed).lower())


def _parter(fold: str, *, together: bool) -> Markup:
    label = "Declare one by one" if together else "Declare as one"
    return html(button(label, intent("unfold", fold=fold), "parter quiet"))
