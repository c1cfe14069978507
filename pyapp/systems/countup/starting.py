"""First turns (U5 to U7, U13)."""

from collections.abc import Sequence

from pyapp.engine.commands import Refusal
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, spoken, stamp, time_of
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Term, summed
from pyapp.systems.countup.state import Call, CountupTable, rank_of
from pyapp.systems.countup.stats import Stats

EVENT = Phrase("event-every-round", "{who} comes on segment {segment} of every round, and loses ties.", "P3")
STARTS = Phrase("starts", "{who} starts on {segment}: {roll}[, from {base}].")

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
    if who.name in who.stats[Stats].misses:
        raise Refusal(f"{who} can only miss an opponent, not itself.", "U6")


def event_call(who: Creature, earliest: int, number: int = 1) -> Call:
    """Make an event's call, on the next time that its segment comes from `earliest` on (P3)."""
    at = earliest + ((who.init or 1) - earliest) % SEGMENTS_IN_A_ROUND
    return Call(who.id, at, number, (EVENT(who, who.init),))


def enter(table: CountupTable, newcomers: Sequence[Creature], *, mid_round: bool) -> None:
    """Book first turns. A roll counts from the top of the round, or from the current segment for one that joins."""
    fight = table.fight
    base = fight.now if mid_round else time_of(fight.round, 0)
    faces: dict[tuple[int, int], int] = {}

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
