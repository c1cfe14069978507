"""The clock counts up to whoever is due next (U1 to U3, U15, G10)."""

from attrs import evolve

from pyapp.engine.rules import effects, upkeep
from pyapp.engine.rules.arrivals import arrive
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, round_of, spoken, time_of
from pyapp.engine.state.encounter import MOST_EMPTY_ROUNDS
from pyapp.engine.text import Phrase, Tone
from pyapp.systems.clock import timers
from pyapp.systems.countup import turns
from pyapp.systems.countup.state import Call, CallKind, CountupTable, Stats, in_order, rebook

ROUND = Phrase("countup-round", "Round {round}.", "U1", Tone.TURN)
PASSED_OVER = Phrase("passed-over", "{who} is down, and is passed over until {segment}.", "U15")


def start(table: CountupTable) -> None:
    table.change_fight(now=1, between=False)
    table.say(ROUND(1))
    arrive(table, 1, announce=False)
    turns.enter(table, table.present, mid_round=False)


def count_up(table: CountupTable) -> bool:
    """Run the clock until somebody acts. If nobody would, the clock stays where it is, and the answer is False."""
    if table.fight.acting:
        return True
    roll_back = table.checkpoint()
    last = time_of(table.fight.round + MOST_EMPTY_ROUNDS, SEGMENTS_IN_A_ROUND)
    while table.fight.now <= last and _anyone_could_act(table, last):
        _call_those_due(table)
        if table.fight.acting:
            return True
        if not any(call.timed for call in table.fight.agenda.on(table.fight.now)):
            _move_the_clock(table)
    roll_back()
    return False


def _anyone_could_act(table: CountupTable, last: int) -> bool:
    """Tell whether anyone could act by segment `last`. This saves counting through 100 rounds of a fallen crowd."""
    healing = {target for effect in table.encounter.effects if effect.healing for target in effect.targets}
    for who in table.everyone:
        if who.passed_over and who.id not in healing:
            continue
        if who.arrives is not None:
            if who.arrives <= round_of(last):
                return True
        elif (call := table.fight.call_of(who.id)).timed and call.at <= last:
            return True
    return False


def _move_the_clock(table: CountupTable) -> None:
    """Move the clock past the empty segments, but not past the top of a round (U2)."""
    fight = table.fight
    next_round = time_of(fight.round + 1, 1)
    table.change_fight(now=min([next_round, *(call.at for call in fight.agenda.bookings if call.timed)]))
    if table.fight.now < next_round:
        timers.run(table)
        return
    # What ends in this round is told before the next one opens.
    table.change_fight(now=next_round - 1)
    timers.run(table)
    table.change_fight(now=next_round, reactions=(), agenda=fight.agenda.keeping(lambda call: not call.used))
    table.say(ROUND(table.fight.round))
    timers.run(table)
    if newcomers := arrive(table, table.fight.round):
        turns.enter(table, newcomers, mid_round=False)


def _call_those_due(table: CountupTable) -> None:
    """Call on those who are due in this segment, up to the first who takes its turn."""
    passed: dict[int, tuple[Call, ...]] = {}
    for call in sorted((call for call in table.fight.agenda.on(table.fight.now) if call.timed), key=in_order):
        if call.step is CallKind.VACANT:
            effects.turn_starts(table, call.who)
            effects.turn_ends(table, call.who)
            passed[call.who] = ()
        elif _takes_its_turn(table, call):
            break
        else:
            passed[call.who] = _pass_over(table, call)
    if passed:
        table.change_fight(agenda=table.fight.agenda.rebooked(passed))


def _takes_its_turn(table: CountupTable, call: Call) -> bool:
    """Start a turn, and tell whether it is taken. Its start can put the creature down, or bring it back."""
    who = table.creature(call.who)
    if who.passed_over:
        if not call.begun:
            upkeep.start_turn(table, who.id)
        if table.creature(who.id).passed_over:
            return False
        turns.announce(table, who, call)
        rebook(table, evolve(call, begun=True))
        turns.begin(table, who)
        return True
    turns.announce(table, who, call)
    turns.begin(table, who)
    if table.creature(who.id).passed_over:
        table.change_fight(acting=())
    return bool(table.fight.acting)


def _pass_over(table: CountupTable, call: Call) -> tuple[Call, ...]:
    who = table.creature(call.who)
    at = call.at + who.stats[Stats].recovery
    why = table.say(PASSED_OVER(who, spoken(at, table.fight.round)))
    upkeep.end_turn(table, who.id)
    return turns.replaced(table, call, turns.after(evolve(call, daze=0), who, at, why))
