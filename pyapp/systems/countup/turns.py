"""A turn's start and end, and the wait that follows it (U8, U9, U15)."""

from attrs import evolve

from pyapp.engine.rules import effects, upkeep
from pyapp.engine.schedule.agenda import round_of, segment_of, spoken, time_of
from pyapp.engine.text.messages import Event, Tone
from pyapp.engine.text.prose import counted
from pyapp.systems.countup.starting import event_call
from pyapp.systems.countup.state import Call, CountupTable, Fighter, Step, rank_of, rebook


def announce(table: CountupTable, who: Fighter, call: Call) -> None:
    what = f"{who}'s {call.name or 'spell'} lands" if call.step is Step.LANDING else who.name
    table.say(f"Segment {segment_of(table.fight.now)}: {what}.", tone=Tone.TURN)


def begin(table: CountupTable, who: Fighter) -> None:
    """Its call is now, ahead of whoever is acting. To effects, a landing is no turn, and a turn starts once."""
    fight, call = table.fight, table.fight.call_of(who.id)
    # A daze that put this turn off has been waited out. Any other is still to be added to the recovery.
    daze = 0 if call.step is Step.TURN and who.id not in fight.acting else call.daze
    step = Step.LANDING if call.step is Step.LANDING else Step.TURN
    rebook(table, evolve(call, at=fight.now, step=step, daze=daze, readied=False, begun=True))
    table.change_fight(acting=(*(each for each in fight.acting if each != who.id), who.id))
    if step is Step.TURN and not call.begun:
        upkeep.start_turn(table, who.id)


def after(call: Call, who: Fighter, at: int, why: Event, step: Step = Step.TURN) -> Call:
    """The call that follows this one."""
    return Call(who.id, at, call.id + 1, (str(why),), step, rank_of(who), since=call.at, daze=call.daze)


def recovered(table: CountupTable, who: Fighter, call: Call, recovery: int | None = None) -> Call:
    """U8: the next turn, a recovery time from now."""
    now = table.fight.now
    if who.event:
        return event_call(who, time_of(round_of(now) + 1, 1), call.id + 1)
    landed = call.step is Step.LANDING
    wait = call.recovery if landed else recovery or who.stats.recovery
    at, dazed = now + wait + call.daze, f", and {call.daze} more for the daze" if call.daze else ""
    text = f"{who} recovers for {counted(wait, 'segment')}{dazed}: the next turn is on {spoken(at, round_of(now))}."
    return after(call, who, at, table.say(text, "U9" if landed else "U8"))


def replaced(table: CountupTable, call: Call, following: Call) -> tuple[Call, ...]:
    """Its owner's bookings once it is over."""
    spent = Call(call.who, call.at, call.id, call.why, call.step, used=True)
    return (*table.fight.with_call(spent), following)


def finish(table: CountupTable, call: Call, following: Call) -> None:
    fight = table.fight
    agenda = fight.agenda.rebooked({call.who: replaced(table, call, following)})
    table.change_fight(agenda=agenda, acting=tuple(each for each in fight.acting if each != call.who))
    if call.step is Step.TURN:
        upkeep.end_turn(table, call.who)


def resume(table: CountupTable) -> None:
    """Back to the turn that was interrupted, if there is one. It ends if its owner is down (U15)."""
    while table.fight.acting:
        who = table.creature(table.fight.acting[-1])
        if not who.down:
            table.say(f"Back to {who}.", "U12", Tone.TURN)
            return
        table.say(f"{who} is down, so the interrupted turn ends.", "U15")
        call = table.fight.call_of(who.id)
        finish(table, call, recovered(table, who, call))


def leave(table: CountupTable, who: Fighter) -> None:
    fight, call = table.fight, table.fight.call_of(who.id)
    if who.id in fight.acting and call.step is Step.TURN:
        effects.turn_ends(table, who.id)
    if call.step is Step.LANDING:
        next_turn = call.next_turn
    elif call.step is Step.HELD or who.id in fight.acting:
        next_turn = fight.now + who.stats.recovery + call.daze
    else:
        next_turn = call.at
    place = [Call(who.id, next_turn, step=Step.VACANT, rank=call.rank)] if effects.tied_to(table, who.id) else []
    table.change_fight(
        agenda=fight.agenda.rebooked({who.id: place}),
        acting=tuple(each for each in fight.acting if each != who.id),
        reactions=tuple(each for each in fight.reactions if each != who.id),
    )
    if fight.acting[-1:] == (who.id,):
        resume(table)
