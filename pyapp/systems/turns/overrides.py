"""The GM has the last word (G9)."""

from typing import Annotated

from pyapp.engine.commands.kinds import Choice, Name, Number
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules.roster import AnyonePresent
from pyapp.engine.schedule.order import Place
from pyapp.engine.state.encounter import COUNT, AnyCreature
from pyapp.engine.text.messages import Tone
from pyapp.systems.turns import flow, placing
from pyapp.systems.turns.rules import Opening
from pyapp.systems.turns.state import Fighter, Holding, Turns

TurnNumber = Annotated[int | None, Number(1, 99), "Turn", "Of several, in the order gained"]


def numbered_turn(table: Turns, creature: Fighter, number: int | None) -> Place:
    turns = table.fight.order.turns_of(creature.id)
    if number and number > len(turns):
        raise Refusal(f"{creature} has no turn {number}: it has {len(turns)}.")
    return turns[(number or 1) - 1]


@verb("place")
def set_count(table: Turns, who: AnyonePresent, to: Annotated[int, COUNT, "Count"], *, turn: TurnNumber = None) -> None:
    """Override: put a turn on a count, behind whoever is there."""
    place = numbered_turn(table, who, turn)
    reason = table.say(f"{who} moves from {place.count} to {to}.", "G9", Tone.OVERRIDE)
    placing.move(table, place.id, placing.last_on_its_count, reason, count=to)


@verb()
def move(
    table: Turns,
    who: AnyonePresent,
    where: Annotated[str, Choice(("before", "after")), "Where"],
    other: Annotated[AnyCreature, Name(events=True, present=True), "Of whom"],
    *,
    turn: TurnNumber = None,
    other_turn: Annotated[int | None, Number(1, 99), "Their turn"] = None,
) -> None:
    """Override: move a turn directly before or after another, on that one's count."""
    place, beside = numbered_turn(table, who, turn), numbered_turn(table, other, other_turn)
    if place is beside:
        raise Refusal(f"{who} cannot go {where} itself.")
    reason = table.say(f"{who} moves from {place.count} to {beside.count}, {where} {other}.", "G9", Tone.OVERRIDE)
    placing.move(table, place.id, (placing.ahead_of if where == "before" else placing.behind)(beside.id), reason)


@verb()
def give(table: Turns, who: AnyonePresent, *, turn: TurnNumber = None) -> None:
    """Override: give the turn to anyone. No place moves, and the turn that was under way is still to come."""
    place = numbered_turn(table, who, turn)
    acting = table.fight.order.acting
    if acting and acting[-1].place == place.id:
        raise Refusal(f"{who} is already acting.")
    table.say(f"{who} gets the turn.", "G9", Tone.OVERRIDE)
    while acting := table.fight.order.acting:
        if acting[-1].readied:
            flow.end_current(table)
        else:
            flow.step_aside(table)
    waiting = flow.held_by(table, who, Holding.WAITING)
    if waiting and waiting.id != place.id:
        flow.lose_delayed_turn(table, waiting, "another of its turns begins", "F13")
    limited = flow.opening_of(table, who) is Opening.LIMITED
    flow.take(table, table.fight.order[place.id], Opening.LIMITED if limited else Opening.FULL, insist=True)
