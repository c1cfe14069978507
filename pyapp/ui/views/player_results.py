"""This module draws how attacks, saves and checks came out, for the players."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from pyapp.engine.player_view.results import PlayerResult
from pyapp.ui.views.controls import name


def result_lines(results: Sequence[PlayerResult], *, in_full: bool = False) -> Node:
    lines = (h.li(data_outcome=_outcome(each))[name(each.full_text if in_full else each.text)] for each in results)
    return bool(results) and h.ul(".told")[lines]


def _outcome(result: PlayerResult) -> str:
    """Say whether it went well for the creature that was attacked, or that made the save."""
    return "good" if result.degree.succeeds == bool(result.purpose) else "bad"
