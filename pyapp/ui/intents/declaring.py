"""This module keeps what was typed for a choice in `segments` while the GM tries another."""

from attrs import evolve

from pyapp.engine.commands import Command
from pyapp.systems.segments import panel
from pyapp.systems.segments.plan import Plan
from pyapp.systems.segments.state import Fight, Options
from pyapp.ui.state import PageState


def as_last_chosen(state: PageState, pressed: Command) -> Command:
    """Bring a choice back with what was typed for it, if it was made before on this same sheet."""
    table = state.table()
    who = table.named(pressed.args["who"][0])
    if who is None or "spell" in pressed.args:
        return pressed
    for step in reversed(state.fight.save.history.steps):
        fight = step.encounter.fight[Fight]
        if fight.now != table.fight.now:
            break
        for declared in fight.declarations:
            if declared.who == who.id and (declared.choice,) == pressed.args["choice"]:
                again = panel.form("declare", "", Plan.of(table, who), declared, table.options[Options]).command
                return evolve(again, args={**again.args, "who": pressed.args["who"]})
    return pressed
