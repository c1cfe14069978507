"""Effects that last some rounds or some segments (G5, U14)."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from attrs import evolve

from pyapp.engine.commands import Number, Param, Refusal, require
from pyapp.engine.core import Feature
from pyapp.engine.rules import effects
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND
from pyapp.engine.state import Creature, Effect
from pyapp.systems.clock.state import ClockTable, Timer

_point = attrgetter("at", "between")


def run(table: ClockTable) -> None:
    """Take a round off each effect whose point the clock has reached, earliest first."""
    now = (table.fight.now, table.fight.between)
    while due := sorted((timer for timer in table.fight.timers if _point(timer) <= now), key=_point):
        reached = {timer.effect for timer in due if _point(timer) == _point(due[0])}
        table.change_fight(timers=tuple(_a_round_on(t) if t.effect in reached else t for t in table.fight.timers))
        for effect in table.encounter.effects:
            if effect.id in reached:
                effects.lose_a_round(table, effect)
    _count_down(table)


def _a_round_on(timer: Timer) -> Timer:
    return evolve(timer, at=timer.at + SEGMENTS_IN_A_ROUND)


def _count_down(table: ClockTable) -> None:
    if any(effect.segments for effect in table.encounter.effects):
        left = {timer.effect: max(timer.at - table.fight.earliest, 1) for timer in table.fight.timers}
        updated = (evolve(each, segments=left[each.id]) if each.segments else each for each in table.encounter.effects)
        table.change(effects=tuple(updated))


class Timers(Feature):
    """On a clock, effects run out by the segment, and an event lands on one."""

    effect_fields = (Param("segments", Number(1, 9999), "Segments", "Then it ends"),)

    def on_effect_began(self, table: ClockTable, effect: Effect, given: Mapping[str, Any]) -> None:
        clock = table.fight
        if effect.segments:
            table.change_fight(timers=(*clock.timers, Timer(effect.id, clock.earliest + effect.segments)))
        elif effect.rounds:
            table.change_fight(timers=(*clock.timers, Timer(effect.id, clock.now + SEGMENTS_IN_A_ROUND, clock.between)))

    def on_effect_ended(self, table: ClockTable, effect: Effect) -> None:
        table.change_fight(timers=tuple(timer for timer in table.fight.timers if timer.effect != effect.id))

    def admit(self, table: ClockTable, creature: Creature) -> None:
        if creature.event and not 1 <= (creature.init or 0) <= SEGMENTS_IN_A_ROUND:
            raise Refusal(f"An event lands on a segment from 1 to 10, not on {creature.init}.", "P3")

    def validate(self, table: ClockTable) -> None:
        timers = table.fight.timers
        timed = [effect.id for effect in table.encounter.effects if effect.rounds or effect.segments]
        require(sorted(timer.effect for timer in timers) == sorted(timed), "Effects and their timers differ.")
        require(all(timer.at >= table.fight.now for timer in timers), "An effect is overdue.")
