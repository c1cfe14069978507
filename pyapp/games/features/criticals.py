"""Critical hits in 5e, and in 3.5 and Pathfinder 1 (A3)."""

from collections.abc import Callable

from pyapp.engine.combat.hits import Hits, meets_or_natural
from pyapp.engine.commands import Amount
from pyapp.engine.state.actions import Action
from pyapp.engine.state.results import Degree
from pyapp.engine.state.statistics import Touch


class DoubledDice(Hits):
    """A 20 is critical, and every part then rolls twice as many dice."""

    @staticmethod
    def grade_attack(total: int, face: int | None, dc: int) -> Degree:
        return Degree.CRITICAL_SUCCESS if face == 20 else meets_or_natural(total, face, dc)

    def damage(self, action: Action, amount: Amount, roll: Callable[[Amount], int], first: bool, critical: bool) -> int:
        return roll(amount.with_dice_doubled() if critical else amount)


class ConfirmedThreats(Hits):
    """A threat is critical if a second roll hits too, and the first part is then rolled several times."""

    fields = (Touch,)
    grade_save = staticmethod(meets_or_natural)
    save_names = ("fort", "ref", "will")

    def is_threat(self, action: Action, face: int | None) -> bool:
        return face is not None and face >= action.threat

    def damage(self, action: Action, amount: Amount, roll: Callable[[Amount], int], first: bool, critical: bool) -> int:
        return max(sum(roll(amount) for _ in range(action.times if critical else 1)), 1) if first else roll(amount)

    def weakened(self, points: int) -> int:
        return points * 3 // 2
