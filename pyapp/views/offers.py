"""Buttons and forms made from a system's offers."""

from collections.abc import Iterable

import htpy as h
from htpy import Node

from pyapp.engine.gate import verbs_of
from pyapp.engine.offers import Offer, Style
from pyapp.engine.table import AnyTable
from pyapp.engine.verbs import Param
from pyapp.views.controls import button, form, identity, reply, row, sending, submit
from pyapp.views.fields import fields


def offered(offers: Iterable[Offer], table: AnyTable, *more: Node) -> Node:
    """A row of buttons, and under it the forms that they open."""
    buttons: list[Node] = []
    forms: list[Node] = []
    offers = tuple(offers)
    # Where a field for a called result stands open, the button beside it means "roll it for me".
    typed_here = {offer.command.verb for offer in offers if offer.style is Style.INLINE}
    for offer in offers:
        if offer.style in (Style.INLINE, Style.LIVE):
            forms.append(_form(offer, table))
        elif offer.asks:
            buttons.append(h.button(type="button", aria_expanded="false", aria_controls=_id(offer))[offer.label])
            forms.append(_form(offer, table))
        else:
            does = sending(offer.command, **({"asks": False} if offer.command.verb in typed_here else {}))
            buttons.append(button(offer.label, does, aria_pressed="true" if offer.style is Style.CHOSEN else None))
    return [row(buttons, more) if buttons or any(more) else None, forms]


def _asked(offer: Offer, table: AnyTable) -> list[Param]:
    declared = {param.key: param for param in verbs_of(table.system)[offer.command.verb].params_in(table.system)}
    return [declared[ask] if isinstance(ask, str) else ask for ask in offer.asks]


def _id(offer: Offer) -> str:
    asked = {ask if isinstance(ask, str) else ask.key for ask in offer.asks}
    return identity(
        offer.label, offer.command.verb, [each for each in offer.command.args.items() if each[0] not in asked]
    )


def _form(offer: Offer, table: AnyTable) -> Node:
    live, folded = offer.style is Style.LIVE, offer.style is Style.BUTTON
    return form(
        sending(offer.command),
        fields(_asked(offer, table), offer.command.args, table, tight=live),
        None if live else submit(offer.label.removesuffix("…") if not folded else "Confirm"),
        reply(),
        look="offer unfolds" if folded else "offer inline",
        preview=not live,
        id=_id(offer),
        aria_label=offer.label.removesuffix("…"),
        hidden=folded,
        data_live=live,
    )
