"""Carrying a deed out, with a pause for the dice that the table rolls itself (G2).

The deed is played with the page's dice. If it rolled for someone whose rolls are asked for, that table is set aside,
the GM is asked, and the deed is played again with the answers.
"""

from collections.abc import Mapping

from attrs import evolve, field, frozen

from pyapp.engine.commands.command import Words
from pyapp.engine.commands.kinds import Number
from pyapp.engine.core.table import AnyTable
from pyapp.engine.state.dice import Rolled
from pyapp.engine.state.encounter import COUNT, Side
from pyapp.ui.desk import Answer, Desk
from pyapp.ui.requests import Change
from pyapp.ui.views.rolls import rolls_dialog


@frozen
class Asking:
    deed: Change
    called: Mapping[str, int] = field(factory=dict)
    rolled: tuple[Rolled, ...] = ()
    """What the page has rolled so far, which stands."""
    settled: frozenset[str] = frozenset()
    """The keys of the rolls that have been asked about."""
    asked: tuple[Rolled, ...] = ()
    others: tuple[Rolled, ...] = ()


def carry_out(desk: Desk, asking: Asking) -> None:
    session = desk.session
    dice = session.dice(asking.called)
    known = {rolled.key for rolled in dice.undone}
    dice.undone[:0] = [rolled for rolled in asking.rolled if rolled.key not in known]
    # A result that was called before an undo stands only while it is left in its box.
    dice.undone = [rolled for rolled in dice.undone if rolled.called is None or rolled.key not in asking.settled]
    table = session.table(dice)
    answer = asking.deed.play(table)
    open_ = [rolled for rolled in dice.made if rolled.roll.who and rolled.key not in asking.settled]
    wanted = [rolled for rolled in open_ if _is_asked_for(desk, table, rolled)]
    if not (wanted and asking.deed.asks) or session.queue:
        spare = {rolled.key for rolled in asking.rolled} - known
        dice.undone = [rolled for rolled in dice.undone if rolled.key not in spare]
        if table.encounter == session.encounter:
            # It makes no step, and so no line of the log, but the button must be seen to have worked.
            answer = answer or " ".join(event.text for event in table.events)
        session.keep(table, asking.deed.label)
        desk.asking, desk.answer = None, Answer(answer or "")
        return
    # Later rolls, such as a roll-off, depend on these, so they wait for a pass of their own.
    batch = [rolled for rolled in open_ if rolled.roll.purpose == wanted[0].roll.purpose]
    asked = tuple(rolled for rolled in batch if rolled in wanted)
    others = tuple(rolled for rolled in batch if rolled not in wanted)
    desk.asking = evolve(asking, rolled=tuple(dice.made), asked=asked, others=others)
    desk.dialog = lambda _: rolls_dialog(table, asked, others)


def _is_asked_for(desk: Desk, table: AnyTable, rolled: Rolled) -> bool:
    creature, whose = table.find(rolled.roll.who), desk.settings["rolls"]
    return creature is not None and (whose == "all" or (whose == "party" and creature.side is Side.PARTY))


def with_answers(asking: Asking, values: Mapping[str, Words], table: AnyTable) -> Asking:
    """A box left empty hands the dice to the page, for any later rolls too."""
    called = dict(asking.called)
    for rolled in (*asking.asked, *asking.others):
        if any(word.strip() for word in values.get(rolled.key, ())):
            kind = Number(1, rolled.roll.sides) if rolled.roll.bonus is None else COUNT
            called[rolled.key] = kind.read(values[rolled.key], rolled.roll.purpose, table)
    deed = evolve(asking.deed, asks=all(rolled.key in called for rolled in asking.asked))
    settled = asking.settled | {rolled.key for rolled in (*asking.asked, *asking.others)}
    return Asking(deed, called, asking.rolled, settled)
