"""The clock counts up to whoever is due next (U1 to U3, U15, G10)."""

from attrs import evolve

from pyapp.engine.rules import effects, upkeep
from pyapp.engine.rules.arrivals import arrive
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, round_of, spoken, time_of
from pyapp.engine.state.encounter import MOST_EMPTY_ROUNDS
from pyapp.engine.text.messages import Tone
from pyapp.systems.clock import timers
from pyapp.systems.countup import turns
from pyapp.systems.countup.starting import enter
from pyapp.systems.countup.state import Call, CountupTable, Step, in_order, rebook


def start(table: CountupTable) -> None:
    table.change_fight(now=1, between=False)
    table.say("Round 1.", "U1", Tone.TURN)
    arrive(table, 1, announce=False)
    enter(table, table.present, mid_round=False)


def count_up(table: CountupTable) -> bool:
    """Until somebody acts. If nobody would, the clock stays where it is, and the answer is False."""
    if table.fight.acting:
        return True
    before, told = table.encounter, len(table.events)
    last = time_of(table.fight.round + MOST_EMPTY_ROUNDS, SEGMENTS_IN_A_ROUND)
    while table.fight.now <= last and _anyone_could_act(table, last):
        _call_those_due(table)
        if table.fight.acting:
            return True
        if not any(call.timed for call in table.fight.agenda.on(table.fight.now)):
            _move_the_clock(table)
    table.encounter = before
    del table.events[told:]
    return False


def _anyone_could_act(table: CountupTable, last: int) -> bool:
    """It saves counting through 100 rounds of a crowd that is down."""
    mending = {target for effect in table.encounter.effects if effect.healing for target in effect.targets}
    for who in table.everyone:
        if who.passed_over and who.id not in mending:
            continue
        if who.arrives is not None:
            if who.arrives <= round_of(last):
                return True
        elif (call := table.fight.call_of(who.id)).timed and call.at <= last:
            return True
    return False


def _move_the_clock(table: CountupTable) -> None:
    """U2: past the empty segments, but not past the top of a round."""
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
    table.say(f"Round {table.fight.round}.", "U1", Tone.TURN)
    timers.run(table)
    if newcomers := arrive(table, table.fight.round):
        enter(table, newcomers, mid_round=False)


def _call_those_due(table: CountupTable) -> None:
    """Up to the first who takes its turn."""
    passed: dict[int, tuple[Call, ...]] = {}
    for call in sorted((call for call in table.fight.agenda.on(table.fight.now) if call.timed), key=in_order):
        if call.step is Step.VACANT:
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
    """The start of a turn can put a creature down, or bring it back."""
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
    at = call.at + who.stats.recovery
    why = table.say(f"{who} is down, and is passed over until {spoken(at, table.fight.round)}.", "U15")
    upkeep.end_turn(table, who.id)
    return turns.replaced(table, call, turns.after(evolve(call, daze=0), who, at, why))
