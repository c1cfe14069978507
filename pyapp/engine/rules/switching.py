"""Changing the system of an encounter that has not started."""

from attrs import evolve

from pyapp.engine.commands.command import words
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import fields_of
from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.core.table import AnyTable, Table
from pyapp.engine.rules import effects
from pyapp.engine.rules.roster import edited
from pyapp.engine.state.encounter import AnyCreature
from pyapp.engine.text.messages import Tone


def carry_over(old: AnyTable, system: AnySystem) -> AnyTable:
    """The same roster in another system. A field goes along if that system has it and takes its value."""
    if old.started:
        raise Refusal("The system can only change before the start.")
    if system is old.system:
        return old
    fresh = system.new_encounter()
    bare = evolve(old.encounter, system=system.name, fight=fresh.fight, options=fresh.options, creatures=(), effects=())
    new = Table(system, bare, old.dice)
    new.say(f"The system is now {system.name}.")
    new.change(creatures=tuple(_carried(creature, old, new) for creature in old.everyone))
    for effect in old.encounter.effects:
        if effect.detail or effect.segments:
            new.say(f"“{effect}” belongs to {old.system.name}, and is left behind.", tone=Tone.NOTICE)
        else:
            effects.begin(new, evolve(effect, turn_of=None if effect.rounds else effect.turn_of))
    return new


def _carried(creature: AnyCreature, old: AnyTable, new: AnyTable) -> AnyCreature:
    carried = evolve(creature, stats=new.system.stats(), init=None)
    if creature.event:
        return _carried_event(evolve(carried, init=creature.init), new)
    known = {param.key for param in fields_of(new.system.stats)}
    values = {param: getattr(creature.stats, param.name) for param in fields_of(old.system.stats)}
    fields = {param.key: value for param, value in values.items() if param.key in known and value != param.default}
    for key, value in (fields | ({} if creature.init is None else {"init": creature.init})).items():
        try:
            carried = edited(new, carried, {key: words(value)})
        except Refusal as refusal:
            new.say(f"{creature} loses its {key}. {refusal}", tone=Tone.NOTICE)
    return carried


def _carried_event(event: AnyCreature, new: AnyTable) -> AnyCreature:
    try:
        new.system.admit(new, event)
    except Refusal as refusal:
        new.say(f"{event} moves to 1. {refusal}", tone=Tone.NOTICE)
        return evolve(event, init=1)
    return event
