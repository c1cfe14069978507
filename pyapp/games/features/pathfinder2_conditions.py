"""What conditions do in Pathfinder 2 (K4)."""

from collections.abc import Mapping

from attrs import evolve, field, frozen

from pyapp.engine.commands import Card, Refusal
from pyapp.engine.core import Feature, Phase, Stat, Table, queries
from pyapp.engine.rules import effects
from pyapp.engine.state import Creature, without
from pyapp.engine.state.encounter import Edge
from pyapp.engine.text import Term, counted, listed
from pyapp.games.conditions import CANNOT_ACT, conditions_of

ACTIONS_IN_A_TURN = 3
NO_REACTION = (*CANNOT_ACT, "confused")

_EVERYTHING = Stat.AC | Stat.ATTACK | Stat.SAVE | Stat.DC
_STATUS: Mapping[str, tuple[Stat, int | None]] = {
    "frightened": (_EVERYTHING, None),
    "sickened": (_EVERYTHING, None),
    "clumsy": (Stat.AC | Stat.DEX_SAVE | Stat.RANGED_ATTACK, None),
    "enfeebled": (Stat.MELEE_ATTACK | Stat.MELEE_DAMAGE, None),
    "drained": (Stat.CON_SAVE, None),
    "stupefied": (Stat.WIS_SAVE, None),
    "fatigued": (Stat.AC | Stat.SAVE, 1),
    "unconscious": (Stat.AC | Stat.DEX_SAVE, 4),
}
"""Each condition lowers these by a number or, where there is none, by its value."""
_OFF_GUARD = ("off-guard", "flat-footed", "grabbed", "restrained", "paralyzed", "confused", "unconscious")
_CIRCUMSTANCE: Mapping[str, tuple[Stat, int | None]] = {
    **dict.fromkeys(_OFF_GUARD, (Stat.AC, 2)),
    "prone": (Stat.AC | Stat.ATTACK, 2),
}


@frozen
class Stunned:
    actions_lost: Mapping[int, tuple[int, int]] = field(factory=dict)
    """Each pair is the round of a creature's latest turn, and how many actions being stunned took from it."""


class Pathfinder2Conditions(Feature):
    """Conditions give status and circumstance penalties, and some take actions or wear off (K4)."""

    state = Stunned
    phases = (Phase.WEARING_OFF,)
    valued = (*(label for label, (_, fixed) in _STATUS.items() if fixed is None), "stunned", "slowed")

    def terms(self, table: Table, creature: Creature, stat: Stat) -> list[Term]:
        """Only the worst status penalty counts, and only the worst circumstance penalty."""
        found, worst = conditions_of(table, creature), []
        for penalties in (_STATUS, _CIRCUMSTANCE) if found else ():
            bearing = (label for label in found if label in penalties and stat in penalties[label][0])
            worst += sorted(Term(-(penalties[label][1] or found[label]), label) for label in bearing)[:1]
        return worst

    def hindrance(self, table: Table, creature: Creature) -> str:
        return queries.first_condition(table, creature, CANNOT_ACT)

    def guard_reaction(self, table: Table, creature: Creature) -> None:
        if label := next((label for label in NO_REACTION if label in conditions_of(table, creature)), None):
            raise Refusal(f"{creature} is {label}, and has no reaction.", "K4")

    def on_upkeep(self, table: Table, creature: Creature, edge: Edge, phase: Phase) -> None:
        """Frightened drops by 1 as a turn ends, and stunned by up to 3 as one starts."""
        if edge is Edge.END:
            for effect in effects.copies(table, creature, "frightened"):
                # With no value it is frightened 1, unless it has a duration to go by.
                if effect.value is not None or not effect.is_timed:
                    effects.revalue(table, effect, creature, (effect.value or 1) - 1, "K4")
            return
        lost = without(table.state(Stunned).actions_lost, creature.id)
        if stuns := [each for each in effects.copies(table, creature, "stunned") if each.value]:
            actions = min(queries.conditions(table, creature)["stunned"], ACTIONS_IN_A_TURN)
            lost = {**lost, creature.id: (table.scheduler.round(table), actions)}
            for effect in stuns:
                effects.revalue(table, effect, creature, (effect.value or 0) - ACTIONS_IN_A_TURN, "K4")
        if lost != table.state(Stunned).actions_lost:
            table.change_state(Stunned, actions_lost=lost)

    def on_further_turn(self, table: Table, creature: Creature) -> None:
        table.change_state(Stunned, actions_lost=without(table.state(Stunned).actions_lost, creature.id))

    def turn_card(self, table: Table, creature: Creature, card: Card) -> Card:
        round_, lost = table.state(Stunned).actions_lost.get(creature.id, (0, 0))
        found, stunned = queries.conditions(table, creature), lost if round_ == table.scheduler.round(table) else 0
        bearing = {*found, "stunned"} if stunned else found
        causes = [label for label in ("stunned", "slowed", "quickened") if label in bearing]
        if not causes or creature.down:
            return card
        # Actions lost to being stunned count toward those lost to being slowed.
        left = ACTIONS_IN_A_TURN + ("quickened" in found) - max(stunned, found.get("slowed", 0))
        left = 0 if "stunned" in found else max(left, 0)
        line = f"{counted(left, 'action')} in this turn, being {listed(causes)}. (K4)"
        return evolve(card, lines=(*card.lines, line))
