"""This module draws the GM's side of a live table: its dialog, the badge in the header, and the claims that wait."""

from functools import lru_cache

import htpy as h
from htpy import Node

from pyapp.engine.text import counted
from pyapp.formats.links.invitation import PUBLIC_RELAY
from pyapp.live.clients import Presence
from pyapp.live.messages import Seat, short_code
from pyapp.ui.views.controls import button, form, hint, identity, intent, name, panel, reply, row, section
from pyapp.ui.views.fields import checkbox, labelled
from pyapp.ui.views.screen import html

CLAIMS_IN_SIGHT = 2


@lru_cache(1)
def badge_and_claims(presence: Presence) -> tuple[str, str]:
    return html(_badge(presence)), html(_claims(presence))


def _badge(presence: Presence) -> Node:
    look = "beacon on" if presence.up else "beacon off"
    return button("Live" if presence.up else "Not live", intent("dialog", name="live"), look, title="The live table")


def _claims(presence: Presence) -> Node:
    waiting = [device for device in presence.devices if device.character and not device.approved]
    more = len(waiting) - CLAIMS_IN_SIGHT
    return bool(waiting) and [
        h.ul(".items")[(_device(device, presence) for device in waiting[:CLAIMS_IN_SIGHT])],
        more > 0 and button(counted(more, "more claim"), intent("dialog", name="live")),
    ]


def start_dialog(relay: str, *, starting: bool) -> Node:
    box = h.input(name="relay", value=relay, inputmode="url", autocapitalize="none", spellcheck="false")
    public = h.button(type="button", data_fill="relay", value=PUBLIC_RELAY)["Use the public relay"]
    about = h.p["Players follow the fight on their own phones, and send their rolls and turns from there."]
    address = labelled("Relay", box, "Any MQTT broker over secure WebSocket. The public one is EMQX's, and free.")
    privacy = hint("It carries only what players may see, encrypted. Nothing is sent until you go live.")
    buttons = row(h.button(".primary", type="submit", disabled=starting)["Go live"], public)
    return panel("Live table", about, form(intent("go_live"), address, privacy, reply(), buttons), key="start")


def room_dialog(presence: Presence, relay: str, link: Node, hosted_form: Node) -> Node:
    playing = sorted((device for device in presence.devices if device.character), key=lambda device: device.approved)
    watching = len(presence.devices) - len(playing)
    state = f"Live, through {relay}." if presence.up else f"Not live: trying to reach {relay}. The fight goes on."
    switch = checkbox("on", "yes", "Players can send their rolls and turns", checked=presence.listening)
    replace = button("Replace the link", intent("replace_live_link"))
    return panel(
        "Live table",
        h.p(class_=["beacon", "on" if presence.up else "off"], role="status")[state],
        h.div(".live-table")[
            section("The players' link", link),
            h.div(".section")[
                section(
                    "Who has joined",
                    bool(playing) and h.ul(".items")[(_device(device, presence) for device in playing)],
                    watching > 0 and hint(f"Watching: {counted(watching, 'device')}."),
                    not presence.devices and hint("Nobody yet."),
                ),
                form(intent("player_input"), switch, data_live=True),
                row(replace, button("End", intent("end_live"), "danger")),
                hint("Either drops everyone. Whoever has the link can watch, and plays only with your approval."),
                hosted_form,
            ],
        ],
    )


def _device(seat: Seat, presence: Presence) -> Node:
    character, code = seat.character, f"device {short_code(seat.device)}"
    unseat = intent("unseat", device=seat.device)
    # With a class of its own, a row is never reused for another claim while the GM reaches for it.
    item = h.li(class_=identity(seat.device, character, seat.approved))
    if seat.approved:
        about = h.small[f"{'here' if seat.device in presence.here else 'away'} · {code}"]
        remove = button("Remove", unseat, aria_label=f"Remove {character}")
        return item[h.span(".opens")[name(character), about], remove]
    taken = any(other.approved and other.character == character for other in presence.devices)
    approve = intent("approve", device=seat.device, character=character)
    asking = h.span["A player asks to be ", h.strong[name(character)]]
    return item[
        h.span(".opens")[asking, h.small[code, taken and ", in place of the one who is"]],
        button("Approve", approve, "primary", aria_label=f"Approve {character}"),
        button("Refuse", unseat, aria_label=f"Refuse {character}"),
    ]
