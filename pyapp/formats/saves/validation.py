"""Whether an encounter that was read is one that commands could have made, so that it cannot crash later."""

from itertools import pairwise
from typing import Any

from pyapp.engine.commands.command import words
from pyapp.engine.commands.kinds import Number, Text
from pyapp.engine.commands.refusals import require
from pyapp.engine.commands.verbs import fields_of
from pyapp.engine.core.table import AnyTable
from pyapp.engine.rules.counters import MOST_COUNTERS
from pyapp.engine.rules.effects import ONGOING
from pyapp.engine.state.encounter import LONGEST_NAME, MOST_EFFECTS, ROUNDS, AnyCreature, AnyEncounter, Effect


def verify(table: AnyTable, sound: AnyEncounter | None = None) -> None:
    """Refuse it, or not. The creatures and effects that it shares with a `sound` one are not looked at again."""
    encounter = table.encounter
    seen = set(map(id, (*sound.creatures, *sound.effects))) if sound else set()
    _verify_ids(encounter)
    _verify_text(table, encounter.title, "The title")
    _verify_fields(table, encounter.options)
    for key, series in encounter.series.items():
        require(key and min(series.last, series.last_seen, *series.retired) >= 0, "copies are numbered below 1")
    creatures = [creature for creature in encounter.creatures if id(creature) not in seen]
    for creature in creatures:
        verify_creature(table, creature)
    for effect in encounter.effects:
        if id(effect) not in seen:
            _verify_effect(table, effect)
    table.system.verify(table)
    for creature in creatures:
        table.system.admit(table, creature)


def _verify_ids(encounter: AnyEncounter) -> None:
    creatures, effects = [each.id for each in encounter.creatures], [each.id for each in encounter.effects]
    ids, known = creatures + effects, set(creatures)
    require(len(effects) <= MOST_EFFECTS, f"it has more than {MOST_EFFECTS:,} effects")
    require(len(set(ids)) == len(ids), "an id is used twice")
    require(min(ids, default=1) > 0 and max(ids, default=0) <= encounter.last_id, "an id is impossible")
    require(all(a < b for a, b in pairwise(creatures)), "its creatures are out of order")
    require(len({each.name.casefold() for each in encounter.creatures}) == len(known), "two creatures share a name")
    require(all(known.issuperset(each.targets) for each in encounter.effects), "an effect is on an unknown creature")


def _verify_text(table: AnyTable, text: str, label: str, longest: int = 100) -> None:
    Text(longest).read((text,), label, table)
    require(len(text) <= longest, f"{label} is too long")


def _verify_fields(table: AnyTable, record: Any) -> None:
    """A value is sound if typing it in would give that value."""
    for param in fields_of(record.__class__):
        value, kind = getattr(record, param.name), param.kind
        if value == param.default or (type(kind) is Number and kind.least <= value <= kind.most):
            continue
        require(param.read(words(value), table) == value, f"{param.label} has an impossible value")


def verify_creature(table: AnyTable, creature: AnyCreature) -> None:
    require(creature.name.strip(), "a creature has no name")
    _verify_text(table, creature.name, "A name", LONGEST_NAME)
    _verify_fields(table, creature)
    _verify_fields(table, creature.stats)
    now, most = creature.current_hp, creature.max_hp
    require(most is None or (now is not None and now <= most), f"{creature} has impossible hit points")
    require(not creature.event or creature.init is not None, f"{creature} is an event with no time")
    require(creature.group is None or 0 < creature.group <= table.encounter.last_id, f"{creature} has no such group")
    require(creature.copy is None or creature.name.endswith(f" {creature.copy}"), f"{creature} is wrongly numbered")
    require(creature.seen_as is None or (creature.copy and creature.seen_as >= 0), f"{creature} is wrongly numbered")
    labels = {counter.label.casefold() for counter in creature.counters}
    require(len(labels) == len(creature.counters) <= MOST_COUNTERS, f"{creature} has impossible counters")
    for counter in creature.counters:
        _verify_text(table, counter.label, "A counter's label")
        require(counter.label and 0 <= counter.left <= counter.most, f"{creature} has an impossible counter")


def _verify_effect(table: AnyTable, effect: Effect) -> None:
    require(effect.label.strip(), "an effect has no label")
    for text in (effect.label, effect.detail, effect.save):
        _verify_text(table, text, "The text of an effect")
    for dice in filter(None, (effect.damage, effect.healing)):
        ONGOING.amount((dice,), f"“{effect}”")
    require(0 < len(effect.targets) == len(set(effect.targets)), f"“{effect}” has impossible targets")
    require(effect.value is None or effect.value >= 0, f"“{effect}” has an impossible value")
    spans = [span for span in (effect.rounds, effect.segments) if span is not None]
    require(all(ROUNDS.least <= span <= ROUNDS.most for span in spans), f"“{effect}” lasts an impossible time")
    # Its owner may have left since, so it need not be a creature that is here.
    require(effect.turn_of is None or 0 < effect.turn_of <= table.encounter.last_id, f"“{effect}” waits on nobody")
