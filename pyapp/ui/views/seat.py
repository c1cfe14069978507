"""This module draws a player's side of a live table: whether it is live, whom they play, and what they can send."""

from enum import StrEnum

import htpy as h
from htpy import Node

from pyapp.engine.player_view.view import PlayerView
from pyapp.engine.state import Side
from pyapp.live.messages import LONGEST_VALUE, FormField, InputKind, PlayerOffer, Seat, short_code
from pyapp.live.phone import NEWER, ConnectionStatus, PhoneState
from pyapp.ui.views.controls import button, form, hint, identity, intent, name, row, submit
from pyapp.ui.views.fields import labelled, select
from pyapp.ui.views.manual_links import citing
from pyapp.ui.views.player import beacon
from pyapp.ui.views.player_results import result_lines


class Cue(StrEnum):
    NONE = "none"
    NEXT = "next"
    UP = "up"
    """It is the player's turn, or the GM waits for their dice."""


_EXPLANATIONS = {
    ConnectionStatus.ENDED: "The GM has ended this table, or replaced its link. To go on, ask for the new one.",
    ConnectionStatus.NO_TABLE: (
        "Nobody is running a table at this link. It is an old one, or the GM's page is closed or offline. "
        "Ask the GM for the link. If this table comes back, you will join it."
    ),
    ConnectionStatus.NO_RELAY: "The relay cannot be reached. This page keeps trying.",
    ConnectionStatus.OUTDATED: NEWER,
}


def status_badge(status: ConnectionStatus) -> Node:
    return beacon(status, on=status is ConnectionStatus.LIVE)


def cue(view: PlayerView | None, phone_state: PhoneState) -> tuple[Cue, str]:
    seat = phone_state.seat
    if not (view and seat and seat.approved and phone_state.status is ConnectionStatus.LIVE):
        return Cue.NONE, ""
    if seat.call or seat.character in view.acting:
        return Cue.UP, seat.call or "You are up"
    return (Cue.NEXT, "You are next") if seat.character in view.next else (Cue.NONE, "")


def seat_panel(view: PlayerView | None, phone_state: PhoneState) -> Node:
    trouble = _EXPLANATIONS.get(phone_state.status, phone_state.refusal)
    if view is None:
        return trouble and h.p(role="alert")[citing(trouble)]
    refusal = trouble and h.p(".refusal", role="alert")[citing(trouble)]
    seat, (level, words) = phone_state.seat, cue(view, phone_state)
    if seat is None:
        content = _picker(view, phone_state)
    elif seat.approved:
        content = _playing(view, seat, phone_state, words)
    else:
        waiting = h.p["Waiting for the GM to let you play ", h.strong[name(seat.character)], "."]
        code = hint(f"Yours is device {short_code(phone_state.device)}.")
        content = h.div(".seat-head")[h.div[waiting, code], button("Cancel", intent("claim", character=""))]
    locked = phone_state.status is not ConnectionStatus.LIVE
    return h.fieldset(".seat", aria_label="Your seat", data_cue=level, disabled=locked)[content, refusal]


def _picker(view: PlayerView, phone_state: PhoneState) -> Node:
    party = [lane.name for lane in view.lanes if lane.side is Side.PARTY]
    if not party:
        return hint("Once the GM adds the party, you can pick your character here.")
    buttons = (
        button([name(each), each in phone_state.taken and h.small[" (taken)"]], intent("claim", character=each))
        for each in party
    )
    return h.details(open=True)[h.summary["Who do you play?"], row(buttons)]


def _playing(view: PlayerView, seat: Seat, phone_state: PhoneState, words: str) -> Node:
    absent = all(lane.name != seat.character for lane in view.lanes)
    head = h.div(role="status")[
        h.p(".eyebrow")["You play ", name(seat.character)], words and h.h2[words], absent and hint("Not in this fight.")
    ]
    return [
        h.div(".result", role="status")[result_lines(phone_state.results, in_full=True)],
        h.div(".seat-head")[head, button("Leave", intent("claim", character=""), "quiet", aria_label="Leave the seat")],
        bool(seat.details) and h.p(".details")[name(" ".join(seat.details))],
        _answers(seat, phone_state.accepted),
        not phone_state.listening and hint("The GM has switched player input off."),
        _moves(seat.moves, (view.round, phone_state.accepted)),
        bool(seat.moves) and h.p(".hint.sent", role="status")[phone_state.progress],
    ]


def _answers(seat: Seat, accepted: int) -> Node:
    """Draw the box for a check or a save. What is typed in it outlasts turns and rounds, but not the roll."""
    answers = [(intent("act", move=number), move) for number, move in enumerate(seat.moves) if move.answers]
    if not answers:
        return None
    (sends, typed), (rolls, rolled) = answers
    boxes = (labelled(blank.label, _control(blank)) for blank in typed.blanks)
    more: dict[str, str] = {"id": identity(seat.call, seat.details, accepted), "aria_label": seat.call}
    return h.div(".answer")[
        form(sends, boxes, submit("Send"), look="move", preview=True, **more), button(rolled.label, rolls)
    ]


def _moves(moves: tuple[PlayerOffer, ...], occasion: object) -> Node:
    """Draw a player's offers. A form keeps what was typed until the occasion, or the GM's value for it, changes."""
    buttons: list[Node] = []
    forms: list[Node] = []
    # Ending the turn must not outshine a check that is still to be made.
    main_look = "" if any(move.answers for move in moves) else "primary"
    for number, move in enumerate(moves):
        if move.answers:
            continue
        does, id_ = intent("act", move=number), identity(move.boxes, move.folded and move.label, occasion)
        if not move.blanks:
            pressed = "true" if move.chosen else None
            buttons.append(button(move.label, does, main_look if move.primary else "", aria_pressed=pressed))
            continue
        if move.folded:
            buttons.append(h.button(type="button", aria_expanded="false", aria_controls=id_)[move.label])
        fields = h.div(".fields")[(labelled(blank.label, _control(blank), blank.hint) for blank in move.blanks)]
        look, label = "move unfolds" if move.folded else "move", move.label.removesuffix("…")
        # The preview is how the phone learns that something is typed and not yet sent.
        more: dict[str, str | bool] = {"id": id_, "aria_label": label, "hidden": move.folded}
        forms.append(form(does, fields, submit("Send"), look=look, preview=True, **more))
    return [buttons and row(buttons), forms]


def _control(blank: FormField) -> Node:
    if blank.entry is InputKind.LIST:
        return select(blank.key, {"": "–", **dict(blank.options)}, (blank.value,))
    listed = identity(blank.key, blank.options) if blank.options else None
    pad, usual = "numeric" if blank.entry is InputKind.NUMBER else None, blank.placeholder or None
    box = h.input(
        name=blank.key, value=blank.value, placeholder=usual, inputmode=pad, list=listed, maxlength=LONGEST_VALUE
    )
    return [box, listed and h.datalist(id=listed)[(h.option(value=value) for value, _ in blank.options)]]
