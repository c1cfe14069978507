"""A creature's lasting fields in terms common to all systems, by which it moves from one system to another.

Most fields mean the same everywhere. A feature translates any that does not, such as the initiative modifier.
What a system has no field for waits in the creature's origin, for a system that has. An empty value is a blank.
"""

from collections.abc import Mapping

from attrs import evolve

from pyapp.engine.commands import Refusal, Trait, Words, words
from pyapp.engine.core import Feature, Ruleset, Table
from pyapp.engine.rules import roster
from pyapp.engine.rules.health import HitPoints, with_health
from pyapp.engine.state import COUNT
from pyapp.engine.state.encounter import Creature, Origin

Fields = dict[str, Words]


def number_in(fields: Mapping[str, Words], key: str, default: int = 0) -> int:
    """Read one of some common fields as a number. One that is blank or missing gives the default."""
    return COUNT.amount(fields[key], key).most if fields.get(key) else default


def common_fields(rules: Ruleset, creature: Creature) -> Fields:
    """Give the lasting fields that the system's features hold for a creature, and those that wait in its origin."""
    origin, keys = creature.origin or Origin(), {param.key for param in rules.fields}
    fields = {key: value for key, value in origin.spare_fields.items() if key not in keys}
    for param, value in roster.stated_fields(rules, creature).items():
        if param.key in keys and Trait.ONE_FIGHT not in param.traits:
            fields[param.key] = words(value)
    fields |= {key: () for key in origin.blanks if key in keys}
    _empty_table(rules).tell(Feature.to_common, creature, fields)
    return fields


def with_fields(table: Table, creature: Creature, common: Mapping[str, Words]) -> tuple[Creature, dict[str, Refusal]]:
    """Give a creature the fields that this system has and takes, and give the refusal of each that it does not take."""
    params = {param.key: param for param in roster.creature_fields(table.rules)}
    fields, refused = dict(common), dict[str, Refusal]()

    def read(key: str) -> Creature:
        try:
            return roster.edited(table, creature, {key: fields[key]}) if fields.get(key) else creature
        except Refusal as refusal:
            refused[key] = refusal
            return creature

    for key in params:
        creature = creature if key == table.rules.bonus_field else read(key)
    _empty_table(table.rules).tell(Feature.from_common, creature, fields)
    creature = read(table.rules.bonus_field)
    # It keeps no earlier blank of a field that it has just been given anew, or that this system does not have.
    origin, own = creature.origin or Origin(), {param.key for param in table.rules.fields}
    blanks = [key for key in origin.blanks if key in params.keys() - own]
    blanks += [key for key in params if key in own and fields.get(key) == ()]
    origin = evolve(origin, blanks=tuple(blanks)).sparing(unused(table.rules, common))
    return evolve(creature, origin=None if origin == Origin() else origin), refused


def unused(rules: Ruleset, common: Mapping[str, Words]) -> Fields:
    """Give those of some common fields for which a system has no use."""
    fields, keys = dict(common), {param.key for param in roster.creature_fields(rules)}
    _empty_table(rules).tell(Feature.from_common, Creature(0, ""), fields)
    return {key: value for key, value in fields.items() if key not in keys}


def fitted(rules: Ruleset, creature: Creature) -> Creature:
    """Bring a creature's hit points within its maximum and the game's floor (G3), and its state into line (D1)."""
    current, most = creature.current_hp, creature.max_hp
    if most is not None:
        current = most if current is None else min(current, most)
    if current is not None and rules.feature(HitPoints).stop_at_zero:
        current = max(current, 0)
    return with_health(_empty_table(rules), creature, current)


def _empty_table(rules: Ruleset) -> Table:
    """Make a table on which no effect bears on a creature's numbers."""
    return Table(rules, rules.new_encounter())
