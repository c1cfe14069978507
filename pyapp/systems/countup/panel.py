"""What the GM can do now."""

from collections.abc import Iterator

from pyapp.engine.commands.command import command
from pyapp.engine.commands.offers import Card, Offer, Style
from pyapp.engine.schedule.agenda import spoken, stamp
from pyapp.engine.text.prose import counted
from pyapp.systems.countup.out_of_turn import opportunities_left
from pyapp.systems.countup.overrides import act_now
from pyapp.systems.countup.setbacks import at_stake
from pyapp.systems.countup.state import CountupTable, Fighter, Step

RECOVERIES = {
    1: "Item, potion, door, drop",
    2: "Saving throw",
    3: "Move",
    5: "Force, unlock, lift",
    7: "Long sword",
    10: "Bind, dig out",
}
"""U8."""


def cards(table: CountupTable) -> Iterator[Card]:
    fight = table.fight
    if fight.acting:
        yield _turn_card(table, table.creature(fight.acting[-1]))
    for interrupted in reversed(fight.acting[:-1]):
        yield Card(f"{table.creature(interrupted)} is interrupted", interrupted, ("Its turn goes on afterwards.",))
    for call in fight.agenda.bookings:
        if call.holding:
            who = table.creature(call.who)
            instead = f"It can be used in place of the first turn, on {spoken(call.at, fight.round)}."
            line = instead if call.readied else call.name or "It has no turn until this is used."
            yield Card(f"{who} holds an action", who.id, (line,), (Offer("Trigger", command("trigger", who=who)),))


def _turn_card(table: CountupTable, who: Fighter) -> Card:
    fight, call = table.fight, table.fight.call_of(who.id)
    if who.event:
        return Card(who.name, who.id, ("It happens now.",))
    dazed = (f"A daze adds {call.daze} to the coming recovery.",) if call.daze else ()
    if call.step is Step.LANDING:
        lands = f"{call.name or 'The spell'} lands. The next turn is on {spoken(call.next_turn, fight.round)}."
        return Card(who.name, who.id, (lands, *dazed))
    usual = f"Next gives the usual recovery, {counted(who.stats.recovery, 'segment')}."
    return Card(who.name, who.id, (usual, *dazed), tuple(_endings(who)))


def _endings(who: Fighter) -> Iterator[Offer]:
    if who.passed_over:
        return
    for recovery, action in RECOVERIES.items():
        yield Offer(action, command("next", recovery=recovery), figure=f"+{recovery}")
    yield Offer("Recover", command("next"), ("recovery",), Style.INLINE)
    if not who.down:
        yield Offer("Cast…", command("cast"), ("time", "recovery", "spell"))
        yield Offer("Hold", command("ready"))
        yield Offer("Ready…", command("ready"), ("text",))


def offers(table: CountupTable, who: Fighter) -> Iterator[Offer]:
    fight, call = table.fight, table.fight.call_of(who.id)
    if call.holding:
        yield Offer("Trigger", command("trigger", who=who))
    if (left := opportunities_left(fight, who)) and fight.acting[-1:] != (who.id,):
        yield Offer(f"Opportunity action ({left} left)", command("react", who=who))
    if not who.event:
        yield Offer("Daze or stun…", command("daze", who=who), ("segments",))
    if at_stake(table, who):
        yield Offer("Break concentration", command("daze", who=who, segments=0))
    yield from act_now(table, who)
    yield Offer("Move the turn…", command("place", who=who, to=stamp(max(call.at, fight.now))), ("to",))


def preparations(table: CountupTable) -> Iterator[Offer]:
    if any(not who.event for who in table.everyone):
        yield Offer("Who is surprised…", command("set", misses=(), surprise=()), ("who", "misses", "surprise"))
