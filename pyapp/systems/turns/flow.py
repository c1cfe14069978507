"""How time runs: places come up, turns begin and end, and rounds turn over."""

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules import effects, upkeep
from pyapp.engine.rules.arrivals import arrive
from pyapp.engine.schedule.order import Acting, Place
from pyapp.engine.state.encounter import MOST_EMPTY_ROUNDS
from pyapp.engine.text.messages import Tone
from pyapp.systems.turns import points
from pyapp.systems.turns.placing import change_place, lift
from pyapp.systems.turns.rules import Opening, rules
from pyapp.systems.turns.state import Fighter, Holding, Progress, Turns, without
from pyapp.systems.turns.ties import owner


@verb("next")
def next_turn(table: Turns) -> None:
    """End the current turn, and go on to the next."""
    if table.fight.order.acting:
        end_current(table)
        return_to_interrupted(table)
    if not run_on(table):
        raise Refusal(f"Nobody can act: {MOST_EMPTY_ROUNDS} rounds would pass without a turn.", "G10")


def run_on(table: Turns) -> bool:
    """Let time run until somebody acts. If nobody would, no time passes (G10)."""
    if table.fight.order.acting:
        return True
    if _all_out_for_good(table):
        return False
    before, told = table.encounter, len(table.events)
    for _ in range(1 + MOST_EMPTY_ROUNDS):
        while place := _first_due(table):
            _come_up(table, place)
            if table.fight.order.acting:
                return True
        _turn_the_round(table)
    table.encounter = before
    del table.events[told:]
    return False


def _all_out_for_good(table: Turns) -> bool:
    """Spares playing out a hundred rounds to learn the obvious."""
    healing = any(effect.healing for effect in table.encounter.effects)
    return not healing and all(creature.passed_over for creature in table.everyone)


def _first_due(table: Turns) -> Place | None:
    due = (place for place in table.fight.order.places if not place.used)
    return next((place for place in due if place.creature is None or rules(table).can_come_up(table, place)), None)


def _come_up(table: Turns, place: Place) -> None:
    if place.is_marker:
        place = table.fight.order[place.made_in or 0]
    elif place.creature is None:
        points.come_up(table, place)
        return
    creature = owner(table, place)
    opening = opening_of(table, creature)
    if opening is Opening.NONE and place.id not in table.fight.progress:
        change_place(table, place.id, used=True)
    elif waiting := held_by(table, creature, Holding.WAITING):
        # Losing it may move this very turn, so the order is looked at afresh.
        lose_delayed_turn(table, waiting, "its turn has come round", "C13")
    else:
        take(table, place, opening)


def opening_of(table: Turns, creature: Fighter) -> Opening:
    if creature.event:
        return Opening.FULL if table.fight.order.round else Opening.NONE
    return rules(table).opening(table, creature)


def take(table: Turns, turn: Place, opening: Opening, *, insist: bool = False) -> None:
    """Begin a turn, or go on with one that began earlier. One that is not called ends at once."""
    creature, told = owner(table, turn), len(table.events)
    lose_readied_action(table, creature, "its turn has come")
    fight = table.fight
    begun = turn.id in fight.progress
    anchor = fight.order.anchor_of(turn.id)
    order = fight.order.changed(anchor, used=True).pushed(Acting(turn.id, anchor))
    table.change_fight(order=order, holds=without(fight.holds, turn.id))
    if not begun:
        progress = {**fight.progress, turn.id: Progress(limited=opening is Opening.LIMITED)}
        table.change_fight(progress=progress, reacted=fight.reacted - {creature.id})
        rules(table).turn_began(table, creature)
        upkeep.start_turn(table, creature.id)
    skipped = opening is Opening.SKIPPED and not begun
    if skipped:
        table.say(f"{creature} is surprised, and loses the turn on {turn.count}.", rules(table).surprise_rule, at=told)
    if skipped or (table.creature(creature.id).passed_over and not insist):
        end_turn(table, turn.id, taken=False)
    else:
        table.say(f"{creature} {'goes on' if begun else 'acts'}, on {turn.count}.", tone=Tone.TURN, at=told)
        table.change_fight(fresh=table.fight.fresh - {creature.id})


