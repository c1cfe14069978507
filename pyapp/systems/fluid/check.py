"""The initiative check and its ties (F1, F2, F14, F15)."""

from attrs import evolve

from pyapp.engine.schedule.order import Place
from pyapp.engine.state.statblock import IMPROVED_INITIATIVE
from pyapp.engine.text.messages import because
from pyapp.systems.fluid.state import FEAT_NAMES, ROUND_LENGTH, Combatant, Feat, Fluid
from pyapp.systems.turns.abilities import better_first
from pyapp.systems.turns.rules import Terms, TieBreak
from pyapp.systems.turns.ties import owner


def bonus_terms(creature: Combatant) -> Terms:
    stats = creature.stats
    used, _ = better_first(stats)
    improved = IMPROVED_INITIATIVE if Feat.IMPROVED in stats.feats else 0
    return [
        (stats.level // 2, "half level"),
        (used.modifier, used.name),
        (stats.mod, "modifier"),
        (improved, FEAT_NAMES[Feat.IMPROVED]),
    ]


def tie_chain(table: Fluid, creature: Combatant, place_id: int) -> list[TieBreak]:
    bonus = sum(value for value, _ in bonus_terms(creature)) + table.fight.surplus.get(place_id, 0)
    chain = [TieBreak("higher bonus", bonus, f"{bonus:+}")]
    for which, ability in zip(("", " of the other ability"), better_first(creature.stats), strict=True):
        chain.append(TieBreak(f"higher modifier{which}", ability.modifier, f"{ability.name} {ability.modifier:+}"))
        chain.append(TieBreak(f"higher score{which}", ability.score, f"{ability.name} {ability.score}"))
    return chain


def cap_at_twenty(table: Fluid, turn: Place) -> Place:
    """A joiner's count is at most 20, and what it rolled above that helps it in ties there."""
    surplus = turn.count - ROUND_LENGTH
    if surplus <= 0:
        return turn
    table.change_fight(surplus={**table.fight.surplus, turn.id: surplus})
    reason = table.say(f"{owner(table, turn)} joins on 20, not {turn.count}, with +{surplus} for ties there.", "F14")
    return evolve(turn, count=ROUND_LENGTH, why=because(turn.why, reason))
