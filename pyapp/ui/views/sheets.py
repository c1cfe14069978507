"""This module draws the sheets that open on a tap: one creature, or one mark."""

from collections.abc import Iterator

import htpy as h
from htpy import Node

from pyapp.engine.combat.defences import describe_defences
from pyapp.engine.commands import Offer, command
from pyapp.engine.core import Table, queries
from pyapp.engine.state import Creature, Effect, Stage
from pyapp.engine.state.encounter import Counter, Rest
from pyapp.engine.track import Lane, Mark
from pyapp.ui.views.actions import action_list, saves
from pyapp.ui.views.conditions import effect_items
from pyapp.ui.views.controls import button, hint, intent, item_section, name, panel, row, section, sending
from pyapp.ui.views.creature_rows import hit_points
from pyapp.ui.views.manual_links import with_rule
from pyapp.ui.views.offers import offered


def creature_sheet(table: Table, creature: Creature, stat_block: Node) -> Node:
    fighting = table.encounter.stage is Stage.RUNNING and table.is_present(creature)
    offers = queries.offers(table, creature) if fighting else ()
    points = hit_points(creature.current_hp, creature.max_hp, creature.temp)
    ac = queries.armor_class(table, creature)
    facts = [
        creature.side,
        points and f"{points} hit points",
        "" if ac is None else f"AC {ac}",
        queries.describe(table, creature),
    ]
    vitals = [
        button("Damage…", intent("sheet", name="hit", who=creature.id)),
        button("Effect…", intent("sheet", name="effect", who=creature.id)),
    ]
    managing = [
        button("Edit…", intent("sheet", name="edit", who=creature.id)),
        not creature.event
        and button(
            "Edit the stat block…" if stat_block else "Paste a stat block…",
            intent("sheet", name="block", who=creature.id),
        ),
        not creature.event and button("Save to library", intent("save_creature", who=creature.id)),
        button("Remove", sending(command("remove", who=creature)), "danger"),
    ]
    return panel(
        name(creature),
        hint(" · ".join(filter(None, facts))),
        creature.note and h.p(".note", dir="auto")[creature.note],
        offered(offers, table, not creature.event and vitals, scope="sheet"),
        _state(table, creature),
        item_section("Effects", effect_items(table, creature)),
        not creature.event and _actions(table, creature),
        not creature.event and _defences(table, creature),
        item_section("Counters", _counters(creature)),
        section("Manage", offered(_management(table, creature), table, managing)),
        stat_block,
        key=creature.id,
    )


def _state(table: Table, creature: Creature) -> Node:
    """Draw a button for dying and the like, which opens the rule."""
    state = str(table.rules.facts["state"](table, creature)) if "state" in table.rules.facts else ""
    opening = intent("sheet", name="condition", who=creature.id, label=state)
    return state in ("dying", "stable", "disabled") and row(button(state, opening, "chip"))


def _actions(table: Table, creature: Creature) -> Node:
    editing = row(
        button("Cast a spell…", intent("sheet", name="spell", who=creature.id)),
        button("Add an action…", intent("sheet", name="action", who=creature.id)),
        bool(creature.actions) and button("Edit actions…", intent("sheet", name="actions", who=creature.id)),
    )
    return section("Actions", action_list(table, creature), editing)


def _defences(table: Table, creature: Creature) -> Node:
    defences = (h.p[each[0].upper(), each[1:], "."] for each in describe_defences(table, creature))
    return [saves(table, creature), defences]


def _management(table: Table, creature: Creature) -> Iterator[Offer]:
    yield Offer("Reveal" if creature.hidden else "Hide", command("set", who=creature, hidden=not creature.hidden))
    if not table.is_present(creature):
        yield Offer("Arrive now", command("set", who=creature, arrives=()))
    if not creature.event:
        yield Offer("Copy", command("copy", who=creature))
        yield Offer("Counter…", command("counter", who=creature), ("label", "uses", "refills", "rest"))


def _counters(creature: Creature) -> Iterator[Node]:
    # An action's own counter goes with its uses, in the action's form.
    limited = {action.name for action in creature.actions if action.uses or action.recharge}
    for counter in creature.counters:
        this = {"who": creature, "label": counter.label}
        yield h.li[
            h.span[h.b[name(counter.label)], f" {counter.left} of {counter.most}"],
            button(
                "Spend",
                sending(command("spend", **this)),
                data_repeats=f"Spend {counter.label}",
                disabled=not counter.left,
            ),
            button(
                "Regain",
                sending(command("regain", **this)),
                data_repeats=f"Regain {counter.label}",
                disabled=counter.left >= counter.most,
            ),
            not counter.refills and _rest_switch(creature, counter),
            counter.label not in limited
            and button("×", sending(command("counter", uses=0, **this)), aria_label=f"Remove {counter.label}"),
        ]


def _rest_switch(creature: Creature, counter: Counter) -> Node:
    """Draw a button that says which rest refills a counter, and changes it to the other."""
    other, label = Rest.SHORT if counter.rest is Rest.LONG else Rest.LONG, f"{counter.rest.title()} rest"
    does = sending(command("refills", who=creature, label=counter.label, rest=other))
    return button(
        label, does, "quiet", aria_label=f"{label} refills {counter.label}", title=f"Change to a {other} rest"
    )


def find_mark(table: Table, key: str) -> tuple[Lane, Mark] | None:
    lanes = table.scheduler.lanes(table) if table.started else ()
    return next(((lane, mark) for lane in lanes for mark in lane.marks if mark.key == key), None)


def mark_sheet(table: Table, lane: Lane, mark: Mark) -> Node:
    owner = lane.owner
    movable = table.encounter.stage is Stage.RUNNING and not isinstance(owner, Effect)
    overrides = list(table.scheduler.overrides(table, table.creature(owner.id), mark)) if movable else []
    opener = button(["Open ", name(owner)], intent("sheet", name="creature", who=owner.id))
    return panel(
        [name(owner), mark.when and f", on {mark.when}"],
        section("Why here?", h.ol(".why")[(h.li[with_rule(reason)] for reason in mark.why)]),
        bool(overrides) and section("Override", offered(overrides, table, scope="sheet")),
        not isinstance(owner, Effect) and row(opener),
        key=mark.key,
    )
