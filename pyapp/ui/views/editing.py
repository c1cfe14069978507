"""This module draws the form of a creature's fields, for adding and for editing."""

from collections.abc import Mapping

from attrs import evolve
from htpy import Node

from pyapp.engine.commands.command import Words
from pyapp.engine.commands.verbs import Param, fields_of
from pyapp.engine.core.gate import params_of
from pyapp.engine.core.table import AnyTable
from pyapp.engine.rules.roster import written
from pyapp.engine.state.encounter import AnyCreature, Side
from pyapp.engine.text.prose import listed
from pyapp.ui.views.controls import folded, form, hint, intent, name, panel, reply, row, submit
from pyapp.ui.views.fields import fields


def _usable(table: AnyTable) -> dict[str, Param]:
    every = params_of(table.system, "add")
    return {key: param for key, param in every.items() if key not in table.system.unused_fields}


def _stats(table: AnyTable, params: Mapping[str, Param]) -> list[str]:
    return [param.key for param in fields_of(table.system.stats) if param.key in params]


def add_form(table: AnyTable, *, focus: bool) -> Node:
    params = _usable(table)
    params["copies"] = evolve(params["copies"], default=1)
    main = [key for key in ("name", "copies", "hp", "ac", *table.system.main_fields) if key in params]
    rest = ["side", *_stats(table, params), "init", "temp", "arrives", "group", "hidden", "note"]
    return form(
        intent("command", verb="add", tells=True),
        fields((evolve(params[key], hint="") for key in main), {}, table, focus=focus),
        folded("More fields", fields((params[key] for key in rest if key in params and key not in main), {}, table)),
        row(submit("Add creature"), submit("Add to the party", "", name="side", value=Side.PARTY)),
        reply(),
        aria_label="New creature",
        data_again=True,
    )


def edit_sheet(table: AnyTable, creature: AnyCreature) -> Node:
    params = _usable(table)
    keys = ["name", "current_hp", "max_hp", "temp", "ac", "side", *_stats(table, params), "init", "arrives"]
    keys = ["name", "init"] if creature.event else [*keys, "group"]
    if table.started and table.is_present(creature):
        keys = [key for key in keys if key not in ("init", "arrives", "group")]
    values: dict[str, Words] = written(creature)
    blanks = [params[key].label for key in (creature.origin.blanks if creature.origin else ()) if key in params]
    return panel(
        ["Edit ", name(creature)],
        blanks and hint(f"Its source did not settle: {listed(blanks)}."),
        form(
            intent("change", who=creature.id, closes=True),
            fields((params[key] for key in [*keys, "hidden", "note"] if key in params), values, table, focus=True),
            reply(),
            row(submit("Save")),
        ),
        key=creature.id,
    )
