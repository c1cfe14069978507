"""This module keeps one press of Next from ending two turns."""

from time import monotonic

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.engine.state import Stage
from pyapp.engine.text import Tone
from pyapp.ui.state import PageState

VERBS = ("next", "step", "pick")
CROSSING_SECONDS = 1.0
"""A Next that comes this soon after a player has ended a turn was meant for that same turn."""


def moved_on(before: PageState, after: PageState) -> bool:
    """Tell whether a change to a running fight has ended the turn that was open."""
    step = after.fight.save.history.present
    if step is before.fight.save.history.present or before.encounter.stage is not Stage.RUNNING:
        return False
    was, now = (state.rules.scheduler.now(state.table()).acting for state in (before, after))
    return was != now or any(sentence.tone is Tone.TURN for sentence in step.log)


def after_player(before: PageState, after: PageState) -> PageState:
    return evolve(after, player_ended_turn=monotonic()) if moved_on(before, after) else after


def refuse_if_crossed(state: PageState) -> None:
    if state.player_ended_turn is not None and monotonic() - state.player_ended_turn < CROSSING_SECONDS:
        raise Refusal("A player had just ended the turn, so that press was dropped. Press again to end this one too.")
