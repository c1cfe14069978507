"""What a creature brings to a round (S3), and the fixed chart (S4)."""

from typing import Annotated

from attrs import frozen

from pyapp.engine.commands import Choice, Flag, Number, Numbers, ParseError, Trait, Words
from pyapp.engine.core import Table
from pyapp.engine.state.encounter import LEVEL, MODIFIER
from pyapp.engine.text import counted
from pyapp.systems.clock.state import SEGMENT

MOST_ACTIONS = 20
STANDARD_DELAY = 4

ACTIONS = Number(0, MOST_ACTIONS)
DELAY = Number(0, 999)
FACES = Numbers(SEGMENT, MOST_ACTIONS)


def by_the_usual_steps(level: int) -> int:
    return 1 + sum(level >= step for step in (6, 11, 16))


@frozen(cache_hash=True)
class Stats:
    bab: Annotated[int, MODIFIER, "Base attack bonus", Trait.MAIN] = 0
    attacks: Annotated[int | None, ACTIONS, "Attacks", "If blank, from the base attack bonus", Trait.MAIN] = None
    caster_level: Annotated[int, LEVEL, "Caster level", Trait.MAIN] = 0
    cantrips: Annotated[int | None, ACTIONS, "Cantrips", "If blank, from the caster level"] = None
    general: Annotated[int | None, ACTIONS, "General actions", "If blank, as many as attacks"] = None
    weapon_delay: Annotated[int, DELAY, "Weapon delay", "For an attack decided in mid-round"] = STANDARD_DELAY
    concentration: Annotated[int, MODIFIER, "Concentration bonus"] = 0
    fixed: Annotated[tuple[int, ...], FACES, "Fixed segments", "One attack on each, in place of rolls"] = ()
    unaware: Annotated[bool, Flag(), "Unaware", "Does nothing in round 1", Trait.ONE_FIGHT] = False

    @property
    def attacks_a_round(self) -> int:
        return by_the_usual_steps(self.bab) if self.attacks is None else self.attacks

    @property
    def cantrips_a_round(self) -> int:
        return by_the_usual_steps(self.caster_level) if self.cantrips is None else self.cantrips

    @property
    def general_a_round(self) -> int:
        return self.attacks_a_round if self.general is None else self.general


@frozen
class Row(Numbers):
    """A row of the fixed chart, with one segment for each attack."""

    def read(self, words: Words, label: str, table: Table) -> tuple[int, ...]:
        row = super().read(words, label, table)
        if len(row) != self.most:
            raise ParseError(f"{label} takes {counted(self.most, 'segment')}, not {len(row)}.")
        return row


@frozen(cache_hash=True)
class Options:
    chart: Annotated[str, Choice(("off", "on")), "Fixed chart", "Attacks go by the chart, not by d10s"] = "off"
    chart1: Annotated[tuple[int, ...], Row(SEGMENT, 1), "Chart for one attack"] = (5,)
    chart2: Annotated[tuple[int, ...], Row(SEGMENT, 2), "Chart for two attacks"] = (3, 7)
    chart3: Annotated[tuple[int, ...], Row(SEGMENT, 3), "Chart for three attacks"] = (3, 5, 8)
    chart4: Annotated[tuple[int, ...], Row(SEGMENT, 4), "Chart for four attacks"] = (2, 4, 6, 8)
    chart5: Annotated[tuple[int, ...], Row(SEGMENT, 5), "Chart for five attacks"] = (1, 3, 5, 7, 9)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        return self.chart1, self.chart2, self.chart3, self.chart4, self.chart5

    def charted(self, attacks: int) -> tuple[int, ...]:
        """Give the chart's segments for so many attacks, or none if the chart is off or does not cover them."""
        return self.rows[attacks - 1] if self.chart == "on" and 1 <= attacks <= len(self.rows) else ()
