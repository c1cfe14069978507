"""Time moving on: declarations, then the segments in which something lands (S1, S5, S12, S19)."""

from collections.abc import Sequence

from attrs import evolve

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules.arrivals import arrive
from pyapp.engine.schedule.agenda import SEGMENTS_IN_A_ROUND, Agenda, segment_of
from pyapp.engine.text.messages import Event, Tone
from pyapp.engine.text.prose import listed
from pyapp.systems.clock import timers
from pyapp.systems.segments import grappling, turns
from pyapp.systems.segments.booking import book, book_event, dice_of
from pyapp.systems.segments.declaring import excuse, standing
from pyapp.systems.segments.plan import Plan, adopt
from pyapp.systems.segments.state import Declaration, Fighter, Intention, SegmentsTable


def acting(table: SegmentsTable) -> list[Fighter]:
    """In the order added, with events last (P3)."""
    return sorted(map(table.creature, turns.due(table.fight)), key=lambda who: who.event)


def open_declarations(table: SegmentsTable) -> None:
    table.say(f"Round {table.fight.round}: declarations.", "S1", Tone.TURN)
    timers.run(table)
    arrive(table, table.fight.round)


def _close_declarations(table: SegmentsTable) -> None:
    fight, d10s, holds = table.fight, dice_of(table), grappling.restrained(table)
    declarations = standing(table)
    plans = [Plan.of(table, who) for who in table.present]
    for plan in plans:
        declared = declarations.get(plan.who.id)
        if plan.who.event:
            book_event(plan)
        elif declared and declared.choice is Intention.CANTRIPS and plan.who.id in holds:
            plan.say(f"{plan.who} is {holds[plan.who.id]}, and casts no cantrips.", "S15", Tone.NOTICE)
        elif declared:
            book(plan, declared, table.options, d10s)
    adopt(table, *plans)
    casters = fight.casters - {each.who for each in fight.declarations}
    table.change_fight(
        declarations=(), casters=casters | {each.who for each in fight.declarations if each.choice.magic}
    )


def _drop_the_fallen(table: SegmentsTable) -> None:
    """S12: only now do those who are down lose what they had left."""
    fight = table.fight
    plans = [Plan.of(table, who) for who in table.everyone if who.down and fight.agenda.of(who.id)]
    for plan in plans:
        for action in plan.to_come:
            if action.at > fight.now:
                plan.lose(action, f"{plan.who} is down", "S12")
    adopt(table, *(plan for plan in plans if plan.events))


def _open_segment(table: SegmentsTable, *, even_if_empty: bool) -> bool:
    """Whether the clock stops there."""
    table.change_fight(now=table.fight.now + 1, between=False)
    told = len(table.events)
    timers.run(table)
    grappling.stop_new_castings(table)
    due = acting(table)
    if stops := bool(due) or even_if_empty:
        # Who is due is known only now, but it heads what happened as the segment opened.
        text = f"Segment {segment_of(table.fight.now)}: {listed(due, most=6) or 'nobody'}."
        table.events.insert(told, Event(text, tone=Tone.TURN))
    turns.as_segment_opens(table)
    return stops


def _close_round(table: SegmentsTable) -> None:
    table.change_fight(between=True)
    turns.as_round_closes(table)
    _drop_the_fallen(table)
    later = table.fight.agenda.since(table.fight.earliest)
    table.change_fight(agenda=Agenda(tuple(evolve(action, carried=True, follows=None) for action in later)))
    open_declarations(table)


def move_on(table: SegmentsTable, *, even_if_empty: bool = False) -> None:
    if table.fight.between:
        _close_declarations(table)
    while True:
        _drop_the_fallen(table)
        turns.as_segment_closes(table)
        # Ongoing damage at the end of a turn can fell a creature too, or call for a check.
        _drop_the_fallen(table)
        if table.fight.wounds:
            return
        if not table.fight.between and segment_of(table.fight.now) == SEGMENTS_IN_A_ROUND:
            _close_round(table)
            return
        if _open_segment(table, even_if_empty=even_if_empty):
            return


def _require_ready(table: SegmentsTable) -> None:
    if wounds := table.fight.wounds:
        casters = table.names(dict.fromkeys(wound.who for wound in wounds))
        raise Refusal(f"The clock waits for the Concentration check of {casters}.", "S9")
    if not table.everyone:
        raise Refusal("Nobody is left to act.", "G10")


@verb("next")
def next_segment(table: SegmentsTable) -> None:
    """Go on to the next segment in which something lands, or to the next declarations."""
    _require_ready(table)
    move_on(table)


@verb()
def step(table: SegmentsTable) -> None:
    """Go on to the very next segment, empty or not."""
    _require_ready(table)
    move_on(table, even_if_empty=True)


def join(table: SegmentsTable, newcomers: Sequence[Fighter]) -> None:
    """S19: in mid-round they roll their attacks, and keep those on segments still to open."""
    fight, d10s = table.fight, dice_of(table)
    plans = [] if fight.between else [Plan.of(table, who) for who in newcomers]
    for plan in plans:
        if plan.who.event:
            book_event(plan)
        elif not excuse(plan.who, fight.round):
            book(plan, Declaration(plan.who.id, Intention.ATTACK), table.options, d10s)
        if missed := [segment_of(action.at) for action in plan.actions if action.at <= fight.now]:
            plan.actions = [action for action in plan.actions if action.at > fight.now]
            plan.say(f"{plan.who} is too late for {listed(missed)} in this round.", "S19")
    adopt(table, *plans)


def leave(table: SegmentsTable, who: Fighter) -> None:
    turns.vacate(table, who)
    fight = table.fight
    table.change_fight(
        agenda=fight.agenda.rebooked({who.id: ()}),
        declarations=tuple(each for each in fight.declarations if each.who != who.id),
        casters=fight.casters - {who.id},
        deserted=fight.deserted or turns.due(fight) == [who.id],
    )


def settle(table: SegmentsTable) -> None:
    """G7: when the only one who was acting has left, the clock moves on."""
    if table.fight.deserted and not table.fight.wounds:
        table.change_fight(deserted=False)
        if not turns.due(table.fight):
            move_on(table)
