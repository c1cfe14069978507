"""The two abilities that initiative can come from."""

from attrs import frozen

from pyapp.engine.state.encounter import modifier
from pyapp.systems.turns.state import Stats


@frozen
class Ability:
    name: str
    score: int

    @property
    def modifier(self) -> int:
        return modifier(self.score)


def better_first(stats: Stats) -> tuple[Ability, Ability]:
    """Dexterity and Intelligence, the better first."""
    dex, intelligence = Ability("Dex", stats.dex), Ability("Int", stats.int_)
    return (intelligence, dex) if intelligence.score > dex.score else (dex, intelligence)
