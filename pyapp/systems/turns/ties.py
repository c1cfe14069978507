"""Who goes first on one count (C3, F2, G11)."""

from collections.abc import Sequence
from itertools import groupby

from pyapp.engine.schedule.order import Place
from pyapp.engine.text.prose import listed
from pyapp.systems.turns.rules import TieBreak, rules
from pyapp.systems.turns.state import Fighter, RollOff, Turns


def owner(table: Turns, turn: Place) -> Fighter:
    return table.creature(turn.creature or 0)


def _chain(table: Turns, turn: Place) -> list[TieBreak]:
    creature = owner(table, turn)
    standing = TieBreak("an event loses ties", 0 if creature.event else 1, "")
    return [standing, *rules(table).tie_chain(table, creature, turn.id)]


def ranked(table: Turns, turns: Sequence[Place]) -> list[Place]:
    """Fresh turns, first to last. Those that the chain leaves level roll off, from the highest count down."""
    standing = {turn.id: (-turn.count, *(-step.value for step in _chain(table, turn))) for turn in turns}
    result = []
    for _, level in groupby(sorted(turns, key=lambda turn: standing[turn.id]), key=lambda turn: standing[turn.id]):
        tied = {turn: owner(table, turn) for turn in level}
        faces = _roll_off(table, list(tied.values()), next(iter(tied)).count)
        result += sorted(tied, key=lambda turn: [-face for face in faces.get(tied[turn].roller, ())])
    return result


def compare(table: Turns, turn: Place, other: Place) -> tuple[bool, str]:
    """Whether a turn goes ahead of another on its count, and what decides it."""
    for mine, theirs in zip(_chain(table, turn), _chain(table, other), strict=True):
        if mine.value != theirs.value:
            winner, loser = (mine, theirs) if mine.value > theirs.value else (theirs, mine)
            return winner is mine, f"{winner.name}, {winner.shown} over {loser.shown}" if winner.shown else winner.name
    creature, rival = owner(table, turn), owner(table, other)
    if creature is rival:
        return False, "it was there first"
    if faces := _roll_off(table, sorted((creature, rival), key=lambda each: each.id), turn.count):
        low, high = sorted((faces[creature.roller], faces[rival.roller]))
        shown = " over ".join(" then ".join(map(str, rolled)) for rolled in (high, low))
        return high is faces[creature.roller], f"the roll-off, {shown}"
    return creature.id < rival.id, "one group, in number order" if creature.roller == rival.roller else "added first"


def _roll_off(table: Turns, tied: Sequence[Fighter], count: int) -> RollOff:
    """A group rolls as one, and an earlier roll-off stands for the fight."""
    rollers: dict[int, Fighter] = {}
    for creature in tied:
        rollers.setdefault(creature.roller, creature)
    if len(rollers) < 2 or tied[0].event or not rules(table).rolls_off:
        return {}
    for earlier in table.fight.roll_offs:
        if rollers.keys() <= earlier.keys():
            return earlier
    faces = _roll_until_parted(table, list(rollers.values()), f"Roll-off on {count}")
    table.change_fight(roll_offs=(*table.fight.roll_offs, faces))
    return faces


def _roll_until_parted(table: Turns, level: Sequence[Fighter], purpose: str, attempt: int = 1) -> RollOff:
    purpose_now = purpose if attempt == 1 else f"{purpose}, try {attempt}"
    rolled = {creature: table.roll(20, creature, purpose_now) for creature in level}
    table.say(f"{purpose_now}: {listed((f'{who} {face}' for who, face in rolled.items()), most=12)}.", "G11")
    faces: dict[int, tuple[int, ...]] = {}
    for face in sorted(set(rolled.values()), reverse=True):
        same = [creature for creature in level if rolled[creature] == face]
        again = _roll_until_parted(table, same, purpose, attempt + 1) if len(same) > 1 else {same[0].roller: ()}
        faces |= {roller: (face, *later) for roller, later in again.items()}
    return faces
