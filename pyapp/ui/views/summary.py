"""A fight that has ended."""

import htpy as h
from htpy import Node

from pyapp.engine.commands.command import command
from pyapp.engine.core.table import AnyTable
from pyapp.engine.text.prose import duration, listed, round_named
from pyapp.engine.track.marks import Now
from pyapp.ui.views.controls import button, intent, row, section, sending


def summary(table: AnyTable, now: Now) -> Node:
    creatures = [creature for creature in table.present if not creature.event]
    standing = listed((creature for creature in creatures if not creature.down), most=20)
    down = listed((creature for creature in creatures if creature.down), most=20)
    return [
        h.p(".eyebrow")["Summary"],
        h.h2["The fight is over"],
        h.p[f"It ended in {round_named(now.round)}, after {duration(table.system.elapsed(table))} of game time."],
        standing and section("Standing", h.p[standing]),
        down and section("Down", h.p[down]),
        row(
            button("Copy the log as Markdown", intent("export", key="summary"), "primary"),
            button("Go on with the fight", sending(command("reopen"))),
            button("New encounter", intent("home")),
        ),
    ]
