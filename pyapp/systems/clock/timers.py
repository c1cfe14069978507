"""Effects that last some rounds or some segments (G5, U14)."""

from operator import attrgetter

from attrs import evolve

from pyapp.engine.commands.kinds import Number
from pyapp.engine.commands.verbs import Param
from pyapp.engine.rules import effects
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND
from pyapp.engine.state.encounter import Effect
from pyapp.systems.clock.state import ClockTable, Timer

SEGMENTS_FIELD = Param("segments", Number(1, 9999), "Segments")

_point = attrgetter("at", "between")


def wind(table: ClockTable, effect: Effect) -> None:
    clock = table.fight
    if effect.segments is not None:
        timer = Timer(effect.id, clock.earliest + effect.segments)
    elif effect.rounds is not None:
        timer = Timer(effect.id, clock.now + SEGMENTS_IN_A_ROUND, clock.between)
    else:
        return
    table.change_fight(timers=(*clock.timers, timer))


def drop(table: ClockTable, effect: Effect) -> None:
    table.change_fight(timers=tuple(timer for timer in table.fight.timers if timer.effect != effect.id))


def run(table: ClockTable) -> None:
    """Catch up with the clock: every point that it has reached takes its toll, earliest first."""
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
        table.change(
            effects=tuple(evolve(e, segments=left[e.id]) if e.segments else e for e in table.encounter.effects)
        )
