"""Changing the system of an encounter that has not started."""

from attrs import evolve

from pyapp.engine.commands import Refusal, words
from pyapp.engine.core import Ruleset, Table
from pyapp.engine.rules import effects
from pyapp.engine.rules.roster import edited, stated_fields
from pyapp.engine.state import Creature, Records
from pyapp.engine.text import Phrase, Tone

SWITCHED = Phrase("switched", "The system is now {system}.")
LEFT_BEHIND = Phrase("left-behind", "“{effect}” belongs to {system}, and is left behind.", tone=Tone.NOTICE)
LOSES_FIELD = Phrase("loses-field", "{who} loses its {field}. {refusal}", tone=Tone.NOTICE)
EVENT_MOVES = Phrase("event-moves", "{event} moves to 1. {refusal}", tone=Tone.NOTICE)


def carry_over(table: Table, rules: Ruleset) -> None:
    """Put the roster under other rules. A field goes along if those have it and take its value."""
    if table.started:
        raise Refusal("The system can only change before the start.")
    if rules is table.rules:
        return
    old = Table(table.rules, table.encounter)
    table.rules = rules
    table.change(system=rules.name, fight=Records(), options=Records(), creatures=(), effects=())
    table.say(SWITCHED(rules.name))
    table.change(creatures=tuple(_carried(creature, old, table) for creature in old.everyone))
    for effect in old.encounter.effects:
        if effect.detail or effect.segments:
            table.say(LEFT_BEHIND(effect, old.rules.name))
        else:
            effects.begin(table, evolve(effect, turn_of=None if effect.rounds else effect.turn_of))


def _carried(creature: Creature, old: Table, new: Table) -> Creature:
    carried = evolve(creature, stats=Records(), init=None)
    if creature.event:
        return _carried_event(evolve(carried, init=creature.init), new)
    known = {"init", *(param.key for param in new.rules.fields)}
    for param, value in stated_fields(old.rules, creature).items():
        try:
            carried = edited(new, carried, {param.key: words(value)}) if param.key in known else carried
        except Refusal as refusal:
            new.say(LOSES_FIELD(creature, param.key, refusal))
    return carried


def _carried_event(event: Creature, new: Table) -> Creature:
    try:
        return edited(new, event, {})
    except Refusal as refusal:
        new.say(EVENT_MOVES(event, refusal))
        return evolve(event, init=1)
