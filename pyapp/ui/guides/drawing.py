"""This module draws the guide: what is happening, what to do, and what static/manual/pointer.js is to point at."""

import json

import htpy as h
from htpy import Node

from pyapp.engine.commands import command
from pyapp.engine.core import Table
from pyapp.ui.guides.following import is_on_script
from pyapp.ui.guides.script import Step, script_of
from pyapp.ui.state import Guided, PageState
from pyapp.ui.views.controls import button, intent, row, sending, style
from pyapp.ui.views.manual_links import citing, handout_link, manual_link

ASTRAY = "That was not in the script, and no harm is done. Try whatever you like."


def guide(state: PageState, guided: Guided) -> Node:
    steps, table = script_of(guided.system).steps, state.table()
    progress = h.span(".progress", style(done=round(guided.step / (len(steps) - 1), 2)))
    leave = button("Leave", intent("leave_guide"), "quiet", aria_label="Leave the guide")
    if not is_on_script(state, guided):
        back = button("Back to the script", intent("back_to_script"), "guiding")
        return h.div(".guide")[progress, _told(guided, len(steps), ASTRAY), row(back, leave)]
    step = steps[guided.step]
    if step is steps[-1]:
        buttons = row(
            button("Play on", intent("leave_guide"), "guiding"),
            button("New fight", sending(command("system", name=guided.system))),
            handout_link(guided.system, "Handout"),
            manual_link("Rules", guided.system),
        )
    else:
        buttons = row(button("Do it for me", intent("play_step"), "quiet"), leave)
    told = _told(guided, len(steps), step.tells, step.asks)
    return h.div(".guide", data_points=json.dumps(_pointers(table, step)))[progress, told, buttons]


def _told(guided: Guided, steps: int, tells: str, asks: str = "") -> Node:
    return h.p(aria_live="polite", aria_atomic="true")[
        h.small[f"{guided.step + 1} of {steps} "], h.span(".tells")[citing(tells), " "], asks and h.b[asks]
    ]


def _pointers(table: Table, step: Step) -> object:
    def rows_of(name: str) -> str:
        return next(f'#lanes [data-creature="{each.id}"]' for each in table.everyone if each.name == name)

    controls = [
        {"selector": each.selector.format(row=each.of and rows_of(each.of)), "words": each.words, "value": each.value}
        for each in step.controls
    ]
    return {"rows": [rows_of(name) for name in step.about], "controls": controls}
