"""What the GM can do now."""

from collections.abc import Iterator

from pyapp.engine.commands import Card, Offer, Style, command
from pyapp.engine.schedule.agenda import spoken
from pyapp.engine.state import Creature
from pyapp.engine.text import counted
from pyapp.systems.countup.state import CallKind, CountupTable
from pyapp.systems.countup.stats import Stats

RECOVERIES = {
    1: "Item, potion, door, drop",
    2: "Saving throw",
    3: "Move",
    5: "Force, unlock, lift",
    7: "Long sword",
    10: "Bind, dig out",
}
"""These are the ready-made recovery times, in segments, with the actions that take them (U8)."""


def turn_cards(table: CountupTable) -> list[Card]:
    return [_turn_card(table, table.creature(who)) for who in table.fight.acting[-1:]]


def interrupted_cards(table: CountupTable) -> Iterator[Card]:
    for who in reversed(table.fight.acting[:-1]):
        yield Card(f"{table.creature(who)} is interrupted", who, ("Its turn goes on afterwards.",))


def _turn_card(table: CountupTable, who: Creature) -> Card:
    fight, call = table.fight, table.fight.call_of(who.id)
    if who.event:
        return Card(who.name, who.id, ("It happens now.",))
    dazed = (f"A daze adds {call.daze} to the coming recovery.",) if call.daze else ()
    if call.step is CallKind.LANDING:
        lands = f"{call.name or 'The spell'} lands. The next turn is on {spoken(call.next_turn, fight.round)}."
        return Card(who.name, who.id, (lands, *dazed))
    usual = f"Next gives the usual recovery, {counted(who.stats[Stats].recovery, 'segment')}."
    return Card(who.name, who.id, (usual, *dazed), tuple(_endings(who)))


def _endings(who: Creature) -> Iterator[Offer]:
    if who.passed_over:
        return
    for recovery, action in RECOVERIES.items():
        yield Offer(action, command("next", recovery=recovery), figure=f"+{recovery}")
    yield Offer("Recover", command("next"), ("recovery",), Style.INLINE)
    if not who.down:
        yield Offer("Cast…", command("cast"), ("time", "recovery", "spell"))
        yield Offer("Hold", command("ready"))
        yield Offer("Ready…", command("ready"), ("text",))
