"""`fluid`, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve

from pyapp.engine.commands.offers import Card, Offer
from pyapp.engine.commands.refusals import require
from pyapp.engine.schedule.order import Acting, Place
from pyapp.engine.state.encounter import COUNT, Effect
from pyapp.engine.state.statblock import IMPROVED_INITIATIVE, StatBlock
from pyapp.engine.track.marks import Mark, Zone
from pyapp.systems.fluid import check, count, feats, foresight, moves
from pyapp.systems.fluid.state import ROUND_LENGTH, Combatant, Feat, Fluid, FluidFight, FluidOptions, FluidStats, Stance
from pyapp.systems.turns import actions, surprise
from pyapp.systems.turns.rules import Opening, Terms, TieBreak
from pyapp.systems.turns.state import without
from pyapp.systems.turns.system import DELAY, FACTS, VERBS, TurnSystem

_NO_STANCE = Stance()


def _stance(table: Fluid, creature: Combatant) -> Stance:
    return table.fight.stances.get(creature.id, _NO_STANCE)


class FluidSystem(TurnSystem[Fluid]):
    stats = FluidStats
    fight = FluidFight
    options = FluidOptions
    verbs = (
        *(*VERBS, *DELAY, actions.note_move, surprise.notice),
        *(moves.shift, moves.compress, moves.lag, moves.grant, feats.use_feat),
    )
    facts = {**FACTS, "attack": lambda table, creature: _stance(table, creature).attack}  # noqa: RUF012
    main_fields = ("level", "dex", "int", "mod")
    unused_fields = frozenset({"ambusher"})
    order_repeats = False
    roll_rule = "F1"
    tie_rule = "F2"
    surprise_rule = "F16"
    named_counts = range(1, ROUND_LENGTH + 1)

    def admit(self, table: Fluid, creature: Combatant) -> None:
        feats.guard_prerequisites(creature)

    def fields_from(self, block: StatBlock, creature: Combatant) -> Mapping[str, object]:
        """Here Improved Initiative is a feat, and not part of the modifier."""
        fields = dict(super().fields_from(block, creature))
        if block.improved_initiative and isinstance(mod := fields["mod"], int):
            fields |= {"mod": mod - IMPROVED_INITIATIVE, "feats": Feat.IMPROVED}
        return fields

    def bonus_terms(self, creature: Combatant) -> Terms:
        return check.bonus_terms(creature)

    def tie_chain(self, table: Fluid, creature: Combatant, place_id: int) -> Sequence[TieBreak]:
        return check.tie_chain(table, creature, place_id)

    def joining(self, table: Fluid, turn: Place) -> Place:
        return check.cap_at_twenty(table, turn)

    def can_come_up(self, table: Fluid, turn: Place) -> bool:
        """F8."""
        return turn.count >= 1 or table.creature(turn.creature or 0).event

    def opening(self, table: Fluid, creature: Combatant) -> Opening:
        """F17 to F19."""
        if table.fight.order.round > 0:
            return Opening.FULL
        first = creature.id not in table.fight.opened
        if creature.stats.unaware:
            return Opening.SKIPPED if first else Opening.LIMITED
        return Opening.LIMITED if first or table.options.surprise == "example" else Opening.FULL

    def turn_began(self, table: Fluid, creature: Combatant) -> None:
        fight = table.fight
        opened = fight.opened | {creature.id} if fight.order.round == 0 else frozenset()
        table.change_fight(opened=opened, stances=without(fight.stances, creature.id))

    def turn_ended(self, table: Fluid, place_id: int, *, held: bool) -> None:
        count.after_turn(table, place_id, held=held)

    def round_ends(self, table: Fluid) -> None:
        count.end_round(table)

    def resumes_behind(self, acting: Sequence[Acting]) -> Acting:
        """F5: during a readied action, behind the creature that set it off."""
        return acting[-2:][0]

    def guard_ready(self, table: Fluid, turn: Place) -> None:
        feats.guard_action(table, turn, "standard")

    def effect_began(self, table: Fluid, effect: Effect, **fields: Any) -> None:
        super().effect_began(table, effect)
        for point in [place for place in table.fight.order.places if place.effect == effect.id]:
            count.drop_point(table, point.id)

    def point_came_up(self, table: Fluid, point: Place) -> None:
        count.drop_point(table, point.id)

    def effect_ended(self, table: Fluid, effect: Effect) -> None:
        moves.end_with_effect(table, effect)

    def settle(self, table: Fluid) -> None:
        if surplus := table.fight.surplus:
            # F15: only while it stays there.
            on_twenty = {place.id for place in table.fight.order.places if place.count == ROUND_LENGTH}
            table.change_fight(surplus={turn: extra for turn, extra in surplus.items() if turn in on_twenty})
        super().settle(table)

    def armor_class(self, table: Fluid, creature: Combatant) -> int | None:
        ac, stance = super().armor_class(table, creature), _stance(table, creature)
        if ac is None or stance is _NO_STANCE:
            return ac
        return ac + stance.ac + (0 if surprise.is_flat_footed(table, creature) else stance.dodge)

    def badges(self, table: Fluid, creature: Combatant) -> tuple[str, ...]:
        attack, innate = _stance(table, creature).attack, feats.innate_compress(creature.stats)
        return (f"attacks +{attack}",) * bool(attack) + (f"innate compress {innate}",) * bool(innate)

    def in_flux(self, table: Fluid) -> Iterable[int]:
        return (*table.fight.stances, *(drift.turn for drift in table.fight.drifts.values()))

    def foresee(self, table: Fluid, turn: Place) -> tuple[Mark, ...]:
        return foresight.foresee(table, turn)

    def zones(self, first: int, last: int) -> Iterable[Zone]:
        if first < -ROUND_LENGTH:
            yield Zone(first, -ROUND_LENGTH - 1, "above 20: goes again")
        if last >= 0:
            yield Zone(0, last, "below 1")

    def turn_card(self, table: Fluid, creature: Combatant, card: Card) -> Card:
        shifts = [] if creature.event else [next(moves.offers(table, creature))]
        return evolve(card, offers=(*card.offers, *feats.offers(table, creature), *shifts))

    def offers(self, table: Fluid, creature: Combatant) -> Iterable[Offer]:
        if not creature.event:
            yield from moves.offers(table, creature)
        yield from super().offers(table, creature)

    def verify(self, table: Fluid) -> None:
        super().verify(table)
        granted = [place for place in table.fight.order.places if place.creature not in (None, place.id)]
        targets = {effect.id: effect.targets for effect in table.encounter.effects}
        require(all(targets.get(turn.id) == (turn.creature,) for turn in granted), "an extra turn was never granted")
        points = {place.id for place in table.fight.order.places if place.creature is None}
        require(not points & targets.keys(), "a place has an effect's id")
        fight = table.fight
        changes = [*(drift.by for drift in fight.drifts.values()), *(tempo.change for tempo in fight.tempo.values())]
        require(max(map(abs, changes), default=0) <= COUNT.most, "a count moves impossibly far")
