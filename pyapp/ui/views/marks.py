"""What the lanes and the timeline are both drawn from."""

import htpy as h
from attrs import frozen
from htpy import Node
from markupsafe import Markup

from pyapp.engine.track.marks import Bar, Mark, MarkKind, MarkStatus
from pyapp.ui.views.controls import intent

_TENSES = {MarkStatus.USED: "used", MarkStatus.NOW: "now", MarkStatus.DUE: "to come", MarkStatus.FORESEEN: "foreseen"}


@frozen(eq=False)
class Figure:
    """One lane, ready to draw. Its makers remember it, so that its identity is enough to remember its rows by."""

    key: str
    name: str
    look: str
    head: Markup
    marks: tuple[Mark, ...]
    bars: tuple[Bar, ...]
    acting: bool
    tappable: bool = False
    ghosts: tuple[Mark, ...] = ()
    """Where marks would land, if the open form were confirmed."""


def item(figure: Figure, shape: str, current: bool) -> h.Element:
    return h.div(class_=[shape, figure.look], role="listitem", aria_current="true" if current else None)


def drawn_mark(whose: str, mark: Mark, *, tappable: bool) -> Node:
    # A turn has no sign of its own, and shows its segment.
    label = mark.label or mark.when.rpartition(":")[2] * (mark.sign is MarkKind.TURN)
    look = ["mark", mark.sign, mark.tense, "" if label else "signed"]
    told = f"{whose}: {mark.sign} on {mark.when}, {_TENSES[mark.tense]}"
    if not tappable:
        return h.span(class_=look, role="img", aria_label=told)[label]
    does = intent("mark", key=mark.key)
    return h.button(does, class_=look, type="button", aria_label=f"{told}. Why here?", data_drag=True)[label]


def ghost(mark: Mark) -> Node:
    return h.span(class_=["mark ghost", mark.sign, "" if mark.label else "signed"], aria_hidden="true")[mark.label]
