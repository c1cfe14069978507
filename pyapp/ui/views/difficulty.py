"""This module draws how hard an encounter is, and the party's level."""

import htpy as h
from htpy import Node

from pyapp.catalogue import game_of
from pyapp.engine.commands import Refusal
from pyapp.engine.core import Table
from pyapp.engine.rules.difficulty import RATED_GAMES, Difficulty, characters, foes, rate
from pyapp.engine.state.statistics import Rating
from pyapp.ui.views.controls import form, hint, intent, reply, style

_HEADROOM = 1.15
"""The bar runs this far past its last mark."""


def difficulty_card(table: Table) -> Node:
    """Draw nothing for a plain list of names, in which nobody has a level or a rating."""
    game, party = game_of(table.encounter), characters(table)
    is_rated = any(each.stats[Rating].cr or (game == "pf2" and each.stats[Rating] != Rating()) for each in foes(table))
    if game not in RATED_GAMES:
        advice = hint("To see the difficulty, choose 5e or Pathfinder as the game.")
        return is_rated and bool(party) and h.div(".difficulty")[advice]
    if not is_rated and all(each.stats[Rating] == Rating() for each in (*party, *foes(table))):
        return None
    try:
        verdict = _verdict(rate(table, game), game)
    except Refusal as refusal:
        verdict = hint(f"No difficulty yet. {str(refusal).removesuffix(' (E3)')}")
    levels = {each.stats[Rating].level for each in party}
    return h.div(".difficulty", role="group", aria_label="Difficulty")[
        h.div(".verdict", aria_live="polite")[verdict], bool(party) and _party_level(levels)
    ]


def difficulty_line(table: Table) -> Node:
    """Say it in one line, for where the bar is out of sight."""
    try:
        rated = rate(table, game_of(table.encounter))
    except Refusal:
        return None
    return h.p(".graded")[h.b[rated.grade.capitalize()], f" · {rated.xp:,} XP"]


def _verdict(rated: Difficulty, game: str) -> Node:
    whole = max(rated.marks.values()) * _HEADROOM
    counts_as = rated.weighed != rated.xp and f", counted as {rated.weighed:,}"
    ceiling = game != "5e2014" and rated.grade in rated.marks and f" of {rated.marks[rated.grade]:,}"
    is_over = rated.weighed > max(rated.marks.values())
    ticks = (h.i(style(at=round(max(xp, 0) / whole, 3))) for xp in rated.marks.values())
    return [
        h.p[h.b[rated.grade.capitalize()], " ", h.span(".dim")[f"{rated.xp:,}", ceiling, " XP", counts_as]],
        h.div(".budget.over" if is_over else ".budget", style(full=round(min(rated.weighed / whole, 1), 3)))[ticks],
        h.small[
            "From: " if game == "5e2014" else "Up to: ",
            " · ".join(f"{grade}\xa0{xp:,}" for grade, xp in rated.marks.items()),
        ],
    ]


def _party_level(levels: set[int | None]) -> Node:
    shared = next(iter(levels)) if len(levels) == 1 else None
    box = h.input(
        name="level",
        value="" if shared is None else shared,
        placeholder="mixed" if len(levels) > 1 else None,
        inputmode="numeric",
    )
    return form(intent("party_level"), h.label[h.small["Party level"], box], reply(), data_live=True)
