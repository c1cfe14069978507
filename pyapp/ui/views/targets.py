"""This module draws the choice of targets for an action that has been tapped."""

from collections.abc import Callable
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.combat.defences import describe_defences
from pyapp.engine.core import Lean, Stat, Table, queries
from pyapp.engine.state import Creature
from pyapp.engine.state.actions import Action
from pyapp.engine.text import listed
from pyapp.ui.aiming import Aim, crowds
from pyapp.ui.views.actions import numbers_of
from pyapp.ui.views.controls import button, identity, intent, name, row
from pyapp.ui.views.screen import ROWS_REMEMBERED, html


def targeting(table: Table, aim: Aim, action: Action, is_asked: Callable[[Creature], bool]) -> Node:
    """Draw the targets. `is_asked` tells whether the page would ask for a creature's rolls."""
    users, picked = aim.users(table), aim.picked(table)
    others = [each for each in table.present if not each.event and each.id not in aim.who]
    helps = bool(action.heal) and action.hit is None
    candidates = [*others, *users] if helps or not (action.blows or action.damage or action.save) else others
    # The likely targets come first, and the fallen only if they can be helped.
    candidates = [each for each in candidates if helps or not each.passed_over]
    candidates.sort(key=lambda each: (each.side is users[0].side) != helps)
    prompt = "Tap the new target" if aim.moves else "Tap the targets" if aim.several else "Tap a target"
    about = " · ".join(filter(None, [listed(users, most=2), numbers_of(action)]))
    return h.div(
        ".aim",
        id=identity(aim.who, aim.action, aim.moves),
        role="group",
        aria_label="Targets",
        tabindex="-1",
        data_with=intent("aim", who=aim.who, action=aim.action)["data-with"],
        data_picks=",".join(map(str, aim.targets)),
    )[
        h.div(".aim-head")[h.h3[name(action), " ", h.span(".prompt")[prompt]], button("Cancel", intent("close"))],
        h.p(".hint")[name(about)],
        not aim.moves and _switches(aim, action),
        aim.several and h.div(".chips")[(_crowd(label, ids, aim) for label, ids in crowds(others))],
        h.div(".targets")[(_target(table, each, action, aim) for each in candidates)],
        aim.several and _confirmation(picked, bool(action.save) and any(map(is_asked, picked))),
    ]


def _pressed(on: bool) -> str:
    return "true" if on else "false"


def _switches(aim: Aim, action: Action) -> Node:
    attacks = action.hit is not None or bool(action.blows)
    if action.save and not attacks:
        return None
    leans = (Lean.ADVANTAGE, Lean.DISADVANTAGE) if attacks else ()
    return h.div(".chips")[
        (
            button(each.capitalize(), intent("lean", word=each), aria_pressed=_pressed(aim.lean == each))
            for each in leans
        ),
        button("Several", intent("several"), aria_pressed=_pressed(aim.several), title="Pick several targets"),
    ]


def _crowd(label: str, ids: tuple[int, ...], aim: Aim) -> Node:
    return button(name(label), intent("pick", ids=ids), aria_pressed=_pressed(set(ids) <= set(aim.targets)))


def _target(table: Table, creature: Creature, action: Action, aim: Aim) -> Markup:
    attacks = action.hit is not None or bool(action.blows)
    ac = queries.armor_class(table, creature, Stat.RANGED_AC if action.ranged else Stat.MELEE_AC) if attacks else None
    facts = [ac is not None and f"AC {ac}", creature.current_hp is not None and f"{creature.current_hp} hp"]
    defences = describe_defences(table, creature) if action.damage or action.blows else []
    pressed = _pressed(creature.id in aim.targets) if aim.several else None
    about = " · ".join(fact for fact in facts if fact)
    return _target_button(creature.id, creature.name, creature.side, about, "; ".join(defences), pressed)


@lru_cache(ROWS_REMEMBERED)
def _target_button(who: int, called: str, side: str, about: str, defences: str, pressed: str | None) -> Markup:
    content: Node = [h.b[name(called)], " ", h.small[about], " ", defences and h.small(".defences")[defences]]
    return html(button(content, intent("pick", ids=[who]), side, aria_pressed=pressed, title=defences or None))


def _confirmation(picked: list[Creature], asks: bool) -> Node:
    label = f"Roll for {len(picked)}" if picked else "Roll"
    rolling = button(label, intent("use", asks=not asks), "" if asks else "primary", disabled=not picked)
    return h.div(".sticky-row")[row(asks and button("Ask for saves", intent("use"), "primary"), rolling)]
