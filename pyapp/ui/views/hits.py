"""This module draws the forms for damage, healing and effects."""

from collections.abc import Sequence
from functools import partial

import htpy as h
from htpy import Node

from pyapp.engine.core import Table
from pyapp.engine.gate import params_of
from pyapp.engine.state import Creature
from pyapp.engine.text import counted
from pyapp.ui.views.controls import confirming, folded, form, intent, name, panel, submit
from pyapp.ui.views.creature_rows import hit_points
from pyapp.ui.views.fields import checkbox, chips, field, fields, labelled

SHARES = {"none": "None", "full": "Full", "half": "Half", "double": "Double"}
USUAL_ROUNDS = (1, 2, 3, 10)

_WAYS_TO_HIT = (
    submit("Damage", name="verb", value="damage"),
    submit("Heal", "", name="verb", value="heal"),
    submit("Temporary", "", name="verb", value="temp"),
)


def hit_sheet(table: Table, target: Creature | None) -> Node:
    points = h.input(name="points", inputmode="numeric", autofocus=True, placeholder="8 or 2d6+3", enterkeyhint="go")
    letters = h.button(".touch-only", type="button", data_letters="points")["Dice"]
    shares = h.div(".shares")[(_share(each, each is target) for each in _listed(table, target))]
    content = [
        h.div(".row.bottom")[labelled("Amount", points), letters],
        folded("Half, double, and more targets", shares) if target else shares,
        confirming(_WAYS_TO_HIT),
    ]
    title = ["Damage or heal ", name(target)] if target else "Damage or heal"
    return panel(title, form(intent("hurt", closes=True), content, preview=True), key=target and target.id)


def _listed(table: Table, target: Creature | None) -> Sequence[Creature]:
    return [*([target] if target else []), *(each for each in table.present if not each.event and each is not target)]


def _share(creature: Creature, chosen: bool) -> Node:
    radio = partial(h.input, ".unseen", type="radio", name=f"share {creature.id}")
    ticked = "full" if chosen else "none"
    radios = (h.label[radio(value=share, checked=share == ticked), h.span[label]] for share, label in SHARES.items())
    left = hit_points(creature.current_hp, creature.max_hp, creature.temp)
    return h.div(".share", role="radiogroup", aria_label=creature.name)[
        h.span(class_=creature.side)[name(creature), " ", h.small[left]], h.div(".segmented")[radios]
    ]


def effect_sheet(table: Table, target: Creature | None) -> Node:
    params = dict(params_of(table.rules, "effect"))
    label, _ = params.pop("label"), params.pop("targets")
    checks = (checkbox("targets", each.name, each.name, checked=each is target) for each in _listed(table, target))
    boxes = h.div(".checks")[checks]
    lasting = (submit(counted(n, "round"), "", name="rounds", value=str(n)) for n in USUAL_ROUNDS)
    return panel(
        ["Effect on ", name(target)] if target else "Effect",
        form(
            intent("command", verb="effect", closes=True),
            field(label, (), table, focus=True),
            not target and h.fieldset[h.legend["Targets"], boxes],
            folded("Conditions", chips("label", table.rules.conditions)),
            folded("Duration, value, each turn", fields(params.values(), {}, table)),
            target is not None and folded("More targets", boxes),
            confirming(submit("Add effect"), lasting),
            preview=True,
        ),
        key=target and target.id,
    )
