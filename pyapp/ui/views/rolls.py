"""This module draws the dialog that asks for the players' dice (G2)."""

from collections.abc import Mapping, Sequence

import htpy as h
from htpy import Node

from pyapp.engine.state import Rolled
from pyapp.ui.views.controls import folded, form, hint, intent, name, panel, reply, row, submit


def rolls_dialog(names: Mapping[str, str], asked: Sequence[Rolled], others: Sequence[Rolled]) -> Node:
    roll = asked[0].roll
    what = "the faces" if roll.bonus is None else "the totals"
    about = hint(f"Type {what} that are called out. The page rolls whatever you leave empty.")
    rest = bool(others) and folded("Everyone else", _boxes(names, others, focus=False))
    content = about, _boxes(names, asked, focus=True), rest, reply(), row(submit("Roll the rest"))
    return panel(roll.purpose, form(intent("called"), content), key=asked[0].key)


def _boxes(names: Mapping[str, str], rolls: Sequence[Rolled], *, focus: bool) -> Node:
    return h.div(".calls")[(_box(names, rolled, focus and not index) for index, rolled in enumerate(rolls))]


def _box(names: Mapping[str, str], rolled: Rolled, focus: bool) -> Node:
    roll = rolled.roll
    die = f"{roll.dice if roll.dice > 1 else ''}d{roll.sides}{f' {roll.bonus:+}' if roll.bonus else ''}"
    before = "" if rolled.called is None else str(rolled.called)
    box = h.input(name=rolled.key, value=before, inputmode="numeric", autofocus=focus)
    return h.label[h.span[name(names[rolled.key]), " ", h.small[die]], box]
