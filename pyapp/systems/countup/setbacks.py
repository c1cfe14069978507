"""Dazes, broken concentration and going down (U10, U15)."""

from typing import Annotated

from pyapp.engine.commands.kinds import Number
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules.roster import Present
from pyapp.engine.schedule.agenda import spoken
from pyapp.engine.text.messages import Tone
from pyapp.systems.clock.state import SPAN
from pyapp.systems.countup.state import Call, CountupTable, Fighter, Step, rebook


def at_stake(table: CountupTable, who: Fighter) -> str:
    """The spell under way or the held action, in words, if it has one."""
    call = table.fight.call_of(who.id)
    if who.id in table.fight.acting:
        return ""
    return "the held action" if call.holding else (call.name or "the spell") if call.step is Step.LANDING else ""


def _lose(table: CountupTable, who: Fighter, wait: int, how: str, rule: str, daze: int = 0) -> None:
    fight, call = table.fight, table.fight.call_of(who.id)
    at = fight.now + wait
    text = f"{who} loses {at_stake(table, who)}. The next turn is on {spoken(at, fight.round)}, {how} from now."
    why = call.explained(table.say(text, rule, Tone.NOTICE)).why
    rebook(table, Call(who.id, at, call.id, why, rank=call.rank, since=fight.now, daze=daze, first=call.first))


def fell(table: CountupTable, who: Fighter) -> None:
    if table.fight.agenda.of(who.id) and at_stake(table, who):
        _lose(table, who, who.stats.recovery, f"its recovery of {who.stats.recovery}", "U15")


@verb()
def daze(
    table: CountupTable,
    who: Present,
    segments: Annotated[int, Number(0, SPAN.most), "Segments", "0 for a broken concentration"],
) -> None:
    """Daze or stun a creature for some segments, or break its concentration with 0."""
    fight, call = table.fight, table.fight.call_of(who.id)
    if at_stake(table, who):
        _lose(table, who, segments + 1, f"{segments} + 1", "U10", daze=segments)
    elif not segments:
        table.say(f"{who} has no spell under way and no held action to lose.", "U10")
    elif segments <= call.daze:
        table.say(
            f"{who} is already dazed for {call.daze}. Only the largest counts, so {segments} adds nothing.", "U10"
        )
    elif who.id in fight.acting:
        why = table.say(f"{who} is dazed for {segments}, which adds to the coming recovery.", "U10")
        rebook(table, call.explained(why, daze=segments))
    else:
        at = call.at + segments - call.daze
        instead = f", in place of {call.daze}" if call.daze else ""
        moves = f"the next turn moves from {spoken(call.at, fight.round)} to {spoken(at, fight.round)}"
        why = table.say(f"{who} is dazed for {segments}{instead}: {moves}.", "U10")
        rebook(table, call.explained(why, at=at, daze=segments))
