"""This module draws the form of a creature's fields, for adding and for editing."""

from attrs import evolve
from htpy import Node

from pyapp.engine.commands import Param, Trait, Words
from pyapp.engine.core import Table
from pyapp.engine.gate import params_of
from pyapp.engine.rules.roster import written
from pyapp.engine.state import Creature, Side
from pyapp.engine.text import listed
from pyapp.ui.views.controls import confirming, folded, form, hint, intent, name, panel, submit
from pyapp.ui.views.fields import fields


def _usable(table: Table) -> dict[str, Param]:
    every = params_of(table.rules, "add")
    return {key: param for key, param in every.items() if key != "init" or table.scheduler.takes_called_initiative}


def add_form(table: Table, *, focus: bool) -> Node:
    params = _usable(table)
    params["copies"] = evolve(params["copies"], default=1)
    main = ["name", "copies", "hp", "ac", *(key for key, param in params.items() if Trait.MAIN in param.traits)]
    rest = ["side", *(param.key for param in table.rules.fields), "init", "temp", "arrives", "group", "note"]
    return form(
        intent("add_one", tells=True),
        fields((evolve(params[key], hint="") for key in main), {}, table, focus=focus),
        folded("More fields", fields((params[key] for key in rest if key in params and key not in main), {}, table)),
        confirming(submit("Add creature"), submit("Add to the party", "", name="side", value=Side.PARTY)),
        aria_label="New creature",
        data_again=True,
    )


def edit_sheet(table: Table, creature: Creature) -> Node:
    params = params_of(table.rules, "add") if creature.event else _usable(table)
    stats = ["current_hp", "max_hp", "temp", "ac", "side", *(param.key for param in table.rules.fields)]
    keys = ["name", "init"] if creature.event else ["name", *stats, "init", "arrives", "group"]
    if table.started and table.is_present(creature):
        keys = [key for key in keys if key not in ("init", "arrives", "group")]
    values: dict[str, Words] = written(table.rules, creature)
    blanks = [params[key].label for key in (creature.origin.blanks if creature.origin else ()) if key in params]
    boxes = fields((params[key] for key in [*keys, "hidden", "note"] if key in params), values, table, focus=True)
    unsettled = blanks and hint(f"Its source did not settle: {listed(blanks)}.")
    editing = form(intent("change", who=creature.id, closes=True), boxes, confirming(submit("Save")))
    return panel(["Edit ", name(creature)], unsettled, editing, key=creature.id)
