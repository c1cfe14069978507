"""Places that are not turns: where an effect loses a round, and where a creature that has left would act (G5)."""

from collections.abc import Mapping
from typing import Any

from pyapp.engine.core import Feature
from pyapp.engine.rules import effects
from pyapp.engine.schedule.order import EffectPoint, Turn, Vacancy
from pyapp.engine.state import Effect
from pyapp.systems.turns import placing
from pyapp.systems.turns.feature import TurnFeature
from pyapp.systems.turns.state import Turns


class EffectPoints(Feature):
    """An effect loses its rounds directly ahead of the turn in which it is made, or else at the top of the round."""

    def on_effect_began(self, table: Turns, effect: Effect, given: Mapping[str, Any]) -> None:
        if effect.rounds and table.fight.order.acting:
            acting = table.fight.order.acting[-1]
            point = EffectPoint(table.new_id(), 0, effect.id, used=True, made_in=acting.place)
            placing.ahead_of(acting.anchor)(table, point)


def keep_last_place(table: Turns, turn: Turn) -> None:
    """Leave a vacancy behind the turn of a creature that is leaving, for any effects that wait for it."""
    used = turn.used or turn.id in table.fight.progress
    placing.behind(turn.id)(table, Vacancy(table.new_id(), turn.count, turn.creature, used))


def come_up(table: Turns, point: EffectPoint | Vacancy) -> None:
    placing.change_place(table, point.id, used=True)
    if isinstance(point, Vacancy):
        effects.turn_starts(table, point.left)
        effects.turn_ends(table, point.left)
    elif effect := table.effect(point.effect):
        effects.lose_a_round(table, effect)
        table.tell(TurnFeature.on_point, point)


def open_round(table: Turns) -> None:
    pinned = {place.effect for place in table.fight.order.places if isinstance(place, EffectPoint)}
    for effect in table.encounter.effects:
        if effect.rounds and effect.turn_of is None and effect.id not in pinned:
            effects.lose_a_round(table, effect)


def sweep(table: Turns) -> None:
    """Drop the points that no effect needs any more."""
    order, lasting = table.fight.order, table.encounter.effects
    needed = {*(effect.id for effect in lasting), *(effect.turn_of for effect in lasting)}
    for point in (place for place in order.places if isinstance(place, EffectPoint | Vacancy)):
        if (point.left if isinstance(point, Vacancy) else point.effect) not in needed:
            placing.lift(table, point.id)
