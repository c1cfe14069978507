"""This module draws buttons and forms made from a system's offers."""

from collections.abc import Iterable
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.commands import Offer, Style
from pyapp.engine.core import Table
from pyapp.engine.gate import asked_by
from pyapp.ui.views.controls import button, confirming, form, identity, reply, sending, submit
from pyapp.ui.views.fields import fields
from pyapp.ui.views.quick import element
from pyapp.ui.views.screen import ROWS_REMEMBERED, html

_OPEN = (Style.INLINE, Style.LIVE)
_NUDGES = ("place", "move")
"""A button for one of these verbs moves something by one step, so tapping it twice means two steps."""


def offered(offers: Iterable[Offer], table: Table, *more: Node, scope: str = "") -> Markup:
    """Draw a row of buttons, and under it the forms that they open. `scope` tells apart two places with one offer."""
    offers = tuple(offers)
    # Where a field for a called result stands open, the button beside it means "roll it for me".
    typed_here = {offer.command.verb for offer in offers if offer.style is Style.INLINE}
    buttons = [_button(each, each.command.verb not in typed_here, scope) for each in offers if each.style not in _OPEN]
    forms = (_form(each, _asked(each, table), scope) for each in offers if each.asks or each.style in _OPEN)
    in_a_row = html(buttons, more)
    return html(in_a_row and element("div", {"class": "row"}, in_a_row), forms)


def live_form(offer: Offer, table: Table) -> Markup:
    """Draw the fields of an offer that sends each change at once."""
    return _form(offer, _asked(offer, table), "")


def _asked(offer: Offer, table: Table) -> Markup:
    return fields(asked_by(offer, table.rules), offer.command.args, table, tight=offer.style is Style.LIVE)


@lru_cache(ROWS_REMEMBERED)
def _button(offer: Offer, asks_for_dice: bool, scope: str) -> Markup:
    if offer.asks:
        return html(h.button(type="button", aria_expanded="false", aria_controls=scope + _id(offer))[offer.label])
    does = sending(offer.command) if asks_for_dice else sending(offer.command, asks=False)
    if offer.figure:
        return html(button([h.small[offer.label], " ", h.b[offer.figure]], does, "scale"))
    verb, pressed = offer.command.verb, "true" if offer.style is Style.CHOSEN else None
    repeats = verb if verb == "step" else offer.label if verb in _NUDGES else None
    return html(
        button(offer.label, does, aria_pressed=pressed, data_goes=verb in ("step", "pick"), data_repeats=repeats)
    )


def _id(offer: Offer) -> str:
    asked = offer.asked_keys
    settled = [each for each in offer.command.args.items() if each[0] not in asked]
    return identity(offer.label, offer.command.verb, settled)


@lru_cache(ROWS_REMEMBERED)
def _form(offer: Offer, asked: Markup, scope: str) -> Markup:
    live, folded = offer.style is Style.LIVE, offer.style is Style.BUTTON
    drawn = form(
        sending(offer.command),
        asked,
        confirming(submit("Confirm")) if folded else [not live and submit(offer.label.removesuffix("…")), reply()],
        look="offer unfolds" if folded else "offer inline",
        preview=not live,
        id=scope + _id(offer),
        aria_label=offer.label.removesuffix("…"),
        hidden=folded,
        data_live=live,
        # Where one word is the whole answer, such as Pass or Fail, its button acts at once.
        data_chips_send=offer.style is Style.INLINE and len(offer.asks) == 1,
    )
    return html(drawn)
