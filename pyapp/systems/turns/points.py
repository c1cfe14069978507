"""Places that are not turns: where an effect loses a round, and where a creature that has left would act (G5)."""

from attrs import evolve

from pyapp.engine.rules import effects
from pyapp.engine.schedule.order import Place
from pyapp.engine.state.encounter import Effect
from pyapp.systems.turns import placing
from pyapp.systems.turns.rules import rules
from pyapp.systems.turns.state import Turns


def pin(table: Turns, effect: Effect) -> None:
    """Directly ahead of the turn in which it is made. Made in no turn, it goes by the top of the round."""
    if effect.rounds and table.fight.order.acting:
        acting = table.fight.order.acting[-1]
        point = Place(table.new_id(), 0, used=True, effect=effect.id, made_in=acting.place)
        placing.ahead_of(acting.anchor)(table, point)


def keep_last_place(table: Turns, turn: Place) -> None:
    """Its owner is leaving, and effects may be waiting for its turn."""
    used = turn.used or turn.id in table.fight.progress
    placing.behind(turn.id)(table, Place(table.new_id(), turn.count, used=used, left=turn.creature))


def come_up(table: Turns, point: Place) -> None:
    placing.change_place(table, point.id, used=True)
    if point.left:
        effects.turn_starts(table, point.left)
        effects.turn_ends(table, point.left)
    elif effect := table.effect(point.effect):
        effects.lose_a_round(table, effect)
        rules(table).point_came_up(table, point)


def open_round(table: Turns) -> None:
    pinned = {place.effect for place in table.fight.order.places}
    for effect in table.encounter.effects:
        if effect.rounds and effect.turn_of is None and effect.id not in pinned:
            effects.lose_a_round(table, effect)


def sweep(table: Turns) -> None:
    """Drop the points that no effect needs any more."""
    order, lasting = table.fight.order, table.encounter.effects
    needed = {None, *(effect.id for effect in lasting), *(effect.turn_of for effect in lasting)}
    places = tuple(place for place in order.places if place.creature or (place.effect or place.left) in needed)
    if len(places) < len(order.places):
        table.change_fight(order=evolve(order, places=places))
