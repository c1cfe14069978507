"""The panel for who acts now, what they can do, and who is next."""

from collections.abc import Iterator, Sequence
from itertools import islice

import htpy as h
from htpy import Node

from pyapp.engine.encounter import AnyCreature
from pyapp.engine.events import Event
from pyapp.engine.gate import foresee
from pyapp.engine.offers import Card, Meter
from pyapp.engine.player_view import round_in_words
from pyapp.engine.prose import listed
from pyapp.engine.table import AnyTable
from pyapp.engine.track import Now
from pyapp.views.controls import button, hint, identity, intent, name, style
from pyapp.views.log import notices
from pyapp.views.offers import offered

TURNS_FORESEEN = 3


def clock(now: Now) -> str:
    return " · ".join(filter(None, [round_in_words(now), now.when]))


def headline(table: AnyTable, now: Now) -> str:
    if now.between_rounds:
        return "Declarations"
    return table.names(now.acting) or ("Nobody can act" if now.at is None else "Nothing lands")


def now_view(table: AnyTable, now: Now, events: Sequence[Event]) -> Node:
    cards = list(table.system.cards(table))
    title = headline(table, now)
    # An urgent card says what its notice would.
    urgent = tuple(card.title for card in cards if card.urgent)
    together = len(now.acting) > 1
    return [
        h.p(".eyebrow")[
            "Now, at the same time" if together else "Now", not now.between_rounds and h.span[f" · {now.when}"]
        ],
        h.h2[name(title)],
        now.between_rounds and hint("Type the dice that players call out. Next rolls the rest."),
        notices(event for event in events if not event.text.startswith(urgent)),
        (_card(card, table, now, titled=card.title != title) for card in cards),
    ]


def _card(card: Card, table: AnyTable, now: Now, *, titled: bool) -> Node:
    creature = table.find(card.who)
    own = creature is not None and creature.id in now.acting and card.title == creature.name
    look = {"card": True, "urgent": card.urgent, "bare": not titled, "declaration": now.between_rounds}
    return h.div(class_=look, id=identity(card.who, card.title), role="group", aria_label=card.title)[
        titled and h.h3(class_=creature.side if creature else None)[name(card.title)],
        (h.p[line] for line in card.lines),
        h.p(".note", dir="auto")[creature.note] if creature and own and creature.note else None,
        _meter(card.meter) if card.meter else None,
        offered(card.offers, table, *(_tools(creature) if creature and own else ())),
    ]


def _tools(creature: AnyCreature) -> Iterator[Node]:
    yield button("Damage…", intent("hit"), "roomy-only")
    yield button("Effect…", intent("effect"), "roomy-only")
    if not creature.event:
        yield button("More…", intent("creature", who=creature.id))


def _meter(meter: Meter) -> Node:
    parts = (h.span(style(part=size / meter.most))[label] for label, size in meter.parts)
    return h.div(".meter")[h.div(role="img", aria_label=meter.label)[parts], h.small(aria_hidden="true")[meter.label]]


def upcoming(table: AnyTable, now: Now) -> Node:
    told, round_ = [], now.round
    for ahead in islice(foresee(table), TURNS_FORESEEN):
        names = listed((table.creature(each) for each in ahead.acting), most=3)
        when = f"round {ahead.round}, " * (ahead.round != round_) + (
            "declare" if ahead.between_rounds else str(ahead.at)
        )
        told.append(h.li[h.span(".dim")[when], " ", name(names)])
        round_ = ahead.round
    return told and [h.p(".eyebrow")["Next"], h.ol[told]]
