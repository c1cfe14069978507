"""How time runs: places come up, turns begin and end, and rounds turn over."""

from collections.abc import Iterator

from pyapp.engine.commands import ForPlayers, Refusal, verb
from pyapp.engine.rules import effects, upkeep
from pyapp.engine.rules.arrivals import arrive
from pyapp.engine.schedule.order import Acting, Marker, Place, Turn
from pyapp.engine.state import without
from pyapp.engine.state.encounter import MOST_EMPTY_ROUNDS, Creature
from pyapp.engine.text import Phrase, Sentence, Tone
from pyapp.systems.turns import points
from pyapp.systems.turns.feature import Lull, Opening, TurnFeature, shown, turn_features
from pyapp.systems.turns.placing import change_place, lift
from pyapp.systems.turns.state import Hold, Holding, Progress, Turns, owner

ROUND = Phrase("round", "Round {round}.", tone=Tone.TURN)
ACTS = Phrase("acts", "{who} {again:acts|goes on}[, on {count}].", tone=Tone.TURN)
SKIPS = Phrase("skips", "{who} is surprised, and loses the turn on {count}.")
GOES_ON = Phrase("goes-on", "{who} goes on.", "C16", Tone.TURN)
CANNOT_GO_ON = Phrase("cannot-go-on", "{who} is down, and cannot go on.", "C16")
LOSES_DELAYED = Phrase("loses-delayed", "{who} loses the delayed turn: {cause}.", tone=Tone.NOTICE)
LOSES_READIED = Phrase("loses-readied", "{who} loses the readied action: {cause}.")
COME_ROUND = Phrase("come-round", "its turn has come round", "C13")
TURN_HAS_COME = Phrase("turn-has-come", "its turn has come", "C18")
IT_IS_DOWN = Phrase("it-is-down", "it is down", "G4")


@verb("next", players=ForPlayers())
def next_turn(table: Turns) -> None:
    """End the current turn, and go on to the next."""
    table.tell(TurnFeature.guard_next)
    if table.fight.order.acting:
        end_current(table)
        return_to_interrupted(table)
    if not run_on(table):
        raise Refusal(f"Nobody can act: {MOST_EMPTY_ROUNDS} rounds would pass without a turn.", "G10")


def run_on(table: Turns) -> bool:
    """Let time run until somebody acts, or is to be picked. If nobody would, no time passes (G10)."""
    if table.fight.order.acting:
        return True
    if _all_out_for_good(table):
        return False
    roll_back = table.checkpoint()
    for _ in range(1 + MOST_EMPTY_ROUNDS):
        if _run_the_round(table):
            return True
        _turn_the_round(table)
    roll_back()
    return False


def _run_the_round(table: Turns) -> bool:
    """Let what is due come up, and tell whether time stopped before the round's end."""
    lull = Lull.MORE_IS_DUE
    while lull is Lull.MORE_IS_DUE:
        while place := _first_due(table):
            _come_up(table, place)
            if table.fight.order.acting:
                return True
        lull = max((each.lull(table) for each in table.rules.overriding(TurnFeature.lull)), default=Lull.ROUND_ENDS)
    return lull is Lull.CHOICE


def _all_out_for_good(table: Turns) -> bool:
    """Tell whether nobody can ever act again, which spares playing out a hundred rounds."""
    healing = any(effect.healing for effect in table.encounter.effects)
    return not healing and all(creature.passed_over for creature in table.everyone)


def called_ahead(table: Turns) -> Iterator[Turn]:
    """Give the turns that come next, wherever they stand in the order."""
    return (turn for each in table.rules.overriding(TurnFeature.calls_ahead) for turn in each.calls_ahead(table))


def _first_due(table: Turns) -> Place | None:
    due = (place for place in table.fight.order.places if not place.used)
    return next(called_ahead(table), None) or next((place for place in due if _is_ready(table, place)), None)


def _is_ready(table: Turns, place: Place) -> bool:
    if isinstance(place, Turn):
        return can_come_up(table, place)
    features = table.rules.overriding(TurnFeature.point_can_come_up)
    return isinstance(place, Marker) or all(each.point_can_come_up(table, place) for each in features)


def can_come_up(table: Turns, turn: Turn) -> bool:
    return all(each.can_come_up(table, turn) for each in table.rules.overriding(TurnFeature.can_come_up))


def _come_up(table: Turns, place: Place) -> None:
    if isinstance(place, Marker):
        place = table.fight.order.turn(place.made_in)
    elif not isinstance(place, Turn):
        points.come_up(table, place)
        return
    creature = owner(table, place)
    opening = opening_of(table, creature)
    if opening is Opening.NONE and place.id not in table.fight.progress:
        change_place(table, place.id, used=True)
    elif waiting := held_by(table, creature, Holding.WAITING):
        # Losing it may move this very turn, so the order is looked at afresh.
        lose_delayed_turn(table, waiting, COME_ROUND())
    else:
        take(table, place, opening)


def opening_of(table: Turns, creature: Creature) -> Opening:
    if creature.event:
        return Opening.FULL if table.fight.order.round else Opening.NONE
    openings = [each.opening(table, creature) for each in table.rules.overriding(TurnFeature.opening)]
    return max(openings, default=Opening.FULL)


