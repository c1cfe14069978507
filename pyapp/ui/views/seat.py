"""A player's side of a live table: whether it is live, whom they play, and what they can send."""

from enum import StrEnum

import htpy as h
from attrs import frozen
from htpy import Node

from pyapp.engine.player_view.view import PlayerView
from pyapp.engine.state.encounter import Side
from pyapp.live.messages import LONGEST_VALUE, Blank, Entry, Move, Seat, short_code
from pyapp.ui.views.controls import button, form, hint, identity, intent, name, row, submit
from pyapp.ui.views.fields import labelled, select


class Link(StrEnum):
    JOINING = "Joining…"
    LIVE = "Live"
    NO_RELAY = "Stale: no connection"
    NO_GM = "Stale: waiting for the GM"
    ENDED = "Ended"


class Cue(StrEnum):
    NONE = "none"
    NEXT = "next"
    UP = "up"
    """It is their turn, or the table waits for their dice."""


@frozen
class Outlook:
    """All that a device shows beside the player view."""

    link: Link
    device: str = ""
    seat: Seat | None = None
    taken: frozenset[str] = frozenset()
    listening: bool = True
    sending: bool = False
    acknowledged: bool = False
    refusal: str = ""
    accepted: int = 0
    """How many of its moves the GM's page has taken."""


def status(link: Link) -> Node:
    return h.span(class_=["beacon", "on" if link is Link.LIVE else "off"])[link]


def cue(view: PlayerView | None, outlook: Outlook) -> tuple[Cue, str]:
    seat = outlook.seat
    if not (view and seat and seat.approved and outlook.link is Link.LIVE):
        return Cue.NONE, ""
    if seat.call or seat.character in view.acting:
        return Cue.UP, seat.call or "You are up"
    return (Cue.NEXT, "You are next") if seat.character in view.next else (Cue.NONE, "")


def seat_panel(view: PlayerView | None, outlook: Outlook) -> Node:
    refusal = outlook.refusal and h.p(".refusal", role="alert")[outlook.refusal]
    if outlook.link is Link.ENDED:
        return h.p["The GM has ended this table, or replaced its link. To go on, ask for the new one."]
    if view is None:
        return refusal
    seat, (level, words) = outlook.seat, cue(view, outlook)
    if seat is None:
        content = _picker(view, outlook)
    elif seat.approved:
        content = _playing(view, seat, outlook, words)
    else:
        waiting = h.p["Waiting for the GM to let you play ", h.strong[name(seat.character)], "."]
        code = hint(f"Yours is device {short_code(outlook.device)}.")
        content = h.div(".seat-head")[h.div[waiting, code], button("Cancel", intent("claim", character=""))]
    locked = outlook.link is not Link.LIVE
    return h.fieldset(".seat", aria_label="Your seat", data_cue=level, disabled=locked)[content, refusal]


def _picker(view: PlayerView, outlook: Outlook) -> Node:
    party = [lane.name for lane in view.lanes if lane.side is Side.PARTY]
    if not party:
        return hint("Once the GM adds the party, you can pick your character here.")
    buttons = (
        button([name(each), each in outlook.taken and h.small[" (taken)"]], intent("claim", character=each))
        for each in party
    )
    return h.details(open=True)[h.summary["Who do you play?"], row(buttons)]


def _playing(view: PlayerView, seat: Seat, outlook: Outlook, words: str) -> Node:
    absent = all(lane.name != seat.character for lane in view.lanes)
    head = h.div(role="status")[
        h.p(".eyebrow")["You play ", name(seat.character)], words and h.h2[words], absent and hint("Not in this fight.")
    ]
    return [
        h.div(".seat-head")[head, button("Leave", intent("claim", character=""), "quiet", aria_label="Leave the seat")],
        not outlook.listening and hint("The GM has switched player input off."),
        _moves(seat.moves, (view.round, outlook.accepted)),
        bool(seat.moves) and h.p(".hint.sent", role="status")[_progress(outlook)],
    ]


def _progress(outlook: Outlook) -> str:
    return "Sending…" if outlook.sending else "The GM has it." if outlook.acknowledged else ""


def _moves(moves: tuple[Move, ...], occasion: object) -> Node:
    """A form keeps what was typed into it until the occasion, or what the GM's page holds for it, changes."""
    buttons: list[Node] = []
    forms: list[Node] = []
    for number, move in enumerate(moves):
        does, id_ = intent("act", move=number), identity(move, occasion)
        if not move.blanks:
            pressed = "true" if move.chosen else None
            buttons.append(button(move.label, does, "primary" * move.primary, aria_pressed=pressed))
            continue
        if move.folded:
            buttons.append(h.button(type="button", aria_expanded="false", aria_controls=id_)[move.label])
        fields = h.div(".fields")[map(_field, move.blanks)]
        look, label = "move unfolds" if move.folded else "move", move.label.removesuffix("…")
        forms.append(form(does, fields, submit("Send"), look=look, id=id_, aria_label=label, hidden=move.folded))
    return [buttons and row(buttons), forms]


def _field(blank: Blank) -> Node:
    if blank.entry is Entry.LIST:
        return labelled(blank.label, select(blank.key, {"": "–", **dict(blank.options)}, (blank.value,)), blank.hint)
    listed = identity(blank.key, blank.options) if blank.options else None
    pad = "numeric" if blank.entry is Entry.NUMBER else None
    box = h.input(
        name=blank.key,
        value=blank.value,
        placeholder=blank.placeholder or None,
        inputmode=pad,
        list=listed,
        maxlength=LONGEST_VALUE,
    )
    suggestions = listed and h.datalist(id=listed)[(h.option(value=value) for value, _ in blank.options)]
    return labelled(blank.label, [box, suggestions], blank.hint)
