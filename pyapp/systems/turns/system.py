"""The machinery of the d20 systems, put together as a `System`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pyapp.engine.commands.command import command
from pyapp.engine.commands.offers import Card, Offer
from pyapp.engine.core.ruleset import Fact
from pyapp.engine.state.encounter import AnyCreature, Effect, Stage
from pyapp.engine.state.statblock import IMPROVED_INITIATIVE, StatBlock
from pyapp.engine.text.prose import summed
from pyapp.engine.track.marks import Axis, Lane, Mark, Now
from pyapp.systems import conditions
from pyapp.systems.turns import (
    actions,
    cards,
    delay,
    flow,
    joining,
    lanes,
    overrides,
    points,
    ready,
    surprise,
    validation,
)
from pyapp.systems.turns.rules import T, TurnRules, rules
from pyapp.systems.turns.state import Fight, Fighter, Stats, Turns
from pyapp.systems.turns.ties import owner

VERBS = (
    flow.next_turn,
    ready.ready,
    ready.trigger,
    surprise.react,
    overrides.move,
    overrides.set_count,
    overrides.give,
)
DELAY = (delay.delay, delay.resume)


def _limited(table: Turns, creature: Fighter) -> bool:
    return any(actions.is_limited(table, turn) for turn in table.fight.order.turns_of(creature.id))


def _label(table: Turns, creature: Fighter) -> str | None:
    return lanes.labels(table.fight.order).get(creature.id)


FACTS: Mapping[str, Fact] = {
    "bonus": lambda table, creature: rules(table).bonus(creature),
    "flat-footed": surprise.is_flat_footed,
    "limited": _limited,
    "label": _label,
}


class TurnSystem(TurnRules[T]):
    stats: type = Stats
    fight: type = Fight
    facts = FACTS
    main_fields: tuple[str, ...] = ("dex", "int", "mod")
    unused_fields = frozenset({"turn", "other_turn"})
    conditions: tuple[str, ...] = conditions.D20
    bonus_field = "mod"

    def fields_from(self, block: StatBlock, creature: AnyCreature) -> Mapping[str, object]:
        rolled = {} if block.rolled is None else {"init": block.rolled}
        return {"mod": self._imported_modifier(block, creature), **rolled}

    def _imported_modifier(self, block: StatBlock, creature: AnyCreature) -> int | None:
        """The printed bonus holds where it is meant for this game. Otherwise the game's own formula adds to it."""
        if block.initiative is None:
            doubted = any(doubt.field == "initiative" for doubt in block.doubts)
            unsettled = doubted or block.modifiers.dexterity is None or "dex" in self.unused_fields
            return None if unsettled else IMPROVED_INITIATIVE * block.improved_initiative
        if self.takes_as_printed(block):
            return block.initiative - self.bonus(creature)
        return (block.other_initiative or 0) + IMPROVED_INITIATIVE * block.improved_initiative

    def takes_as_printed(self, block: StatBlock) -> bool:
        """A GM's own list names no game, and gives the bonus for the one being played."""
        return block.game is None

    def start(self, table: T) -> None:
        joining.start(table)

    def join(self, table: T, newcomers: Sequence[Fighter]) -> None:
        joining.join(table, newcomers)

    def leave(self, table: T, creature: Fighter) -> None:
        for turn in table.fight.order.turns_of(creature.id):
            points.keep_last_place(table, turn)
            flow.withdraw(table, turn.id)

    def settle(self, table: T) -> None:
        flow.run_on(table)
        points.sweep(table)

    def wounded(self, table: T, creature: Fighter, damage: int) -> None:
        ready.remind_of_lost_spell(table, creature)

    def fell(self, table: T, creature: Fighter) -> None:
        delay.end_delay(table, creature)
        flow.lose_readied_action(table, creature, "it is down", "G4")

    def effect_began(self, table: T, effect: Effect, **fields: Any) -> None:
        points.pin(table, effect)

    def round(self, table: T) -> int:
        return table.fight.order.round

    def now(self, table: T) -> Now:
        order = table.fight.order
        rounds_over = order.round if table.fight.had_surprise else order.round - 1
        seconds = rounds_over * self.round_seconds
        if not order.acting:
            return Now(order.round, None, (), "nobody can act", seconds)
        acting = order.acting[-1]
        turn = order[acting.anchor if acting.readied and self.ready_is_a_reaction else acting.place]
        return Now(order.round, turn.count, (owner(table, order[acting.place]).id,), f"count {turn.count}", seconds)

    def elapsed(self, table: T) -> int:
        """All turns of a round share its seconds (C22), so the round in which a fight ends counts in full."""
        return super().elapsed(table) + self.round_seconds * (table.encounter.stage is Stage.FINISHED)

    def order(self, table: T) -> Iterable[str]:
        return (f"{owner(table, turn)} {turn.count}" for turn in table.fight.order.places if turn.creature)

    def in_turn(self, table: T, creature: Fighter) -> bool:
        order = table.fight.order
        return any(not acting.readied and order[acting.place].creature == creature.id for acting in order.acting)

    def armor_class(self, table: T, creature: AnyCreature) -> int | None:
        return surprise.flat_footed_ac(creature) if surprise.is_flat_footed(table, creature) else creature.ac

    def describe(self, table: T, creature: Fighter) -> str:
        if creature.event:
            return f"on count {creature.init}"
        unaware = ", unaware" if creature.stats.unaware and "unaware" not in self.unused_fields else ""
        return summed("d20", self.bonus_terms(creature)) + unaware

    def lanes(self, table: T) -> Sequence[Lane]:
        return lanes.lanes(table)

    def axis(self, table: T, shown: Sequence[Lane]) -> Axis:
        return lanes.axis(table, shown)

    def cards(self, table: T) -> Iterable[Card]:
        return cards.cards(table)

    def preparations(self, table: T) -> Iterable[Offer]:
        if surprise.notice in self.verbs and not all(creature.event for creature in table.everyone):
            yield Offer("Awareness check…", command("notice"), ("targets", "dc", "results"))

    def offers(self, table: T, creature: AnyCreature) -> Iterable[Offer]:
        return cards.offers(table, creature)

    def overrides(self, table: T, creature: Fighter, mark: Mark) -> Iterable[Offer]:
        return cards.overrides(table, creature, mark)

    def verify(self, table: T) -> None:
        validation.verify(table)
