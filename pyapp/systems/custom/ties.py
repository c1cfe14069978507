"""Settling ties by the recipe's steps (R3)."""

from collections.abc import Sequence
from itertools import takewhile

from pyapp.engine.state import Creature, Side
from pyapp.engine.text import Phrase
from pyapp.systems.custom import counts
from pyapp.systems.custom.fields import Scoring, mod_of, written
from pyapp.systems.custom.recipe import By, Next, Tie, recipe_of
from pyapp.systems.custom.scores import SIDES, seen_of
from pyapp.systems.features.roll_offs import Faces, PastRollOffs, RollOffs
from pyapp.systems.turns import TieBreak, TurnFeature, Turns

HIGHER = Phrase("higher-value", "higher {modifier:tie-break|modifier}, {winner} over {loser}")
SIDE_FIRST = Phrase("side-first", "the {foes:party goes|foes go} first")


def _step(step: Tie, tied: Sequence[Creature]) -> TieBreak:
    if step is Tie.TIEBREAK:
        best = max(who.stats[Scoring].tiebreak for who in tied)
        return TieBreak(best, lambda winner, loser: HIGHER(False, winner, loser), (best,))
    if step is Tie.BONUS:
        best = max(map(mod_of, tied))
        return TieBreak(best, lambda winner, loser: HIGHER(True, winner, loser), (written(best),))
    side = Side.PARTY if step is Tie.PARTY else Side.FOE
    return TieBreak(tied[0].side is side, lambda: SIDE_FIRST(side is Side.FOE))


class RecipeTies(TurnFeature):
    """Those who roll as a side tie as one, by the best of their values. A roll-off leaves no tie for a later step."""

    state = PastRollOffs

    def tie_breaks(self, table: Turns, creature: Creature, turn_id: int) -> list[TieBreak]:
        recipe = recipe_of(table)
        as_a_side = recipe.by is By.SIDE or (recipe.order is Next.AROUND and creature.side is Side.FOE)
        tied = [creature]
        if as_a_side and not creature.event:
            tied += [who for who in table.present if who.side is creature.side and not who.event]
        counted = seen_of(tied) if recipe.order is Next.AROUND else tied
        return [_step(step, counted) for step in takewhile(lambda step: step is not Tie.ROLLOFF, recipe.ties)]

    def roll_off(self, table: Turns, tied: Sequence[Creature], count: int) -> Faces:
        recipe = recipe_of(table)
        if Tie.ROLLOFF not in recipe.ties:
            return {}
        if recipe.by is By.SIDE:
            tied = sorted(tied, key=lambda who: list(SIDES).index(who.side))
        score = counts.shown(recipe, count) or written(counts.signed(recipe, count))
        return RollOffs().roll_off(table, tied, score)

    def on_round_end(self, table: Turns) -> None:
        if recipe_of(table).changes:
            table.change_state(PastRollOffs, roll_offs=())

    def validate(self, table: Turns) -> None:
        RollOffs().validate(table)
