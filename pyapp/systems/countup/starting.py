"""First turns (U5 to U7, U13)."""

from collections.abc import Sequence

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, spoken, stamp, time_of
from pyapp.engine.text.messages import Event
from pyapp.engine.text.prose import summed
from pyapp.systems.countup.state import Call, CountupTable, Fighter, rank_of

SURPRISED = "surprised"
USUAL_SURPRISE = 5


def surprise(table: CountupTable, who: Fighter) -> int:
    """U6: what it adds to its starting roll."""
    stats = who.stats
    if stats.surprise:
        return int(stats.surprise)
    by_an_effect = any(effect.label.casefold() == SURPRISED for effect in table.effects_on(who))
    return USUAL_SURPRISE if stats.unaware or stats.misses or by_an_effect else 0


def admit(table: CountupTable, who: Fighter) -> None:
    # Once the roll has been used, a smaller die no longer matters to it.
    die = SEGMENTS_IN_A_ROUND if table.fight.agenda.of(who.id) else who.stats.die
    if who.init is not None and not who.event and not 1 <= who.init <= die:
        raise Refusal(f"{who}'s starting roll is a face of a d{die}, from 1 to {die}, not {who.init}.", "U5")
    if who.name in who.stats.misses:
        raise Refusal(f"{who} can only miss an opponent, not itself.", "U6")


def event_call(who: Fighter, earliest: int, number: int = 1) -> Call:
    """P3."""
    at = earliest + ((who.init or 1) - earliest) % SEGMENTS_IN_A_ROUND
    why = Event(f"{who} comes on segment {who.init} of every round, and loses ties.", "P3")
    return Call(who.id, at, number, (str(why),))


def enter(table: CountupTable, newcomers: Sequence[Fighter], *, mid_round: bool) -> None:
    """A starting roll counts from the top of the round, or from the current segment for one that joins."""
    fight = table.fight
    base = fight.now if mid_round else time_of(fight.round, 0)
    faces: dict[tuple[int, int], int] = {}

    def first_turn(who: Fighter) -> Call:
        die, late = who.stats.die, surprise(table, who)
        if who.init is None and (who.roller, die) not in faces:
            faces[who.roller, die] = table.roll(die, who, "Starting roll")
        face = faces[who.roller, die] if who.init is None else who.init
        at = base + face + late
        roll = summed(f"d{die} {face}", [(late, "for surprise")]) + (f", from {stamp(base)}" if mid_round else "")
        rule = "U7" if mid_round else "U6" if late else "U5"
        why = table.say(f"{who} starts on {spoken(at, fight.round)}: {roll}.", rule)
        return Call(
            who.id,
            at,
            1,
            (str(why),),
            rank=rank_of(who),
            first=True,
            readied=who.stats.readied and not (late or who.down),
        )

    calls = {who.id: [event_call(who, fight.now) if who.event else first_turn(who)] for who in newcomers}
    table.change_fight(agenda=fight.agenda.rebooked(calls))
