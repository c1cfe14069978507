"""What comes round with each of a creature's turns: ongoing damage and healing, saves, and counters."""

from attrs import evolve

from pyapp.engine.commands import read_amount
from pyapp.engine.core import Table
from pyapp.engine.rules import effects
from pyapp.engine.rules.health import heal, hurt
from pyapp.engine.state.encounter import Edge
from pyapp.engine.text import Phrase, Tone

EFFECT_ON = Phrase("effect-on", "“{effect}” on {who}")
FROM_EFFECT = Phrase("from-effect", "from “{effect}”")
SAVE_DUE = Phrase("save-due", "Reminder: {who} has a save to make against “{effect}”, {save}.", tone=Tone.NOTICE)


def start_turn(table: Table, creature_id: int) -> None:
    effects.turn_starts(table, creature_id)
    upkeep(table, creature_id, Edge.START)


def end_turn(table: Table, creature_id: int) -> None:
    upkeep(table, creature_id, Edge.END)
    effects.turn_ends(table, creature_id)


def upkeep(table: Table, creature_id: int, edge: Edge) -> None:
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
        for amount, apply in ((effect.damage, hurt), (effect.healing, heal)):
            if amount:
                points = table.total(read_amount(amount), EFFECT_ON(effect, creature))
                apply(table, creature, max(points, effects.ONGOING.least), FROM_EFFECT(effect))
        if effect.save and not table.creature(creature_id).passed_over:
            table.say(SAVE_DUE(creature, effect, effect.save))