def end_current(table: Turns) -> None:
    acting = table.fight.order.acting[-1]
    if acting.readied:
        _stop(table, acting)
        _forget(table, acting.place)
    else:
        end_turn(table, acting.place)


def end_turn(table: Turns, place_id: int, *, taken: bool = True, readied: bool = False) -> None:
    creature = owner(table, table.fight.order[place_id])
    upkeep.end_turn(table, creature.id)
    if taken:
        has_acted(table, creature)
    held = readied or table.fight.progress[place_id].delayed
    _stop(table, table.fight.order.acting[-1])
    _forget(table, place_id)
    rules(table).turn_ended(table, place_id, held=held)


def _stop(table: Turns, acting: Acting) -> None:
    order = table.fight.order
    if not (acting.readied and rules(table).ready_is_a_reaction):
        order = order.changed(acting.place, trail=(*order[acting.place].trail, order[acting.anchor].count))
    table.change_fight(order=order.stopped(acting.place))


def _forget(table: Turns, place_id: int) -> None:
    table.change_fight(holds=without(table.fight.holds, place_id), progress=without(table.fight.progress, place_id))


def has_acted(table: Turns, creature: Fighter) -> None:
    """C4."""
    table.change_fight(unready=table.fight.unready - {creature.id})


def return_to_interrupted(table: Turns) -> None:
    """C16: it goes on, if that creature is not down."""
    while acting := table.fight.order.acting:
        creature = owner(table, table.fight.order[acting[-1].place])
        if not creature.down:
            table.say(f"{creature} goes on.", "C16", Tone.TURN)
            return
        table.say(f"{creature} is down, and cannot go on.", "C16")
        end_current(table)


def held_by(table: Turns, creature: Fighter, how: Holding) -> Place | None:
    fight = table.fight
    turns = (fight.order[place_id] for place_id, hold in fight.holds.items() if hold.how is how)
    return next((turn for turn in turns if turn.creature == creature.id), None)


def lose_delayed_turn(table: Turns, turn: Place, cause: str, rule: str) -> None:
    table.say(f"{owner(table, turn)} loses the delayed turn: {cause}.", rule, Tone.NOTICE)
    table.change_fight(order=table.fight.order.stopped(turn.id))
    _forget(table, turn.id)
    upkeep.end_turn(table, turn.creature or 0)
    rules(table).turn_ended(table, turn.id, held=True)


def lose_readied_action(table: Turns, creature: Fighter, cause: str, rule: str = "C18") -> None:
    if readied := held_by(table, creature, Holding.READIED):
        table.say(f"{creature} loses the readied action: {cause}.", rule)
        _forget(table, readied.id)


def withdraw(table: Turns, place_id: int) -> None:
    """A turn leaves the order for good. If it has begun, it ends."""
    order = table.fight.order
    was_current = bool(order.acting) and order.acting[-1].place == place_id
    if place_id in table.fight.progress and not any(a.readied and a.place == place_id for a in order.acting):
        effects.turn_ends(table, order[place_id].creature or 0)
    lift(table, place_id)
    table.change_fight(order=table.fight.order.stopped(place_id))
    _forget(table, place_id)
    if was_current:
        return_to_interrupted(table)


def step_aside(table: Turns) -> None:
    """The current turn will go on from where it began, even if it has been moved since (C11, F9)."""
    table.change_fight(order=table.fight.order.put_off())


def _turn_the_round(table: Turns) -> None:
    rules(table).round_ends(table)
    table.change_fight(order=table.fight.order.renewed(), moved=frozenset())
    table.say(f"Round {table.fight.order.round}.", tone=Tone.TURN)
    points.open_round(table)
    if newcomers := arrive(table, table.fight.order.round):
        table.system.join(table, newcomers)
