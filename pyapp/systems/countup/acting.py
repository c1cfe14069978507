"""The ways to end a turn (U8, U9, U12), and the cards that offer them."""

from collections.abc import Iterator
from typing import Annotated

from attrs import evolve

from pyapp.engine.commands import Card, ForPlayers, Offer, Refusal, Style, Text, command, verb
from pyapp.engine.schedule.agenda import spoken
from pyapp.engine.state.encounter import MOST_EMPTY_ROUNDS, Creature
from pyapp.engine.text import Phrase, Tone, counted
from pyapp.systems.clock.state import A_SPELL, DELAY, SPAN
from pyapp.systems.countup import turns
from pyapp.systems.countup.recoveries import RecoveryTimes
from pyapp.systems.countup.state import Call, CallKind, CountupTable, Stats
from pyapp.systems.countup.ticking import count_up

KEEPS_SEGMENT = Phrase("keeps-segment", "{who} is an event, and keeps its segment.", "P3", Tone.NOTICE)
OWN_RECOVERY = Phrase("own-recovery", "The spell's own recovery of {own} applies, not {given}.", "U9", Tone.NOTICE)
CASTS = Phrase(
    "casts", "{who} casts {spell} for {time:segment}: it lands on {lands}, and the next turn is on {next}.", "U9"
)
HOLDS = Phrase("holds", "{who} holds {named:an action|}[“{text}”], and has no turn until it is used.", "U12")

CastingTime = Annotated[int, DELAY, "Casting time", "Segments until it lands"]
SpellName = Annotated[str, Text(), "Spell", "Its name, for the track"]
Recovery = Annotated[int, SPAN, "Recovery", "Segments from then to the next turn"]


def _free_to_act(table: CountupTable) -> tuple[Creature, Call]:
    if not table.fight.acting:
        raise Refusal("Nobody is acting.", "G10")
    who = table.creature(table.fight.acting[-1])
    call = table.fight.call_of(who.id)
    if who.event:
        raise Refusal(f"{who} is an event, not a creature.", "P3")
    if who.down:
        raise Refusal(f"{who} is down.", "U15")
    if call.step is CallKind.LANDING:
        raise Refusal(f"This is the landing of {who}'s spell, and its recovery comes next.", "U9")
    return who, call


@verb("next", players=ForPlayers())
def next_turn(table: CountupTable, recovery: Annotated[int | None, SPAN, "Recovery", "In segments"] = None) -> None:
    """End the turn. The creature waits out the recovery time, or its usual one."""
    if table.fight.acting:
        who = table.creature(table.fight.acting[-1])
        call = table.fight.call_of(who.id)
        if recovery and who.event:
            table.say(KEEPS_SEGMENT(who))
        elif recovery and call.step is CallKind.LANDING and recovery != call.recovery:
            table.say(OWN_RECOVERY(call.recovery, recovery))
        turns.finish(table, call, turns.recovered(table, who, call, recovery))
        turns.resume(table)
    if not count_up(table):
        raise Refusal(f"Nobody can act: {MOST_EMPTY_ROUNDS} rounds would pass with no turn.", "G10")


@verb()
def cast(table: CountupTable, time: CastingTime, recovery: Recovery, *, spell: SpellName = "") -> None:
    """The acting creature begins a spell, and the next turn starts."""
    who, call = _free_to_act(table)
    lands, round_ = call.at + time, table.fight.round
    next_turn = spoken(lands + recovery + call.daze, round_)
    why = table.say(CASTS(who, spell or A_SPELL(), time, spoken(lands, round_), next_turn))
    landing = turns.after(call, who, lands, why, CallKind.LANDING)
    turns.finish(table, call, evolve(landing, name=spell, recovery=recovery))
    turns.resume(table)


@verb(players=ForPlayers())
def ready(
    table: CountupTable, text: Annotated[str, Text(200), "Action and trigger", "What it will do, and when"] = ""
) -> None:
    """The acting creature holds or readies an action, and the next turn starts."""
    who, call = _free_to_act(table)
    why = table.say(HOLDS(who, bool(text), text))
    turns.finish(table, call, evolve(turns.after(call, who, call.at, why, CallKind.HELD), name=text))
    turns.resume(table)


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
    return Card(who.name, who.id, (usual, *dazed), tuple(_endings(who, table.options[RecoveryTimes])))


def _endings(who: Creature, times: RecoveryTimes) -> Iterator[Offer]:
    if who.passed_over:
        return
    for action, recovery in times.quickest_first():
        yield Offer(action, command("next", recovery=recovery), figure=f"+{recovery}")
    yield Offer("Recover", command("next"), ("recovery",), Style.INLINE)
    if not who.down:
        yield Offer("Cast…", command("cast"), ("time", "recovery", "spell"))
        yield Offer("Hold", command("ready"))
        yield Offer("Ready…", command("ready"), ("text",))
