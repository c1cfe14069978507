"""This module draws the form of a rest: a line for each member, with what the game's rule gives it."""

import htpy as h
from attrs import evolve
from htpy import Node

from pyapp.catalogue import GAME_TITLES
from pyapp.engine.core import Table
from pyapp.engine.rules.resting import Rests, resting
from pyapp.engine.rules.saved_creatures import LASTING, lasting_conditions
from pyapp.engine.state import Creature
from pyapp.engine.state.encounter import Rest
from pyapp.engine.state.statistics import initiative_level
from pyapp.engine.text import listed
from pyapp.ui.views.controls import confirming, form, hint, identity, intent, name, panel, submit
from pyapp.ui.views.fields import checkbox, labelled, select


def points_box(who: Creature) -> str:
    return f"hp {who.name}"


def condition_box(who: Creature, label: str) -> str:
    return f"{label} {who.name}"


def proposed(table: Table, who: Creature, length: Rest) -> tuple[int, dict[str, int]]:
    """Give the hit points that the game's rule restores, and the values that it leaves to lasting conditions."""
    rules, has = table.rules.feature(Rests), lasting_conditions(table.encounter).get(who.id, {})
    points = rules.regained(table, who, length)
    eased = rules.eased(table, evolve(who, current_hp=(who.current_hp or 0) + points), length)
    return points, {label: eased.get(label, value) for label, value in has.items()}


def rest_dialog(table: Table, length: Rest, party: str = "") -> Node:
    rules, game = table.rules.feature(Rests), table.encounter.game
    given = {"party": party, "game": game} if party else {}
    chooser = labelled("Game", select("game", GAME_TITLES, (game,)))
    about = (
        f"It refills every counter, ends temporary hit points, and restores {rules.rule}. Change any number."
        if length is Rest.LONG
        else "Type the hit points that each regains, as a number or as dice."
    )
    lines = h.ul(".items.resting")[(_line(table, who, length) for who in resting(table))]
    return panel(
        [f"{length.title()} rest", party and [": ", name(party)]],
        party and form(intent("resting", length=length, party=party), chooser, data_live=True),
        hint(about),
        form(
            intent("rest", length=length, closes=True, **given),
            lines,
            confirming(submit("Rest")),
            # The id leaves the game out, so that what is typed outlasts a change of it.
            id=identity("rest", length, party),
            aria_label=f"{length.title()} rest",
            data_boxes=True,
        ),
    )


def _line(table: Table, who: Creature, length: Rest) -> Node:
    points, conditions = proposed(table, who, length)
    rules, had = table.rules.feature(Rests), lasting_conditions(table.encounter).get(who.id, {})
    refilled = listed(rules.refilled(who, length), most=4)
    facts = [
        who.max_hp and f"{who.current_hp}/{who.max_hp}",
        rules.by_level and length is Rest.LONG and f"as level {initiative_level(who)}",
        refilled and f"refills {refilled}",
    ]
    box = h.input(
        name=points_box(who),
        value=str(points) if points else "",
        placeholder="0",
        inputmode="numeric",
        aria_label=f"Regains: {who}",
    )
    return h.li[
        h.span[h.b[name(who)], h.small[" · ".join(map(str, filter(None, facts)))]],
        who.current_hp is not None and labelled("Regains", box),
        bool(conditions)
        and h.div(".row.whole")[(_condition(who, key, had[key], value) for key, value in conditions.items())],
    ]


def _condition(who: Creature, label: str, before: int, after: int) -> Node:
    if not LASTING[label]:
        return checkbox(condition_box(who, label), "1", f"still {label}", checked=bool(after))
    caption = f"{label} {before} becomes"
    box = h.input(name=condition_box(who, label), value=after, inputmode="numeric", aria_label=f"{caption}: {who}")
    return labelled(caption, box)
