"""Creatures kept apart from any encounter: the members of a party, and the GM's own."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from pyapp.engine.commands import Refusal, Trait, When, Words, verb, words
from pyapp.engine.core import Table
from pyapp.engine.rules import names, roster
from pyapp.engine.rules.intake import WITHOUT_FIELD
from pyapp.engine.rules.validation import validate_creature
from pyapp.engine.state.encounter import Counter, Creature, Origin, Side
from pyapp.engine.text import Phrase, some_of

HERE_ALREADY = Phrase("here-already", "Here already, and not added again: {names}.")
PARTY_SAVED = Phrase("party-saved", "{names}: saved as the party “{party}”.")
CAUGHT_UP = Phrase("caught-up", "{who} comes as the party's last fight or rest left it[, with {hp:hit point}].")


@frozen
class SavedCreature:
    """A creature as it is kept between fights, which can be added under any system."""

    name: str
    fields: Mapping[str, Words]
    """These are the fields of any system, by key, as they would be typed."""
    current_hp: int | None = None
    max_hp: int | None = None
    counters: tuple[Counter, ...] = ()
    origin: Origin | None = None

    def rested(self) -> "SavedCreature":
        counters = tuple(evolve(counter, left=counter.most) for counter in self.counters)
        return evolve(self, current_hp=self.current_hp if self.max_hp is None else self.max_hp, counters=counters)


def saved(table: Table, who: Creature, earlier: SavedCreature | None = None) -> SavedCreature:
    """Keep a creature's lasting fields. What its `earlier` self had for other systems stays."""
    here = {param.key for param in roster.creature_fields(table.rules)}
    fields = {key: value for key, value in (earlier.fields if earlier else {}).items() if key not in here}
    for param, value in roster.stated_fields(table.rules, who).items():
        if Trait.ONE_FIGHT not in param.traits and param.key not in ("current_hp", "max_hp"):
            fields[param.key] = words(value)
    return SavedCreature(who.name, fields, who.current_hp, who.max_hp, who.counters, who.origin)


def party_of(creature: Creature) -> str:
    return creature.origin.party if creature.origin else ""


def carried_over(one: Creature | SavedCreature) -> tuple[object, ...]:
    """Give what a party member carries from one fight to the next, for comparing."""
    return one.name, one.current_hp, one.max_hp, one.counters


def _enlist(table: Table, stored: SavedCreature) -> None:
    """Add a saved creature with the fields that this system has and takes."""
    model = _with_health(table, Creature(0, stored.name), stored)
    for param in roster.creature_fields(table.rules):
        if param.key in stored.fields:
            try:
                model = roster.edited(table, model, {param.key: stored.fields[param.key]})
            except Refusal as refusal:
                table.say(WITHOUT_FIELD(model, param.key, refusal))
    roster.enlist(table, stored.name, None, evolve(model, origin=stored.origin), {})


def _with_health(table: Table, creature: Creature, stored: SavedCreature) -> Creature:
    changed = evolve(creature, current_hp=stored.current_hp, max_hp=stored.max_hp, counters=stored.counters)
    validate_creature(table, changed)
    return changed


@verb(when=When.ALWAYS)
def add_saved(table: Table, *, data: SavedCreature) -> None:
    """Add one of the GM's own creatures. If the name is taken, both get numbers."""
    _enlist(table, evolve(data, name=names.share(table, data.name)))


@verb(when=When.ALWAYS)
def add_party(table: Table, name: roster.NewName, *, data: Sequence[SavedCreature]) -> None:
    """Add those of a party's members who are not here yet."""
    absent = [member for member in data if table.named(member.name) is None]
    if not absent:
        raise Refusal(f"Everyone in “{name}” is here already.")
    if here := [member.name for member in data if member not in absent]:
        table.say(HERE_ALREADY(some_of(here)))
    for member in absent:
        _enlist(table, member)


@verb(when=When.ALWAYS)
def form_party(table: Table, *, data: str) -> None:
    """Make everyone on the party's side a member of the party of this name."""
    side = [creature for creature in table.everyone if creature.side is Side.PARTY and not creature.event]
    if not side:
        raise Refusal("Nobody here is on the party's side.")
    for each in side:
        table.change_creature(each, origin=evolve(each.origin or Origin(), party=data))
    table.say(PARTY_SAVED(some_of(side), data))


@verb(when=When.PREPARING)
def catch_up(table: Table, *, data: Mapping[tuple[str, str], SavedCreature]) -> None:
    """Give members the hit points and counters that their parties have for them, by party and name."""
    for creature in table.everyone:
        member = data.get((party_of(creature), creature.name))
        if member and carried_over(member) != carried_over(creature):
            with suppress(Refusal):
                table.replace_creature(_with_health(table, creature, member))
                table.say(CAUGHT_UP(creature, member.current_hp))


VERBS = (add_saved, add_party, form_party, catch_up)
