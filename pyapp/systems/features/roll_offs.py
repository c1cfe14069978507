"""Rolling off a tie that nothing else breaks (G11)."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from pyapp.engine.commands import require
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, some_of
from pyapp.systems.turns import TurnFeature, Turns

PURPOSE = Phrase("roll-off-on", "Roll-off on {count}[, try {attempt}]")
ROLLS_OFF = Phrase("roll-off", "{purpose}: {faces}.", "G11")
FACE = Phrase("face", "{who} {face}")

Faces = dict[int, tuple[int, ...]]
"""This holds the faces that each of some tied creatures rolled, until it was parted from the rest."""


@frozen
class PastRollOffs:
    roll_offs: tuple[Mapping[int, tuple[int, ...]], ...] = ()


class RollOffs(TurnFeature):
    """Creatures that are still tied roll a d20 each, until all are parted (G11)."""

    state = PastRollOffs

    def roll_off(self, table: Turns, tied: Sequence[Creature], count: int | str) -> Faces:
        """Roll off a tie. A group rolls as one, and an earlier roll-off stands for the whole fight."""
        rollers: dict[int, Creature] = {}
        for creature in tied:
            rollers.setdefault(creature.roller, creature)
        if len(rollers) < 2 or tied[0].event:
            return {}
        for earlier in table.state(PastRollOffs).roll_offs:
            if rollers.keys() <= earlier.keys():
                return dict(earlier)
        faces = _roll_until_parted(table, list(rollers.values()), count)
        table.change_state(PastRollOffs, roll_offs=(*table.state(PastRollOffs).roll_offs, faces))
        return faces

    def validate(self, table: Turns) -> None:
        for faces in table.state(PastRollOffs).roll_offs:
            require(table.started, "it has turns, and has not started")
            require(len(set(faces.values())) == len(faces) and all(faces.values()), "a roll-off was never settled")


def _roll_until_parted(table: Turns, tied: Sequence[Creature], count: int | str) -> Faces:
    faces: Faces = {creature.roller: () for creature in tied}
    unsettled = [tied]
    while unsettled:
        level = unsettled.pop()
        attempt = len(faces[level[0].roller]) + 1
        purpose = PURPOSE(count, attempt if attempt > 1 else None)
        rolled = {creature: table.roll(20, creature, purpose.text) for creature in level}
        table.say(ROLLS_OFF(purpose, some_of((FACE(who, face) for who, face in rolled.items()), 12)))
        for creature, face in rolled.items():
            faces[creature.roller] += (face,)
        # The highest face goes on last, so that those who share it roll again first.
        alike = ([creature for creature in level if rolled[creature] == face] for face in sorted(set(rolled.values())))
        unsettled += [same for same in alike if len(same) > 1]
    return faces
