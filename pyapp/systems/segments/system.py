"""`segments`, as the engine sees it."""

from collections.abc import Iterable, Sequence
from types import MappingProxyType
from typing import Any

from pyapp.engine.commands.offers import Card, Offer
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, segment_of, stamp
from pyapp.engine.state.encounter import Effect
from pyapp.engine.text.prose import counted, listed
from pyapp.engine.track.marks import Lane, Mark, Now
from pyapp.systems.clock.system import ClockSystem
from pyapp.systems.conditions import D20
from pyapp.systems.segments import concentration, grappling, lanes, overrides, panel, rounds, sheet
from pyapp.systems.segments.deciding import decide
from pyapp.systems.segments.declaring import declare
from pyapp.systems.segments.state import ActionKind, Fight, Fighter, SegmentsTable
from pyapp.systems.segments.stats import Options, Stats
from pyapp.systems.segments.tasks import hinder
from pyapp.systems.segments.validation import verify_fight

SECONDS_IN_A_ROUND = 6


class Segments(ClockSystem[SegmentsTable]):
    stats = Stats
    fight = Fight
    options = Options
    verbs = (
        *(rounds.next_segment, rounds.step, declare, concentration.concentrate, hinder, decide),
        *(overrides.place, overrides.give),
    )
    facts = MappingProxyType({"check": concentration.oldest_check})
    conditions = tuple(sorted({*D20, *grappling.RESTRAINTS}))
    main_fields = ("bab", "attacks", "caster_level")
    unused_fields = frozenset({"init"})
    takes_turns = False

    def start(self, table: SegmentsTable) -> None:
        rounds.open_declarations(table)

    def join(self, table: SegmentsTable, newcomers: Sequence[Fighter]) -> None:
        rounds.join(table, newcomers)

    def leave(self, table: SegmentsTable, creature: Fighter) -> None:
        rounds.leave(table, creature)

    def settle(self, table: SegmentsTable) -> None:
        concentration.close_moot_checks(table)
        rounds.settle(table)

    def wounded(self, table: SegmentsTable, creature: Fighter, damage: int) -> None:
        concentration.wounded(table, creature, damage)

    def fell(self, table: SegmentsTable, creature: Fighter) -> None:
        concentration.close_checks(table, creature)

    def effect_began(self, table: SegmentsTable, effect: Effect, **fields: Any) -> None:
        super().effect_began(table, effect)
        grappling.seize(table, effect)

    def now(self, table: SegmentsTable) -> Now:
        fight = table.fight
        seconds = (fight.earliest - 1) * SECONDS_IN_A_ROUND // SEGMENTS_IN_A_ROUND
        if not table.everyone:
            return Now(fight.round, None, (), "nobody is left", seconds)
        if fight.between:
            return Now(fight.round, None, (), "declarations", seconds, between_rounds=True)
        segment = segment_of(fight.now)
        return Now(fight.round, segment, tuple(who.id for who in rounds.acting(table)), f"segment {segment}", seconds)

    def order(self, table: SegmentsTable) -> Iterable[str]:
        fight, holds = table.fight, grappling.restrained(table)
        for action in sorted(fight.agenda.since(fight.earliest), key=lambda a: (a.at, a.deed is ActionKind.EVENT)):
            if action.deed is not ActionKind.DECISION and not (
                action.who in holds and grappling.in_doubt(action, fight.now)
            ):
                yield f"{table.creature(action.who)} {stamp(action.at)}"

    def in_turn(self, table: SegmentsTable, creature: Fighter) -> bool:
        return creature.id in table.fight.in_turn

    def describe(self, table: SegmentsTable, creature: Fighter) -> str:
        stats = creature.stats
        if creature.event:
            return f"on segment {creature.init}"
        attacks = f"attacks on {listed(stats.fixed)}" if stats.fixed else counted(stats.attacks_a_round, "attack")
        return f"{attacks}, caster level {stats.caster_level}" if stats.caster_level else attacks

    def lanes(self, table: SegmentsTable) -> Sequence[Lane]:
        return lanes.lanes(table)

    def cards(self, table: SegmentsTable) -> Iterable[Card]:
        yield from sheet.cards(table) if table.fight.between else panel.cards(table)
        yield from panel.clock_card(table)

    def offers(self, table: SegmentsTable, creature: Fighter) -> Iterable[Offer]:
        return panel.offers(table, creature)

    def overrides(self, table: SegmentsTable, creature: Fighter, mark: Mark) -> Iterable[Offer]:
        return overrides.for_mark(table, creature, mark)

    def verify(self, table: SegmentsTable) -> None:
        self.verify_clock(table, table.fight.agenda)
        verify_fight(table)
