"""The moving count: above 20, below 1, and what changes it (F6 to F11)."""

from attrs import evolve

from pyapp.engine.schedule.order import Place
from pyapp.engine.text.messages import Event, because
from pyapp.systems.fluid.feats import innate_compress
from pyapp.systems.fluid.state import ROUND_LENGTH, Fluid, Tempo
from pyapp.systems.turns import placing
from pyapp.systems.turns.state import without
from pyapp.systems.turns.validation import FURTHEST_COUNT


def recount(table: Fluid, place_id: int, count: int, reason: Event, **changes: bool) -> None:
    table.change_fight(surplus=without(table.fight.surplus, place_id))
    placing.move(table, place_id, placing.by_the_ties, reason, count=_within_reach(count), **changes)


def _within_reach(count: int) -> int:
    """Lag can go on for ever, and a save takes no count beyond these."""
    return max(-FURTHEST_COUNT, min(count, FURTHEST_COUNT))


def after_turn(table: Fluid, place_id: int, *, held: bool) -> None:
    """Feats change the count, and then a turn above 20 comes again 20 lower."""
    turn, tempo = table.fight.order[place_id], table.fight.tempo.get(place_id, Tempo())
    table.change_fight(tempo=without(table.fight.tempo, place_id))
    creature = table.creature(turn.creature or 0)
    if creature.event:
        return
    count = turn.count + tempo.change
    feats = f" ({turn.count} {tempo.change:+} from feats)" if tempo.change else ""
    if count > ROUND_LENGTH and not (held or tempo.shifted):
        reason = table.say(f"{creature} ends on {count}{feats}, and goes again on {count - ROUND_LENGTH}.", "F6")
        recount(table, place_id, count - ROUND_LENGTH, reason, used=False)
        return
    if tempo.change:
        recount(table, place_id, count, table.say(f"{creature} ends on {count}{feats}.", "F26"))
    if count > ROUND_LENGTH:
        table.say(f"{creature} does not go again: it {'was shifted' if tempo.shifted else 'delayed or readied'}.", "F7")


def drift_of(table: Fluid, turn: Place) -> int:
    """Compress less lag."""
    drift = sum(each.by for each in table.fight.drifts.values() if each.turn == turn.id)
    return drift + (innate_compress(table.creature(turn.id).stats) if turn.id == turn.creature else 0)


def gains_twenty(table: Fluid, turn: Place) -> bool:
    return turn.count < 1 and not turn.trail and not table.creature(turn.creature or 0).event


def end_round(table: Fluid) -> None:
    """The 20 of F8 is settled on the counts as the round left them, and then compress and lag."""
    moving = []
    for turn in [place for place in table.fight.order.places if place.creature]:
        creature, count, why = table.creature(turn.creature or 0), turn.count, turn.why
        if gains_twenty(table, turn):
            count += ROUND_LENGTH
            why = because(why, table.say(f"{creature} did not act on {turn.count}, and gains 20: {count}.", "F8"))
        if drift := drift_of(table, turn):
            cause = f"compress {drift}" if drift > 0 else f"lag {-drift}"
            why = because(why, table.say(f"{creature} moves from {count} to {count + drift}, by {cause}.", "F10"))
        if count + drift != turn.count:
            moving.append(evolve(placing.lift(table, turn.id), count=_within_reach(count + drift), why=why))
            table.change_fight(surplus=without(table.fight.surplus, turn.id))
    # All leave before any lands, so that nobody ties with a count that is about to be given up.
    for turn in sorted(moving, key=lambda turn: -turn.count):
        placing.by_the_ties(table, turn)


def drop_point(table: Fluid, point_id: int) -> None:
    """F11: a count above 20 is really the round before, so an effect made there comes up 20 lower in this round."""
    point = table.fight.order[point_id]
    if point.count > ROUND_LENGTH:
        reason = Event(f"Above 20 is really the round before: {point.count} is {point.count - ROUND_LENGTH}.", "F11")
        lower = point.count - ROUND_LENGTH
        placing.move(table, point_id, placing.first_on_its_count, reason, count=lower, used=False, made_in=None)
