"""`d20`: 3.5 and Pathfinder 1."""

from pyapp.systems.presets.mainstream import Mainstream
from pyapp.systems.turns import actions, surprise
from pyapp.systems.turns.state import Turns
from pyapp.systems.turns.system import DELAY, VERBS


class D20(Mainstream[Turns]):
    verbs = (*VERBS, *DELAY, actions.note_move, surprise.notice)
    unused_fields = Mainstream.unused_fields | {"int"}
    tie_rule = "C3"
