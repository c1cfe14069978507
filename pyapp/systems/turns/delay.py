"""Delaying a turn, and resuming it (C10 to C14)."""

from typing import Annotated

from attrs import evolve

from pyapp.engine.commands.kinds import Flag
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules.roster import Present
from pyapp.engine.schedule.order import Place
from pyapp.engine.state.encounter import COUNT
from pyapp.systems.turns import flow, placing
from pyapp.systems.turns.actions import own_turn, progress_of
from pyapp.systems.turns.rules import Opening, rules
from pyapp.systems.turns.state import Fighter, Hold, Holding, Turns
from pyapp.systems.turns.ties import owner


def guard_delay(table: Turns) -> tuple[Fighter, Place]:
    creature, turn = own_turn(table)
    if progress_of(table, turn).actions:
        raise Refusal(f"{creature} has already spent an action, and cannot delay.", "C10")
    return creature, turn


@verb()
def delay(table: Turns, count: Annotated[int | None, COUNT, "Count"] = None) -> None:
    """The acting creature delays: to a count, or until it resumes."""
    creature, turn = guard_delay(table)
    fight = table.fight
    clock = fight.order[fight.order.acting[-1].anchor].count
    table.change_fight(
        order=fight.order.stopped(turn.id),
        holds={**fight.holds, turn.id: Hold(Holding.WAITING if count is None else Holding.NAMED, fight.order.round)},
        progress={**fight.progress, turn.id: evolve(fight.progress[turn.id], delayed=True)},
    )
    if count is None:
        table.say(f"{creature} delays, and waits.", "C10")
        return
    allowed = rules(table).named_counts
    if allowed is None:
        raise Refusal(f"In {table.system.name} a delay names no count. Delay, and resume when it is time.")
    if count not in allowed:
        raise Refusal(f"A count named for a delay is from {allowed[0]} to {allowed[-1]}, not {count}.", "F5")
    later = count > clock
    reason = table.say(f"{creature} delays from {clock} to {count}{' of the next round' if later else ''}.", "C10")
    placing.move(table, turn.id, placing.last_on_its_count, reason, count=count, used=later)


def guard_going_ahead(table: Turns) -> None:
    order = table.fight.order
    turn = order[order.acting[-1].place]
    if order.acting[-1].readied:
        raise Refusal("A creature resumes between turns, never inside one.", "C11")
    if progress_of(table, turn).actions:
        raise Refusal(f"{owner(table, turn)} has already spent an action. Resume behind that turn.", "C11")


@verb()
def resume(
    table: Turns, who: Present, *, before: Annotated[bool, Flag(), "Before", "Ahead of the current turn"] = False
) -> None:
    """A waiting creature goes directly behind the current turn or, with before, takes over at once."""
    turn = flow.held_by(table, who, Holding.WAITING)
    if turn is None or not table.fight.order.acting:
        named = flow.held_by(table, who, Holding.NAMED)
        raise Refusal(f"{who} named a count, and acts on {named.count}." if named else f"{who} is not waiting.", "C11")
    order = table.fight.order
    acting = rules(table).resumes_behind(order.acting)
    where = f"{owner(table, order[acting.place])}, on {order[acting.anchor].count}"
    if before:
        guard_going_ahead(table)
        reason = table.say(f"{who} resumes ahead of {where}.", "C11")
        placing.move(table, turn.id, placing.ahead_of(acting.anchor), reason)
        flow.step_aside(table)
        flow.take(table, table.fight.order[turn.id], Opening.FULL)
    else:
        reason = table.say(f"{who} resumes behind {where}.", "C11")
        placing.move(table, turn.id, placing.behind_those_who_spoke(acting.anchor), reason, used=False)
        table.change_fight(holds={**table.fight.holds, turn.id: Hold(Holding.RESUMED, order.round)})


def end_delay(table: Turns, creature: Fighter) -> None:
    """G4: going down ends a delay."""
    for how in (Holding.WAITING, Holding.NAMED):
        while turn := flow.held_by(table, creature, how):
            # A count named for this round was the delayed turn itself, and goes with it.
            if how is Holding.NAMED and table.fight.holds[turn.id].round == table.fight.order.round:
                placing.change_place(table, turn.id, used=True)
            flow.lose_delayed_turn(table, turn, "it is down", "G4")
