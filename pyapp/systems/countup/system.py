"""`countup`, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from pyapp.engine.commands.offers import Card, Offer
from pyapp.engine.schedule.agenda import segment_of, stamp
from pyapp.engine.state.statblock import StatBlock
from pyapp.engine.track.marks import Lane, Mark, Now
from pyapp.systems.clock.system import ClockSystem
from pyapp.systems.countup import acting, lanes, out_of_turn, overrides, panel, setbacks, starting, ticking, turns
from pyapp.systems.countup.state import CountupTable, Fight, Fighter, Step
from pyapp.systems.countup.stats import Stats
from pyapp.systems.countup.validation import verify_fight

ROUNDS_IN_A_MOMENT = 10


class Countup(ClockSystem[CountupTable]):
    main_fields = ("dex", "int", "level")
    unused_fields = frozenset({"action"})
    bonus_field = "order"
    stats = Stats
    fight = Fight
    verbs = (
        *(acting.next_turn, acting.cast, acting.ready, out_of_turn.trigger, out_of_turn.react, setbacks.daze),
        *(overrides.place, overrides.give),
    )
    facts = MappingProxyType(
        {"bonus": lambda _, who: who.stats.initiative_order, "die": lambda _, who: f"d{who.stats.die}"}
    )
    conditions = ("blinded", "bound", "frightened", "grappled", "invisible", "poisoned", "prone", starting.SURPRISED)

    def fields_from(self, block: StatBlock, creature: Fighter) -> Mapping[str, object]:
        """The Initiative Order is only as sure as what it is made of (U4)."""
        doubted = {doubt.field for doubt in block.doubts} & {"dexterity", "intelligence", "level"}
        return {"order": None} if doubted or block.modifiers.dexterity is None else {}

    def start(self, table: CountupTable) -> None:
        ticking.start(table)

    def join(self, table: CountupTable, newcomers: Sequence[Fighter]) -> None:
        starting.enter(table, newcomers, mid_round=True)

    def leave(self, table: CountupTable, creature: Fighter) -> None:
        turns.leave(table, creature)

    def settle(self, table: CountupTable) -> None:
        ticking.count_up(table)

    def admit(self, table: CountupTable, creature: Fighter) -> None:
        super().admit(table, creature)
        starting.admit(table, creature)

    def fell(self, table: CountupTable, creature: Fighter) -> None:
        setbacks.fell(table, creature)

    def now(self, table: CountupTable) -> Now:
        fight = table.fight
        segment, moment = segment_of(fight.earliest), (fight.round - 1) // ROUNDS_IN_A_MOMENT + 1
        at = segment if fight.acting else None
        return Now(fight.round, at, fight.acting[-1:], f"segment {segment}", fight.earliest - 1, era=f"Moment {moment}")

    def order(self, table: CountupTable) -> Iterable[str]:
        return (f"{table.creature(call.who)} {stamp(call.at)}" for call in lanes.to_come(table.fight))

    def in_turn(self, table: CountupTable, creature: Fighter) -> bool:
        return creature.id in table.fight.acting and table.fight.call_of(creature.id).step is Step.TURN

    def describe(self, table: CountupTable, creature: Fighter) -> str:
        if creature.event:
            return f"on segment {creature.init}"
        late = starting.surprise(table, creature)
        return f"d{creature.stats.die}{f' + {late} surprised' if late else ''}, Order {creature.stats.initiative_order}"

    def lanes(self, table: CountupTable) -> Sequence[Lane]:
        return lanes.lanes(table)

    def cards(self, table: CountupTable) -> Iterable[Card]:
        return panel.cards(table)

    def preparations(self, table: CountupTable) -> Iterable[Offer]:
        return panel.preparations(table)

    def offers(self, table: CountupTable, creature: Fighter) -> Iterable[Offer]:
        return panel.offers(table, creature)

    def overrides(self, table: CountupTable, creature: Fighter, mark: Mark) -> Iterable[Offer]:
        return overrides.for_mark(table, creature, mark)

    def verify(self, table: CountupTable) -> None:
        self.verify_clock(table, table.fight.agenda)
        verify_fight(table)
