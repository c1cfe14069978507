"""What a free Roll20 account can paste into chat: a card of the order, and a tracker line for each token."""

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.state.history import History
from pyapp.engine.track.lineup import lineup
from pyapp.engine.track.marks import MarkStatus
from pyapp.formats.exporters.initiatives import initiatives
from pyapp.formats.exporters.listing import heading, rows, running_view

_TO_FULL_WIDTH = 0xFEE0
# Chat decodes entities and then reads them again, so these give way to their full-width look-alikes.
_HARMLESS = {ord(sign): ord(sign) + _TO_FULL_WIDTH for sign in "&#@%?[]{}|=*`<>$~\\"}


def card(system: AnySystem, history: History) -> str:
    """Rows are numbered, because equal keys would collapse into one."""
    view = running_view(system, history)
    fields = [("name", heading(view))] + [
        (f"{number}. {'▶ ' if row.acting else ''}{row.name}", ", ".join(filter(None, (row.when, *row.remarks))))
        for number, row in enumerate(rows(view), 1)
    ]
    return "&{template:default} " + " ".join(f"{{{{{_text(key)}={_text(value)}}}}}" for key, value in fields)


def tracker_lines(system: AnySystem, history: History) -> str:
    """A line replaces its token's turn, so each creature gets one: the first that it has not used."""
    view = running_view(system, history)
    places = [(lane, mark) for lane, mark in lineup(view.lanes) if lane.side]
    if not (view.axis and places):
        raise Refusal("Nobody that the players can see has a turn yet.")
    numbers = initiatives(view.axis, [mark for _, mark in places], [False] * len(places))
    unused_first = sorted(zip(places, numbers, strict=True), key=lambda each: each[0][1].tense is MarkStatus.USED)
    chosen: dict[str, tuple[float, str]] = {}
    for (lane, _), number in unused_first:
        chosen.setdefault(lane.key, (number, lane.name))
    # The words in front keep a name such as /gmroll from starting a line.
    return "\n".join(
        f"Initiative of {_text(name)}: [[{number} &{{tracker}}]]"
        for number, name in sorted(chosen.values(), reverse=True)
    )


def _text(text: str) -> str:
    return " ".join(text.split()).translate(_HARMLESS)
