"""A creature row holds a name, hit points, AC, effects and marks. Lanes and the timeline are drawn from it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

import htpy as h
from attrs import frozen
from htpy import Node
from markupsafe import Markup

from pyapp.engine.core import Table, queries
from pyapp.engine.state import Creature, Effect, Stage
from pyapp.engine.track import Bar, Lane, Mark, MarkKind, MarkStatus
from pyapp.ui.views.controls import button, intent, name, style
from pyapp.ui.views.screen import ROWS_REMEMBERED


@frozen(eq=False)
class CreatureRow:
    """A creature row is one lane, ready to draw. It is cached when made, so views may cache on its identity."""

    key: str
    name: str
    look: str
    head: Markup
    marks: tuple[Mark, ...]
    bars: tuple[Bar, ...]
    acting: bool
    tappable: bool = False
    ghosts: tuple[Mark, ...] = ()
    """These marks show where things would land if the open form were confirmed."""


RowToMake = tuple[str, bool, Callable[[], CreatureRow]]
"""This is a row's key, whether it is acting, and a function that makes it."""


def item(row: CreatureRow, shape: str, current: bool) -> h.Element:
    return h.div(class_=[shape, row.look], role="listitem", aria_current="true" if current else None)


def drawn_mark(whose: str, mark: Mark, *, tappable: bool) -> Node:
    # A turn has no sign of its own, and shows its segment.
    label = mark.label or (mark.when.rpartition(":")[2] if mark.kind is MarkKind.TURN else "")
    look = ["mark", mark.kind, mark.status, "" if label else "signed"]
    told = f"{whose}: {mark.kind} on {mark.when}, {'to come' if mark.status is MarkStatus.DUE else mark.status}"
    if not tappable:
        return h.span(class_=look, role="img", aria_label=told)[label]
    does = intent("sheet", name="mark", key=mark.key)
    return h.button(does, class_=look, type="button", aria_label=f"{told}. Why here?", data_drag=True)[label]


def ghost(mark: Mark) -> Node:
    return h.span(class_=["mark ghost", mark.kind, "" if mark.label else "signed"], aria_hidden="true")[mark.label]


def creature_rows(table: Table, lanes: Sequence[Lane], previewed: Sequence[Lane] = ()) -> list[RowToMake]:
    """Make a row for each lane. Creatures still to arrive come last, with no marks."""
    effects = effects_by_target(table)
    would = {lane.owner.id: lane.marks for lane in previewed}
    badges = queries.badges(table) if table.encounter.stage is Stage.RUNNING else {}

    def row(lane: Lane) -> CreatureRow:
        owner, ghosts = lane.owner, _ghosts(lane, would.get(lane.owner.id, ())) if would else ()
        if isinstance(owner, Effect):
            return _row(lane, "timer", Markup(h.div(".head")[h.span(".name")[name(brief(owner))]]), ghosts)
        ac, shown = queries.armor_class(table, owner), tuple(badges.get(owner.id, ()))
        return _row(lane, look_of(owner), creature_head(owner, ac, shown, effects.get(owner.id, ())), ghosts)

    waiting = (Lane(each) for each in table.everyone if each.arrives is not None)
    return [(str(lane.owner.id), lane.acting, partial(row, lane)) for lane in (*lanes, *waiting)]


def effects_by_target(table: Table) -> dict[int, tuple[Effect, ...]]:
    found = defaultdict[int, tuple[Effect, ...]](tuple)
    for effect in table.encounter.effects:
        for target in effect.targets:
            found[target] += (effect,)
    return found


def _ghosts(lane: Lane, would: Sequence[Mark]) -> tuple[Mark, ...]:
    here, keys = {(mark.at, mark.when) for mark in lane.marks}, {mark.key: mark.at for mark in lane.marks}
    moved = (mark for mark in would if (mark.at, mark.when) not in here and mark.behind >= 0)
    return tuple(mark for mark in moved if keys.get(mark.key) != mark.at or mark.status is MarkStatus.FORESEEN)


@lru_cache(ROWS_REMEMBERED)
def _row(lane: Lane, look: str, head: Markup, ghosts: tuple[Mark, ...]) -> CreatureRow:
    owner = lane.owner
    return CreatureRow(str(owner.id), str(owner), look, head, lane.marks, lane.bars, lane.acting, True, ghosts)


def look_of(creature: Creature) -> str:
    return f"{creature.side}{' down' if creature.down else ''}{' unseen-by-players' if creature.hidden else ''}"


@lru_cache(ROWS_REMEMBERED)
def creature_head(creature: Creature, ac: int | None, badges: tuple[str, ...], effects: tuple[Effect, ...]) -> Markup:
    who, side = intent("sheet", name="creature", who=creature.id), "event" if creature.event else creature.side
    opener = button(name(creature), who, "name", title=f"{creature} ({side})")
    tags = h.div(".tags", who)[_tags(creature, None if creature.event else ac, badges, effects)]
    add_effect = intent("sheet", name="effect", who=creature.id)
    plus = button("+", add_effect, "plus", aria_label=f"+ Effect on {creature}", title="Add an effect")
    return Markup(h.div(".head")[opener, not creature.event and [_hit_points(creature), plus], tags])


def _hit_points(creature: Creature) -> Node:
    shown = hit_points(creature.current_hp, creature.max_hp, creature.temp) or "HP"
    gauge, hit = health_bar(creature.current_hp, creature.max_hp), intent("sheet", name="hit", who=creature.id)
    return button([shown, gauge], hit, "hp", aria_label=f"{shown}: damage or heal {creature}", title="Damage or heal")


def hit_points(current: int | None, most: int | None, temp: int) -> str:
    shown = "" if current is None else str(current) if most is None else f"{current}/{most}"
    return f"{shown} +{temp}".strip() if temp else shown


def health_bar(current: int | None, most: int | None) -> Node:
    return current is not None and bool(most) and h.span(".gauge", style(full=round(max(current, 0) / (most or 1), 2)))


def _tags(creature: Creature, ac: int | None, badges: Sequence[str], effects: Sequence[Effect]) -> Iterator[Node]:
    if ac is not None:
        yield h.span(".ac")[f"AC {ac}", creature.ac not in (None, ac) and f" (usually {creature.ac})"]
    states = [
        creature.down and "down",
        creature.hidden and "hidden",
        *badges,
        creature.arrives is not None and f"arrives in round {creature.arrives}",
        creature.public_name != creature.name and f"players see {creature.public_name}",
        *(f"{counter.label} {counter.left}/{counter.most}" for counter in creature.counters),
        creature.note and "note",
        creature.origin and creature.origin.blanks and "to fill in",
    ]
    yield (h.span(".tag")[name(state)] for state in states if state)
    yield effect_tags(effects)


def effect_tags(effects: Sequence[Effect]) -> Node:
    return (h.span(".tag.effect")[name(brief(effect))] for effect in effects)


def brief(effect: Effect) -> str:
    left = f"{effect.rounds} rd" if effect.rounds else f"{effect.segments} seg" if effect.segments else ""
    return " · ".join(filter(None, [f"{effect} {effect.detail}".strip(), left]))
