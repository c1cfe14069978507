"""First turns (U5 to U7, U13), a turn's start and end, and the wait that follows it (U8, U9, U15)."""

from collections.abc import Sequence

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.engine.rules import effects, upkeep
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, round_of, segment_of, spoken, stamp, time_of
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Sentence, Term, Tone, summed
from pyapp.systems.countup.state import Call, CallKind, CountupTable, Stats, rank_of, rebook

EVENT = Phrase("event-every-round", "{who} comes on segment {segment} of every round, and loses ties.", "P3")
STARTS = Phrase("starts", "{who} starts on {segment}: {roll}[, from {base}].")
CALLED = Phrase("called-on", "Segment {segment}: {who}.", tone=Tone.TURN)
LANDS = Phrase("lands", "Segment {segment}: {who}'s {named:spell|}{spell} lands.", tone=Tone.TURN)
RECOVERS = Phrase(
    "recovers", "{who} recovers for {wait:segment}[, and {daze} more for the daze]: the next turn is on {segment}."
)
BACK = Phrase("back-to", "Back to {who}.", "U12", Tone.TURN)
CUT_SHORT = Phrase("cut-short", "{who} is down, so the interrupted turn ends.", "U15")

SURPRISED = "surprised"
USUAL_SURPRISE = 5


def surprise(table: CountupTable, who: Creature) -> int:
    """Give the segments that surprise adds to a creature's starting roll (U6)."""
    stats = who.stats[Stats]
    if stats.surprise:
        return int(stats.surprise)
    by_an_effect = any(effect.label.casefold() == SURPRISED for effect in table.effects_on(who))
    return USUAL_SURPRISE if stats.unaware or stats.misses or by_an_effect else 0


def admit(table: CountupTable, who: Creature) -> None:
    # Once the roll has been used, a smaller die no longer matters to it.
    die = SEGMENTS_IN_A_ROUND if table.fight.agenda.of(who.id) else who.stats[Stats].die
    if who.init is not None and not who.event and not 1 <= who.init <= die:
        raise Refusal(f"{who}'s starting roll is a face of a d{die}, from 1 to {die}, not {who.init}.", "U5")


def event_call(who: Creature, earliest: int, number: int = 1) -> Call:
    """Make an event's call, on the next time that its segment comes from `earliest` on (P3)."""
    at = earliest + ((who.init or 1) - earliest) % SEGMENTS_IN_A_ROUND
    return Call(who.id, at, number, (EVENT(who, who.init),))


def enter(table: CountupTable, newcomers: Sequence[Creature], *, mid_round: bool) -> None:
    """Book first turns. A roll counts from the top of the round, or from the current segment for one that joins."""
    fight = table.fight
    base = fight.now if mid_round else time_of(fight.round, 0)
    # A face that was called for one of a group serves the others too (G8).
    faces = {(who.roller, who.stats[Stats].die): who.init for who in reversed(newcomers) if who.init is not None}

    def first_turn(who: Creature) -> Call:
        die, late = who.stats[Stats].die, surprise(table, who)
        if who.init is None and (who.roller, die) not in faces:
            faces[who.roller, die] = table.roll(die, who, "Starting roll")
        face = faces[who.roller, die] if who.init is None else who.init
        at = base + face + late
        roll = summed(die, [Term(late, "for surprise")], face)
        rule = "U7" if mid_round else "U6" if late else "U5"
        why = table.say(STARTS(who, spoken(at, fight.round), roll, stamp(base) if mid_round else None, rule=rule))
        readied = who.stats[Stats].readied and not (late or who.down)
        return Call(who.id, at, 1, (why,), rank=rank_of(who), first=True, readied=readied)

    calls = {who.id: [event_call(who, fight.now) if who.event else first_turn(who)] for who in newcomers}
    table.change_fight(agenda=fight.agenda.rebooked(calls))


def announce(table: CountupTable, who: Creature, call: Call) -> None:
    segment, landing = segment_of(table.fight.now), call.step is CallKind.LANDING
    table.say(LANDS(segment, who, bool(call.name), call.name) if landing else CALLED(segment, who))


def begin(table: CountupTable, who: Creature) -> None:
    """Let a creature act now, ahead of whoever is acting. To effects, a landing is no turn, and a turn starts once."""
    fight, call = table.fight, table.fight.call_of(who.id)
    # A daze that put this turn off has been waited out. Any other is still to be added to the recovery.
    daze = 0 if call.step is CallKind.TURN and who.id not in fight.acting else call.daze
    step = CallKind.LANDING if call.step is CallKind.LANDING else CallKind.TURN
    rebook(table, evolve(call, at=fight.now, step=step, daze=daze, readied=False, begun=True))
    table.change_fight(acting=(*(each for each in fight.acting if each != who.id), who.id))
    if step is CallKind.TURN and not call.begun:
        upkeep.start_turn(table, who.id)


def after(call: Call, who: Creature, at: int, why: Sentence, step: CallKind = CallKind.TURN) -> Call:
    """Make the call that follows this one."""
    return Call(who.id, at, call.id + 1, (why,), step, rank_of(who), since=call.at, daze=call.daze)


def recovered(table: CountupTable, who: Creature, call: Call, recovery: int | None = None) -> Call:
    """Make the call for a creature's next turn, a recovery time from now (U8)."""
    now = table.fight.now
    if who.event:
        return event_call(who, time_of(round_of(now) + 1, 1), call.id + 1)
    landed = call.step is CallKind.LANDING
    wait = call.recovery if landed else recovery or who.stats[Stats].recovery
    at = now + wait + call.daze
    why = RECOVERS(who, wait, call.daze or None, spoken(at, round_of(now)), rule="U9" if landed else "U8")
    return after(call, who, at, table.say(why))


def replaced(table: CountupTable, call: Call, following: Call) -> tuple[Call, ...]:
    """Give a creature's bookings with this call used, and the following one added."""
    spent = Call(call.who, call.at, call.id, call.why, call.step, used=True)
    return (*table.fight.with_call(spent), following)


def finish(table: CountupTable, call: Call, following: Call) -> None:
    fight = table.fight
    agenda = fight.agenda.rebooked({call.who: replaced(table, call, following)})
    table.change_fight(agenda=agenda, acting=tuple(each for each in fight.acting if each != call.who))
    if call.step is CallKind.TURN:
        upkeep.end_turn(table, call.who)


def resume(table: CountupTable) -> None:
    """Go back to the turn that was interrupted, if there is one. It ends if its owner is down (U15)."""
    while table.fight.acting:
        who = table.creature(table.fight.acting[-1])
        if not who.down:
            table.say(BACK(who))
            return
        table.say(CUT_SHORT(who))
        call = table.fight.call_of(who.id)
        finish(table, call, recovered(table, who, call))


def leave(table: CountupTable, who: Creature) -> None:
    fight, call = table.fight, table.fight.call_of(who.id)
    if who.id in fight.acting and call.step is CallKind.TURN:
        effects.turn_ends(table, who.id)
    if call.step is CallKind.LANDING:
        next_turn = call.next_turn
    elif call.step is CallKind.HELD or who.id in fight.acting:
        next_turn = fight.now + who.stats[Stats].recovery + call.daze
    else:
        next_turn = call.at
    place = [Call(who.id, next_turn, step=CallKind.VACANT, rank=call.rank)] if effects.tied_to(table, who.id) else []
    table.change_fight(
        agenda=fight.agenda.rebooked({who.id: place}),
        acting=tuple(each for each in fight.acting if each != who.id),
        reactions=tuple(each for each in fight.reactions if each != who.id),
    )
    if fight.acting[-1:] == (who.id,):
        resume(table)
