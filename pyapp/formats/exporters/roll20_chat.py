"""Write what a free Roll20 account can paste into chat: a card of the order, and a tracker line for each token."""

from pyapp.engine.commands import Refusal
from pyapp.engine.core import Ruleset
from pyapp.engine.state import History
from pyapp.engine.track import MarkStatus
from pyapp.engine.track.lineup import lineup
from pyapp.formats.exporters.initiatives import initiatives
from pyapp.formats.exporters.listing import heading, rows, running_view

_TO_FULL_WIDTH = 0xFEE0
# Chat decodes entities and then reads them again, so these give way to their full-width look-alikes.
_HARMLESS = {ord(symbol): ord(symbol) + _TO_FULL_WIDTH for symbol in "&#@%?[]{}|=*`<>$~\\"}


def card(rules: Ruleset, history: History) -> str:
    """Write the order as a chat card. Rows are numbered, because equal keys would collapse into one."""
    view = running_view(rules, history)
    fields = [("name", heading(view))] + [
        (f"{number}. {'▶ ' if row.acting else ''}{row.name}", ", ".join(filter(None, (row.when, *row.remarks))))
        for number, row in enumerate(rows(view), 1)
    ]
    return "&{template:default} " + " ".join(f"{{{{{_text(key)}={_text(value)}}}}}" for key, value in fields)


def tracker_lines(rules: Ruleset, history: History) -> str:
    """Write a line for each creature's first unused turn. It gets only one, since a line replaces its token's turn."""
    view = running_view(rules, history)
    places = [(lane, mark) for lane, mark in lineup(view.lanes) if lane.side]
    if not (view.axis and places):
        raise Refusal("Nobody that the players can see has a turn yet.")
    numbers = initiatives(view.axis, [mark for _, mark in places], [False] * len(places))
    unused_first = sorted(zip(places, numbers, strict=True), key=lambda each: each[0][1].status is MarkStatus.USED)
    chosen: dict[str, tuple[float, str]] = {}
    for (lane, _), number in unused_first:
        chosen.setdefault(lane.key, (number, lane.name))
    turns = sorted(chosen.values(), reverse=True)
    # The words in front keep a name such as /gmroll from starting a line.
    return "\n".join(f"Initiative of {_text(name)}: [[{number} &{{tracker}}]]" for number, name in turns)


def _text(text: str) -> str:
    return " ".join(text.split()).translate(_HARMLESS)
