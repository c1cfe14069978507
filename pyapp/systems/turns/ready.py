"""Readying an action, and setting it off (C15 to C21)."""

from typing import Annotated

from attrs import evolve

from pyapp.engine.commands.kinds import Text
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import verb
from pyapp.engine.rules.roster import Present
from pyapp.engine.schedule.order import Acting, Place
from pyapp.engine.text.messages import Tone
from pyapp.systems.turns import flow, placing, surprise
from pyapp.systems.turns.actions import own_turn
from pyapp.systems.turns.rules import rules
from pyapp.systems.turns.state import Fighter, Hold, Holding, Turns
from pyapp.systems.turns.ties import owner

READY_MADE = {
    "caster": "attack a caster who starts a spell",
    "counter": "counter a spell",
    "brace": "brace against a charge",
}


def guard_ready(table: Turns) -> tuple[Fighter, Place]:
    creature, turn = own_turn(table)
    rules(table).guard_ready(table, turn)
    return creature, turn


@verb()
def ready(table: Turns, text: Annotated[str, Text(200, tuple(READY_MADE.values())), "Trigger"] = "") -> None:
    """The acting creature readies an action, which ends its turn. Ready-made: caster, counter, brace."""
    creature, turn = guard_ready(table)
    text = READY_MADE.get(text.casefold(), text)
    table.say(f"{creature} readies an action{f': “{text}”' if text else ''}.", "C15")
    flow.end_turn(table, turn.id, readied=True)
    if not table.creature(creature.id).down:
        table.change_fight(holds={**table.fight.holds, turn.id: Hold(Holding.READIED, table.fight.order.round, text)})


def guard_trigger(table: Turns, creature: Fighter) -> Place:
    turn = flow.held_by(table, creature, Holding.READIED)
    if turn is None:
        raise Refusal(f"{creature} has no readied action.", "C16")
    if not table.fight.order.acting:
        raise Refusal("Nobody is acting who could set it off.", "C16")
    if rules(table).ready_is_a_reaction:
        surprise.guard_reaction(table, creature)
    return turn


@verb()
def trigger(table: Turns, who: Present) -> None:
    """A readied action goes off at once. The next “next” returns to the interrupted turn."""
    turn = guard_trigger(table, who)
    order = table.fight.order
    cause = order.acting[-1]
    culprit, count = owner(table, order[cause.place]), order[cause.anchor].count
    if rules(table).ready_is_a_reaction:
        surprise.spend_reaction(table, who)
        table.say(
            f"{who} takes the readied action as a reaction to {culprit}, and stays on {turn.count}.", "", Tone.TURN
        )
        acting = Acting(turn.id, cause.anchor, readied=True)
    else:
        reason = table.say(f"{who} interrupts {culprit}, and moves from {turn.count} to {count}.", "C17", Tone.TURN)
        placing.move(table, turn.id, placing.ahead_of(cause.anchor), reason, used=True)
        acting = Acting(turn.id, turn.id, readied=True)
    holds = {**table.fight.holds, turn.id: evolve(table.fight.holds[turn.id], how=Holding.TRIGGERED)}
    table.change_fight(order=table.fight.order.pushed(acting), holds=holds)


def five_foot_step(table: Turns, creature: Fighter) -> str:
    if creature.id in table.fight.moved:
        return "It has moved in this round, so no 5-foot step (C20)."
    return "It has not moved in this round, so it may take a 5-foot step (C20)."


def remind_of_lost_spell(table: Turns, wounded: Fighter) -> None:
    order = table.fight.order
    if len(order.acting) < 2 or order[order.acting[-2].place].creature != wounded.id:
        return
    if table.fight.holds[order.acting[-1].place].trigger == READY_MADE["caster"]:
        table.say(f"{wounded} is hurt while starting a spell: the spell may be lost.", "C21", Tone.NOTICE)
