"""A creature apart from any encounter or system: its fields as they would be typed."""

from collections.abc import Mapping

from attrs import evolve, frozen

from pyapp.engine.commands.command import Words, words
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import fields_of
from pyapp.engine.core.table import AnyTable
from pyapp.engine.rules import roster
from pyapp.engine.state.encounter import AnyCreature, Counter, Creature, Origin
from pyapp.engine.text.messages import Tone
from pyapp.formats.saves.validation import verify_creature

OF_ONE_FIGHT = frozenset({"init", "arrives", "hidden", "temp", "unaware", "ambusher", "surprise", "misses", "readied"})
"""Fields that tell how a creature came into one fight, and are not kept."""


@frozen
class Kept:
    name: str
    fields: Mapping[str, Words]
    """By key, and of any system."""
    current_hp: int | None = None
    max_hp: int | None = None
    counters: tuple[Counter, ...] = ()
    origin: Origin | None = None

    def rested(self) -> "Kept":
        counters = tuple(evolve(counter, left=counter.most) for counter in self.counters)
        return evolve(self, current_hp=self.current_hp if self.max_hp is None else self.max_hp, counters=counters)


def keep(table: AnyTable, creature: AnyCreature, earlier: Kept | None = None) -> Kept:
    """What its `earlier` self had for other systems stays."""
    values = {
        param.key: (getattr(record, param.name), param.default)
        for record, params in ((creature, fields_of(Creature)), (creature.stats, fields_of(table.system.stats)))
        for param in params
    }
    fields = {key: value for key, value in (earlier.fields if earlier else {}).items() if key not in values}
    apart = {*OF_ONE_FIGHT, "current_hp", "max_hp"}
    fields |= {key: words(value) for key, (value, default) in values.items() if value != default and key not in apart}
    return Kept(creature.name, fields, creature.current_hp, creature.max_hp, creature.counters, creature.origin)


def enlist(table: AnyTable, kept: Kept, copies: int | None = None) -> None:
    """Add it with the fields that this system has and takes."""
    model = evolve(roster.blank(table), name=kept.name)
    model = with_health(table, model, kept)
    for param in (*fields_of(Creature), *fields_of(table.system.stats)):
        if param.key in kept.fields:
            try:
                model = roster.edited(table, model, {param.key: kept.fields[param.key]})
            except Refusal as refusal:
                table.say(f"{model} comes without its {param.key}. {refusal}", tone=Tone.NOTICE)
    roster.enlist(table, kept.name, copies, evolve(model, origin=kept.origin), {})


def with_health(table: AnyTable, creature: AnyCreature, kept: Kept) -> AnyCreature:
    changed = evolve(creature, current_hp=kept.current_hp, max_hp=kept.max_hp, counters=kept.counters)
    verify_creature(table, changed)
    return changed
