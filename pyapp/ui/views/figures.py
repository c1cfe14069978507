"""The GM's lanes: a name, hit points, AC and effects beside each creature's marks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.core.table import AnyTable
from pyapp.engine.state.encounter import AnyCreature, Effect
from pyapp.engine.track.marks import Lane, Mark, MarkStatus
from pyapp.ui.views.controls import button, intent, name, style
from pyapp.ui.views.marks import Figure
from pyapp.ui.views.screen import ROWS_REMEMBERED


def figures(table: AnyTable, lanes: Sequence[Lane], previewed: Sequence[Lane] = ()) -> list[Figure]:
    """Those still to arrive come last, with no marks."""
    effects = effects_by_target(table)
    would = {lane.owner.id: lane.marks for lane in previewed}
    waiting = [Lane(each, ac=each.ac) for each in table.everyone if each.arrives is not None]
    return [
        _figure(lane, effects.get(lane.owner.id, ()), _ghosts(lane, would.get(lane.owner.id, ())) if would else ())
        for lane in (*lanes, *waiting)
    ]


def effects_by_target(table: AnyTable) -> dict[int, tuple[Effect, ...]]:
    found = defaultdict[int, tuple[Effect, ...]](tuple)
    for effect in table.encounter.effects:
        for target in effect.targets:
            found[target] += (effect,)
    return found


def _ghosts(lane: Lane, would: Sequence[Mark]) -> tuple[Mark, ...]:
    here, keys = {(mark.at, mark.when) for mark in lane.marks}, {mark.key: mark.at for mark in lane.marks}
    moved = (mark for mark in would if (mark.at, mark.when) not in here and mark.behind >= 0)
    return tuple(mark for mark in moved if keys.get(mark.key) != mark.at or mark.tense is MarkStatus.FORESEEN)


@lru_cache(ROWS_REMEMBERED)
def _figure(lane: Lane, effects: tuple[Effect, ...], ghosts: tuple[Mark, ...]) -> Figure:
    owner = lane.owner
    if isinstance(owner, Effect):
        look, head = "timer", Markup(h.div(".head")[h.span(".name")[name(brief(owner))]])
    else:
        look, head = look_of(owner), creature_head(owner, lane.ac, lane.badges, effects)
    return Figure(str(owner.id), str(owner), look, head, lane.marks, lane.bars, lane.acting, True, ghosts)


def look_of(creature: AnyCreature) -> str:
    return f"{creature.side}{' down' * creature.down}{' unseen-by-players' * creature.hidden}"


@lru_cache(ROWS_REMEMBERED)
def creature_head(
    creature: AnyCreature, ac: int | None, badges: tuple[str, ...], effects: tuple[Effect, ...]
) -> Markup:
    who, side = intent("creature", who=creature.id), "event" if creature.event else creature.side
    opener = button(name(creature), who, "name", title=f"{creature} ({side})")
    if creature.event:
        return Markup(h.div(".head")[opener, h.div(".tags")[_tags(creature, None, badges, effects)]])
    add_effect = intent("effect", who=creature.id)
    return Markup(
        h.div(".head")[
            opener,
            _hit_points(creature),
            button("+", add_effect, "plus", aria_label=f"+ Effect on {creature}", title="Add an effect"),
            h.div(".tags")[_tags(creature, ac, badges, effects)],
        ]
    )


def _hit_points(creature: AnyCreature) -> Node:
    shown = hit_points(creature.current_hp, creature.max_hp, creature.temp) or "HP"
    told = f"{shown}: damage or heal {creature}"
    gauge = health_bar(creature.current_hp, creature.max_hp)
    return button([shown, gauge], intent("hit", who=creature.id), "hp", aria_label=told, title="Damage or heal")


def hit_points(current: int | None, most: int | None, temp: int) -> str:
    shown = "" if current is None else str(current) if most is None else f"{current}/{most}"
    return f"{shown} +{temp}".strip() if temp else shown


def health_bar(current: int | None, most: int | None) -> Node:
    return current is not None and bool(most) and h.span(".gauge", style(full=round(max(current, 0) / (most or 1), 2)))


def _tags(creature: AnyCreature, ac: int | None, badges: Sequence[str], effects: Sequence[Effect]) -> Iterator[Node]:
    if ac is not None:
        yield h.span(".ac")[f"AC {ac}", creature.ac not in (None, ac) and f" (usually {creature.ac})"]
    states = ["down"] * creature.down + ["hidden"] * creature.hidden + list(badges)
    states += [f"arrives in round {creature.arrives}"] * (creature.arrives is not None)
    states += [f"players see {creature.public_name}"] * (creature.public_name != creature.name)
    states += [f"{counter.label} {counter.left}/{counter.most}" for counter in creature.counters]
    states += ["note"] * bool(creature.note)
    states += ["to fill in"] * bool(creature.origin and creature.origin.blanks)
    yield (h.span(".tag")[name(state)] for state in states)
    yield effect_tags(effects)


def effect_tags(effects: Sequence[Effect]) -> Node:
    return (h.span(".tag.effect")[name(brief(effect))] for effect in effects)


def brief(effect: Effect) -> str:
    left = f"{effect.rounds} rd" if effect.rounds else f"{effect.segments} seg" if effect.segments else ""
    return " · ".join(filter(None, [f"{effect} {effect.detail}".strip(), left]))
