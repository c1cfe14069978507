"""This module draws the compact list that stands under the strip: a row for each creature or group."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache, partial
from typing import TypeVar

import htpy as h
from htpy import Node
from markupsafe import Markup

from pyapp.engine.state import Creature
from pyapp.engine.track import Lane, Mark
from pyapp.ui.views.chips import counter_chips, effect_chips, opening, state_chips, states_of
from pyapp.ui.views.controls import button, icon, intent, name
from pyapp.ui.views.creature_rows import (
    CreatureRow,
    RowMaker,
    Status,
    add_effect,
    armor,
    damage_button,
    hit_points,
    look_of,
    main_mark,
    plain_count,
)
from pyapp.ui.views.screen import ROWS_REMEMBERED, LateRow, Row, Rows, html
from pyapp.ui.views.track import in_full
from pyapp.ui.views.turn_order import FALLEN, Entry, TurnOrder

T = TypeVar("T")


def turn_list(maker: RowMaker, order: TurnOrder) -> Rows:
    rows: Rows = dict(_rows(maker, order.standing, order.unfolded))
    if order.fallen:
        is_open = FALLEN in order.unfolded
        rows[FALLEN] = _fold(FALLEN, f"{sum(len(entry.lanes) for entry in order.fallen)} fallen", is_open)
        rows.update(_rows(maker, order.fallen if is_open else (), order.unfolded))
    return rows


def _rows(maker: RowMaker, entries: Sequence[Entry], unfolded: Set[str]) -> Iterator[tuple[str, Row | LateRow]]:
    for entry in entries:
        fold = str(entry.members[0].group) if len(entry.lanes) > 1 else ""
        if fold and fold not in unfolded:
            yield entry.key, LateRow(partial(_group_row, maker, entry), entry.lead.acting)
            continue
        if fold:
            yield f"{entry.key}/fold", _fold(fold, entry.title, True)
        for lane in entry.lanes:
            yield str(lane.owner.id), LateRow(partial(_own_row, maker, lane), lane.acting)


@lru_cache(64)
def _fold(fold: str, label: str, is_open: bool) -> Row:
    toggle = button([icon("chevron"), name(label)], intent("unfold", fold=fold), aria_pressed=str(is_open).lower())
    return Row(lambda: h.div(".fold", role="listitem")[toggle])


def _own_row(maker: RowMaker, lane: Lane) -> Row:
    return _listed(maker.row(lane))


@lru_cache(ROWS_REMEMBERED)
def _listed(row: CreatureRow) -> Row:
    mark = main_mark(row.marks)
    return Row(partial(in_full, row, mark and plain_count(mark), row.ghosts), row.acting)


def _group_row(maker: RowMaker, entry: Entry) -> Row:
    members = tuple(map(maker.status, entry.members))
    lead = next(each for each in members if each.creature is entry.lead.owner)
    return _drawn_group(
        entry.title, entry.lead, lead, maker.armor_class(lead.creature), members, maker.ghosts(entry.lead)
    )


@lru_cache(ROWS_REMEMBERED)
def _drawn_group(
    title: str, lane: Lane, lead: Status, ac: int | None, members: tuple[Status, ...], ghosts: tuple[Mark, ...]
) -> Row:
    standing = [each for each in members if not each.creature.down] or list(members)
    ids = [each.creature.id for each in standing]
    hit_boxes = Markup().join(_member(each.creature, lane.acting and each == lead) for each in members)
    tally: Node = [f"{sum(not each.creature.down for each in members)} up", icon("chevron")]
    head = h.div(".head")[
        button(name(title), opening(lead.creature), "name", title=f"Open {lead.creature}"),
        h.div(".vitals")[
            armor(ac, lead.creature.ac),
            button(
                tally, intent("unfold", fold=str(lead.creature.group)), "hp tally", title="Give each a row of its own"
            ),
            add_effect(title, who=lead.creature.id, group=ids),
        ],
        _group_chips(standing),
        h.div(".members")[hit_boxes],
    ]
    handles = {"data-creature": str(lead.creature.id), "data-group": ",".join(map(str, ids))}
    look = f"group {look_of(lead.creature)}"
    row = CreatureRow(
        title, str(lead.creature), look, Markup(head), lane.marks, lane.bars, lane.acting, True, ghosts, handles
    )
    return _listed(row)


@lru_cache(ROWS_REMEMBERED)
def _member(creature: Creature, acting: bool) -> Markup:
    told = hit_points(creature.current_hp, creature.max_hp, creature.temp) or "HP"
    left = hit_points(creature.current_hp, None, creature.temp) or "–"
    look = "member down" if creature.down else "member acting" if acting else "member"
    content: Node = [h.small[creature.copy], " ", h.b[left]]
    return html(damage_button(creature, told, content, look, data_creature=str(creature.id)))


def _group_chips(members: Sequence[Status]) -> Iterator[Node]:
    """Draw once what all the members share, and anything else under the number of the member that has it."""
    states = [states_of(*each) for each in members]
    first, shared_states, shared_effects = members[0], _shared(states), _shared([each.effects for each in members])
    yield state_chips(first.creature, shared_states)
    yield effect_chips(first.creature, shared_effects)
    for (creature, _, effects), own_states in zip(members, states, strict=True):
        if not (own_states or effects or creature.counters):
            continue
        whose = h.span(".whose")[f"#{creature.copy} "]
        yield state_chips(creature, (state for state in own_states if state not in shared_states), whose)
        yield effect_chips(creature, (effect for effect in effects if effect not in shared_effects), whose)
        yield counter_chips(creature, whose)


def _shared(lists: Sequence[Sequence[T]]) -> list[T]:
    return [each for each in lists[0] if all(each in other for other in lists)]
