"""`pf2`: Pathfinder 2."""

from collections.abc import Sequence
from typing import Annotated, Any

from attrs import frozen

from pyapp.engine.commands.kinds import Name
from pyapp.engine.commands.verbs import Param
from pyapp.engine.state.encounter import MODIFIER, Effect, Side
from pyapp.systems import conditions
from pyapp.systems.presets.mainstream import Modern
from pyapp.systems.turns import actions, flow, placing
from pyapp.systems.turns.rules import Terms, TieBreak
from pyapp.systems.turns.state import Fighter, Stats, Turns
from pyapp.systems.turns.system import DELAY, VERBS
from pyapp.systems.turns.ties import owner


@frozen
class PathfinderStats(Stats):
    mod: Annotated[int, MODIFIER, "Initiative bonus", "Usually Perception"] = 0


class Pathfinder2(Modern[Turns]):
    stats = PathfinderStats
    verbs = (*VERBS, *DELAY, actions.note_move)
    conditions = conditions.PATHFINDER_2
    effect_fields = (Param("by", Name(events=True), "Made by", "If not by whoever is acting"),)
    unused_fields = Modern.unused_fields | {"dex", "unaware", "awareness", "count"}
    named_counts = None

    def bonus_terms(self, creature: Fighter) -> Terms:
        return [(creature.stats.mod, "bonus")]

    def tie_chain(self, table: Turns, creature: Fighter, place_id: int) -> Sequence[TieBreak]:
        side = TieBreak("foes go before the party", creature.side is not Side.PARTY, "")
        return [side, *super().tie_chain(table, creature, place_id)]

    def effect_began(self, table: Turns, effect: Effect, **fields: Any) -> None:
        """Rounds drop by one as the maker's turn starts."""
        order = table.fight.order
        maker = fields.get("by") or (owner(table, order[order.acting[-1].place]) if order.acting else None)
        if effect.rounds and maker:
            table.change_effect(effect, turn_of=maker.id)

    def fell(self, table: Turns, creature: Fighter) -> None:
        """A party member who drops moves directly ahead of the current turn."""
        super().fell(table, creature)
        order = table.fight.order
        if creature.side is not Side.PARTY or not order.acting or not table.is_present(creature):
            return
        if self.in_turn(table, creature):
            return
        current = order.acting[0]
        ahead = f"{owner(table, order[current.place])}, on {order[current.anchor].count}"
        reason = table.say(f"{creature} drops, and moves ahead of {ahead}.")
        placing.move(table, creature.id, placing.ahead_of(current.anchor), reason, used=True)
        if creature.id in table.fight.progress and not order.under_way(creature.id):
            flow.lose_delayed_turn(table, table.fight.order[creature.id], "it is down", "G4")
