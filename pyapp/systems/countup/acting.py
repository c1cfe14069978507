"""The ways to end a turn (U8, U9, U12)."""

from typing import Annotated

from attrs import evolve

from pyapp.engine.commands.kinds import Number, Text
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.schedule.agenda import spoken
from pyapp.engine.state.encounter import MOST_EMPTY_ROUNDS
from pyapp.engine.text.messages import Tone
from pyapp.engine.text.prose import counted
from pyapp.systems.clock.state import SPAN
from pyapp.systems.countup import turns
from pyapp.systems.countup.state import Call, CountupTable, Fighter, Step
from pyapp.systems.countup.ticking import count_up


def _free_to_act(table: CountupTable) -> tuple[Fighter, Call]:
    if not table.fight.acting:
        raise Refusal("Nobody is acting.", "G10")
    who = table.creature(table.fight.acting[-1])
    call = table.fight.call_of(who.id)
    if who.event:
        raise Refusal(f"{who} is an event, not a creature.", "P3")
    if who.down:
        raise Refusal(f"{who} is down.", "U15")
    if call.step is Step.LANDING:
        raise Refusal(f"This is the landing of {who}'s spell, and its recovery comes next.", "U9")
    return who, call


@verb("next")
def next_turn(table: CountupTable, recovery: Annotated[int | None, SPAN, "Recovery", "In segments"] = None) -> None:
    """End the turn. The creature waits out the recovery time, or its usual one."""
    if table.fight.acting:
        who = table.creature(table.fight.acting[-1])
        call = table.fight.call_of(who.id)
        if recovery and who.event:
            table.say(f"{who} is an event, and keeps its segment.", "P3", Tone.NOTICE)
        elif recovery and call.step is Step.LANDING and recovery != call.recovery:
            table.say(f"The spell's own recovery of {call.recovery} applies, not {recovery}.", "U9", Tone.NOTICE)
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
    why = table.say(
        f"{who} casts {spell or 'a spell'} for {counted(time, 'segment')}: it lands on {spoken(lands, round_)}, "
        f"and the next turn is on {spoken(lands + recovery + call.daze, round_)}.",
        "U9",
    )
    turns.finish(table, call, evolve(turns.after(call, who, lands, why, Step.LANDING), name=spell, recovery=recovery))
    turns.resume(table)


@verb()
def ready(table: CountupTable, text: Annotated[str, Text(200), "Action and trigger"] = "") -> None:
    """The acting creature holds or readies an action, and the next turn starts."""
    who, call = _free_to_act(table)
    why = table.say(f"{who} holds {f'“{text}”' if text else 'an action'}, and has no turn until it is used.", "U12")
    turns.finish(table, call, evolve(turns.after(call, who, call.at, why, Step.HELD), name=text))
    turns.resume(table)
