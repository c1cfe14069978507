"""The initiative check and its ties (F1, F2, F14, F15)."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from pyapp.engine.schedule.order import Turn
from pyapp.engine.state import Creature
from pyapp.engine.state.statistics import initiative_level
from pyapp.engine.text import Phrase, Term, because
from pyapp.systems.features.initiative import HIGHER_BONUS, InitiativeCheck, Modifier, better_first, bonus
from pyapp.systems.fluid.state import ROUND_LENGTH, Counts, Feat
from pyapp.systems.turns import TieBreak, TurnFeature, Turns, owner

JOINS = Phrase("joins-on-20", "{who} joins on 20, not {count}, with {surplus:+} for ties there.", "F14")
MODIFIER = Phrase("higher-modifier", "higher modifier{other:| of the other ability}, {a} {high:+} over {b} {low:+}")
SCORE = Phrase("higher-score", "higher score{other:| of the other ability}, {a} {high} over {b} {low}")


def _bonus(creature: Creature) -> list[Term]:
    used, _ = better_first(creature)
    level, mod = initiative_level(creature), creature.stats[Modifier].mod
    return [Term(level // 2, "half level"), Term(used.modifier, used.name), Term(mod, "modifier")]


CHECK = InitiativeCheck((Modifier,), _bonus, "F1", ("dex", "int", "level"), improved_as=("feats", Feat.IMPROVED))


class BonusThenAbilities(TurnFeature):
    """A tie goes by the bonus, with a joiner's surplus, and then by each ability (F2)."""

    state = Counts

    def tie_breaks(self, table: Turns, creature: Creature, turn_id: int) -> Iterator[TieBreak]:
        total = bonus(table, creature) + table.state(Counts).surplus.get(turn_id, 0)
        yield TieBreak(total, HIGHER_BONUS, (total,))
        for other, ability in enumerate(better_first(creature)):
            yield TieBreak(ability.modifier, partial(MODIFIER, other), (ability.name, ability.modifier))
            yield TieBreak(ability.score, partial(SCORE, other), ability)

    def joining(self, table: Turns, turn: Turn) -> Turn:
        """Cap a joiner's count at 20, and keep what it rolled above that for ties there (F14, F15)."""
        surplus = turn.count - ROUND_LENGTH
        if surplus <= 0:
            return turn
        table.change_state(Counts, surplus={**table.state(Counts).surplus, turn.id: surplus})
        reason = table.say(JOINS(owner(table, turn), turn.count, surplus))
        return evolve(turn, count=ROUND_LENGTH, why=because(turn.why, reason))

    def tidy(self, table: Turns) -> None:
        """Drop the surplus of any turn that is no longer on 20 (F15)."""
        if surplus := table.state(Counts).surplus:
            on_twenty = {place.id for place in table.fight.order.places if place.count == ROUND_LENGTH}
            table.change_state(Counts, surplus={turn: extra for turn, extra in surplus.items() if turn in on_twenty})
