"""What comes round with each of a creature's turns: ongoing damage and healing, saves, and counters."""

from attrs import evolve

from pyapp.engine.commands.amounts import read_amount
from pyapp.engine.core.table import AnyTable
from pyapp.engine.rules import effects
from pyapp.engine.rules.health import hurt, mend
from pyapp.engine.state.encounter import Edge
from pyapp.engine.text.messages import Tone


def start_turn(table: AnyTable, creature_id: int) -> None:
    effects.turn_starts(table, creature_id)
    upkeep(table, creature_id, Edge.START)


def end_turn(table: AnyTable, creature_id: int) -> None:
    upkeep(table, creature_id, Edge.END)
    effects.turn_ends(table, creature_id)


def upkeep(table: AnyTable, creature_id: int, edge: Edge) -> None:
    creature = table.find(creature_id)
    if creature is None:
        return
    if edge is Edge.START and any(counter.refills and counter.left < counter.most for counter in creature.counters):
        full = tuple(evolve(each, left=each.most) if each.refills else each for each in creature.counters)
        table.change_creature(creature, counters=full)
    for effect in table.effects_on(creature):
        # One effect's damage can end another, by breaking concentration.
        if effect.upkeep is not edge or table.effect(effect.id) is None:
            continue
        for amount, apply in ((effect.damage, hurt), (effect.healing, mend)):
            if amount:
                points = table.total(read_amount(amount), f"“{effect}” on {creature}")
                apply(table, creature, max(points, effects.ONGOING.least), f" from “{effect}”")
        if effect.save and not table.creature(creature_id).passed_over:
            table.say(f"{creature} saves against “{effect}”: {effect.save}.", tone=Tone.NOTICE)
