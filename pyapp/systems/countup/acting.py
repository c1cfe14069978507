"""The ways to end a turn (U8, U9, U12)."""

from typing import Annotated

from attrs import evolve

from pyapp.engine.commands import ForPlayers, Number, Refusal, Text, verb
from pyapp.engine.schedule.agenda import spoken
from pyapp.engine.state.encounter import MOST_EMPTY_ROUNDS, Creature
from pyapp.engine.text import Phrase, Tone
from pyapp.systems.clock.state import A_SPELL, SPAN
from pyapp.systems.countup import turns
from pyapp.systems.countup.state import Call, CallKind, CountupTable
from pyapp.systems.countup.ticking import count_up

KEEPS_SEGMENT = Phrase("keeps-segment", "{who} is an event, and keeps its segment.", "P3", Tone.NOTICE)
OWN_RECOVERY = Phrase("own-recovery", "The spell's own recovery of {own} applies, not {given}.", "U9", Tone.NOTICE)
CASTS = Phrase(
    "casts", "{who} casts {spell} for {time:segment}: it lands on {lands}, and the next turn is on {next}.", "U9"
)
HOLDS = Phrase("holds", "{who} holds {named:an action|}[“{text}”], and has no turn until it is used.", "U12")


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
def cast(
    table: CountupTable,
    time: Annotated[int, Number(0, SPAN.most), "Casting time"],
    recovery: Annotated[int, SPAN, "Recovery"],
    *,
    spell: Annotated[str, Text(), "Spell"] = "",
) -> None:
    """The acting creature begins a spell, and the next turn starts."""
    who, call = _free_to_act(table)
    lands, round_ = call.at + time, table.fight.round
    next_turn = spoken(lands + recovery + call.daze, round_)
    why = table.say(CASTS(who, spell or A_SPELL(), time, spoken(lands, round_), next_turn))
    turns.finish(
        table, call, evolve(turns.after(call, who, lands, why, CallKind.LANDING), name=spell, recovery=recovery)
    )
    turns.resume(table)


@verb(players=ForPlayers())
def ready(table: CountupTable, text: Annotated[str, Text(200), "Action and trigger"] = "") -> None:
    """The acting creature holds or readies an action, and the next turn starts."""
    who, call = _free_to_act(table)
    why = table.say(HOLDS(who, bool(text), text))
    turns.finish(table, call, evolve(turns.after(call, who, call.at, why, CallKind.HELD), name=text))
    turns.resume(table)
