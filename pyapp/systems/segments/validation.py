"""Whether the parts of a saved fight fit together."""

from collections.abc import Iterable

from pyapp.engine.commands import Number, require
from pyapp.systems.clock.state import DELAY, SEGMENT, SPAN, validate_clock
from pyapp.systems.segments.concentration import spell_at_stake
from pyapp.systems.segments.state import MOST_ACTIONS, Declaration, SegmentsTable
from pyapp.systems.segments.task_times import TASKS

_TASK_WORDS = frozenset({"", *TASKS, *map(str, range(SPAN.least, SPAN.most + 1))})


def _within(kind: Number, values: Iterable[int | None]) -> bool:
    return all(value is None or kind.least <= value <= kind.most for value in values)


def _is_valid(declared: Declaration) -> bool:
    return (
        len(declared.at) <= MOST_ACTIONS
        and _within(SEGMENT, (*declared.at, declared.chosen, declared.start))
        and _within(DELAY, (declared.delay, declared.delay2))
        and declared.task in _TASK_WORDS
    )


def validate(table: SegmentsTable) -> None:
    validate_clock(table, table.fight.agenda)
    fight, present = table.fight, {who.id for who in table.present}
    for action in fight.agenda.bookings:
        require(action.who in present, "An action belongs to nobody who is here.")
        require(0 <= action.start <= action.at and _within(DELAY, [action.delay]), "An action ends before it starts.")
        require(action.at > fight.now or not fight.between, "An action is left over from a closed round.")
        require(action.follows != action.id, "A spell follows itself.")
    require(all(each.who in present and _is_valid(each) for each in fight.declarations), "A declaration is impossible.")
    require(all(each.who in present and _is_valid(each) for each in fight.spells), "An earlier spell is impossible.")
    require(not (fight.between and fight.wounds), "A Concentration check is open between rounds.")
    require(all(spell_at_stake(fight, wound) for wound in fight.wounds), "A Concentration check has no spell.")