def take(table: Turns, turn: Turn, opening: Opening, *, insist: bool = False) -> None:
    """Begin a turn, or go on with one that began earlier. One that is not called ends at once."""
    creature, logged = owner(table, turn), len(table.log)
    lose_readied_action(table, creature, TURN_HAS_COME())
    fight = table.fight
    begun = turn.id in fight.progress
    anchor = fight.order.anchor_of(turn.id)
    order = fight.order.changed(anchor, used=True).pushed(Acting(turn.id, anchor))
    table.change_fight(order=order, holds=without(fight.holds, turn.id))
    if skipped := opening is Opening.SKIPPED and not begun:
        cause = next(each for each in turn_features(table) if each.opening(table, creature) is Opening.SKIPPED)
        table.say(SKIPS(creature, turn.shown, rule=cause.skipping_rule), at=logged)
    if not begun:
        had = any(each.has_had_upkeep(table, creature) for each in table.rules.overriding(TurnFeature.has_had_upkeep))
        progress = Progress(limited=opening is Opening.LIMITED, upkeep=not had)
        table.change_fight(progress={**fight.progress, turn.id: progress})
        table.tell(TurnFeature.on_turn_began, creature)
        (upkeep.start_further_turn if had else upkeep.start_turn)(table, creature.id)
    if skipped or (table.creature(creature.id).passed_over and not insist):
        end_turn(table, turn.id, taken=False)
    else:
        table.say(ACTS(creature, begun, str(shown(table, turn))), at=logged)
        table.tell(TurnFeature.on_called, creature)


def end_current(table: Turns) -> None:
    acting = table.fight.order.acting[-1]
    if acting.readied:
        _stop(table, acting)
        _forget(table, acting.place)
    else:
        end_turn(table, acting.place)


def end_turn(table: Turns, place_id: int, *, taken: bool = True, readied: bool = False) -> None:
    creature = owner(table, table.fight.order.turn(place_id))
    _end_upkeep(table, creature.id, table.fight.progress[place_id])
    if taken:
        table.tell(TurnFeature.on_acted, creature, "")
    held = readied or table.fight.progress[place_id].delayed
    _stop(table, table.fight.order.acting[-1])
    _forget(table, place_id)
    table.tell(TurnFeature.on_turn_ended, place_id, held=held)


def _end_upkeep(table: Turns, creature_id: int, progress: Progress) -> None:
    (upkeep.end_turn if progress.upkeep else effects.turn_ends)(table, creature_id)


def _stop(table: Turns, acting: Acting) -> None:
    order = table.fight.order
    if not order.is_reacting(acting):
        order = order.changed(acting.place, trail=(*order.turn(acting.place).trail, order[acting.anchor].count))
    table.change_fight(order=order.stopped(acting.place))


def _forget(table: Turns, place_id: int) -> None:
    table.change_fight(holds=without(table.fight.holds, place_id), progress=without(table.fight.progress, place_id))


def return_to_interrupted(table: Turns) -> None:
    """Go on with the interrupted turn, or end it if its creature is down (C16)."""
    while table.fight.order.acting:
        creature = owner(table, table.fight.order.current)
        if not creature.down:
            table.say(GOES_ON(creature))
            return
        table.say(CANNOT_GO_ON(creature))
        end_current(table)


def held_by(table: Turns, creature: Creature, how: Holding) -> Turn | None:
    return next((turn for turn, _ in held_turns(table, how) if turn.creature == creature.id), None)


def held_turns(table: Turns, *how: Holding) -> list[tuple[Turn, Hold]]:
    return [(table.fight.order.turn(turn_id), hold) for turn_id, hold in table.fight.holds.items() if hold.how in how]


def lose_delayed_turn(table: Turns, turn: Turn, cause: Sentence) -> None:
    table.say(LOSES_DELAYED(owner(table, turn), cause, rule=cause.rule))
    table.change_fight(order=table.fight.order.stopped(turn.id))
    progress = table.fight.progress.get(turn.id, Progress())
    _forget(table, turn.id)
    _end_upkeep(table, turn.creature, progress)
    table.tell(TurnFeature.on_turn_ended, turn.id, held=True)


def lose_readied_action(table: Turns, creature: Creature, cause: Sentence) -> None:
    if readied := held_by(table, creature, Holding.READIED):
        table.say(LOSES_READIED(creature, cause, rule=cause.rule))
        _forget(table, readied.id)


def withdraw(table: Turns, place_id: int) -> None:
    """Take a turn out of the order for good. If it has begun, it ends."""
    order = table.fight.order
    was_current = bool(order.acting) and order.acting[-1].place == place_id
    if place_id in table.fight.progress and not any(a.readied and a.place == place_id for a in order.acting):
        effects.turn_ends(table, order.turn(place_id).creature)
    lift(table, place_id)
    table.change_fight(order=table.fight.order.stopped(place_id))
    _forget(table, place_id)
    if was_current:
        return_to_interrupted(table)


def step_aside(table: Turns) -> None:
    """Put the current turn off. It will go on from where it began, even if it has been moved since (C11, F9)."""
    table.change_fight(order=table.fight.order.put_off())


def _turn_the_round(table: Turns) -> None:
    table.tell(TurnFeature.on_round_end)
    table.change_fight(order=table.fight.order.renewed())
    table.say(ROUND(table.fight.order.round))
    if not any(each.times_effects(table) for each in table.rules.overriding(TurnFeature.times_effects)):
        points.open_round(table)
    table.tell(TurnFeature.on_round_opened)
    if newcomers := arrive(table, table.fight.order.round):
        table.scheduler.join(table, newcomers)
