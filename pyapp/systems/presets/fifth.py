"""`5e2014` and `5e2024`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pyapp.engine.commands.command import command
from pyapp.engine.commands.kinds import Name
from pyapp.engine.commands.offers import Card, Offer
from pyapp.engine.commands.refusals import Refusal, require
from pyapp.engine.commands.verbs import Param
from pyapp.engine.state.encounter import Effect
from pyapp.systems import conditions
from pyapp.systems.presets import concentration, dying
from pyapp.systems.presets.fifth_state import Adventurer, Fifth, FifthFight, FifthStats
from pyapp.systems.presets.mainstream import Modern
from pyapp.systems.turns import actions, surprise
from pyapp.systems.turns.rules import Opening
from pyapp.systems.turns.state import Fighter, without
from pyapp.systems.turns.system import FACTS, VERBS


class FifthEdition(Modern[Fifth]):
    stats = FifthStats
    fight = FifthFight
    verbs = (
        *(*VERBS, actions.note_move, surprise.notice),
        *(concentration.concentrate, concentration.release, dying.death_save),
    )
    facts = {**FACTS, "check": concentration.open_check, "death-saves": dying.standing}  # noqa: RUF012
    conditions = conditions.FIFTH_EDITION
    effect_fields = (Param("concentration", Name(), "Concentration of"),)

    def has_disadvantage(self, creature: Adventurer) -> bool:
        return creature.stats.disadvantage

    def concentration_dc(self, damage: int) -> int:
        return max(10, damage // 2)

    def keep(self, creature: Adventurer) -> Callable[[tuple[int, ...]], int] | None:
        """P2: the two cancel."""
        if creature.stats.advantage == self.has_disadvantage(creature):
            return None
        return max if creature.stats.advantage else min

    def wounded(self, table: Fifth, creature: Any, damage: int) -> None:
        super().wounded(table, creature, damage)
        dying.hurt_while_down(table, creature)
        if not table.creature(creature.id).down:
            concentration.disturb(table, creature, self.concentration_dc(damage))

    def fell(self, table: Fifth, creature: Any) -> None:
        super().fell(table, creature)
        concentration.lose(table, creature)

    def rose(self, table: Fifth, creature: Fighter) -> None:
        table.change_fight(death_saves=without(table.fight.death_saves, creature.id))

    def removed(self, table: Fifth, creature: Any) -> None:
        concentration.lose(table, creature)

    def effect_began(self, table: Fifth, effect: Effect, **fields: Any) -> None:
        super().effect_began(table, effect)
        if caster := fields.get("concentration"):
            concentration.tie(table, effect, caster)

    def effect_ended(self, table: Fifth, effect: Effect) -> None:
        concentration.untie(table, effect)

    def in_flux(self, table: Fifth) -> Iterable[int]:
        fight = table.fight
        return (*fight.surprised, *fight.concentration.values(), *fight.reacted, *fight.death_saves)

    def badges(self, table: Fifth, creature: Adventurer) -> tuple[str, ...]:
        fight = table.fight
        return (
            ("surprised",) * (creature.id in fight.surprised)
            + ("concentrating",) * (creature.id in fight.concentration.values())
            + ("reaction used",) * (creature.id in fight.reacted)
            + ((dying.standing(table, creature),) if dying.tally(table, creature) else ())
        )

    def turn_card(self, table: Fifth, creature: Adventurer, card: Card) -> Card:
        return dying.with_death_save(table, creature, card)

    def cards(self, table: Fifth) -> Iterable[Card]:
        yield from concentration.cards(table)
        yield from super().cards(table)

    def offers(self, table: Fifth, creature: Any) -> Iterable[Offer]:
        yield from super().offers(table, creature)
        yield from dying.offers(table, creature)
        if concentration.kept_up(table, creature):
            yield Offer("Stop concentrating", command("release", who=creature))

    def verify(self, table: Fifth) -> None:
        super().verify(table)
        casters = {*table.fight.concentration.values(), *(save.creature for save in table.fight.saves)}
        require(all(map(table.find, casters)), "an unknown creature is concentrating")


class Fifth2024(FifthEdition):
    def has_disadvantage(self, creature: Adventurer) -> bool:
        return creature.stats.disadvantage or creature.stats.unaware

    def concentration_dc(self, damage: int) -> int:
        return min(super().concentration_dc(damage), 30)


class Fifth2014(FifthEdition):
    def start(self, table: Fifth) -> None:
        super().start(table)
        self._surprise(table, table.present)

    def join(self, table: Fifth, newcomers: Sequence[Fighter]) -> None:
        super().join(table, newcomers)
        self._surprise(table, newcomers)

    def _surprise(self, table: Fifth, creatures: Sequence[Fighter]) -> None:
        table.change_fight(surprised=table.fight.surprised | {each.id for each in creatures if each.stats.unaware})

    def opening(self, table: Fifth, creature: Adventurer) -> Opening:
        return Opening.SKIPPED if self._is_surprised(table, creature) else Opening.FULL

    def turn_began(self, table: Fifth, creature: Adventurer) -> None:
        table.change_fight(surprised=table.fight.surprised - {creature.id})

    def guard_reaction(self, table: Fifth, creature: Adventurer) -> None:
        if self._is_surprised(table, creature):
            raise Refusal(f"{creature} is surprised, and has no reaction until its first turn has passed.")

    def _is_surprised(self, table: Fifth, creature: Adventurer) -> bool:
        return creature.stats.unaware and creature.id in table.fight.surprised
