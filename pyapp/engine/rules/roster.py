"""Adding, editing and removing creatures and events (G6 to G8, P3)."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from attrs import evolve

from pyapp.engine.commands.command import Command, Words, words
from pyapp.engine.commands.kinds import Copies, Flag, Name, Text
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import Param, When, fields_of, read_fields, values_of, verb
from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.core.table import AnyTable
from pyapp.engine.rules import effects, names
from pyapp.engine.rules.arrivals import arrive
from pyapp.engine.rules.health import POINTS, note_fall_or_rise
from pyapp.engine.state.encounter import COUNT, LONGEST_NAME, MOST_CREATURES, AnyCreature, Creature, Side
from pyapp.engine.text.prose import listed

Who = Annotated[AnyCreature, Name(), "Creature"]
Present = Annotated[AnyCreature, Name(present=True), "Creature"]
Anyone = Annotated[AnyCreature, Name(events=True), "Creature"]
AnyonePresent = Annotated[AnyCreature, Name(events=True, present=True), "Creature"]
NewName = Annotated[str, Text(LONGEST_NAME), "Name"]
HowMany = Annotated[int | None, Copies(1, MOST_CREATURES), "Copies"]

HP = Param("hp", POINTS, "Hit points")
GROUP = Param("group", Flag(), "Group", "Copies share one roll", default=False)


def creature_fields(system: AnySystem) -> tuple[Param, ...]:
    return (HP, *fields_of(Creature), GROUP, *fields_of(system.stats))


def edited(table: AnyTable, creature: AnyCreature, fields: Mapping[str, Words]) -> AnyCreature:
    """The creature with these fields read into it."""
    shared = read_fields((HP, *fields_of(Creature)), fields, table)
    if "hp" in shared:
        hp = shared.pop("hp")
        shared = {"current_hp": hp, "max_hp": hp} | shared
    stats = evolve(creature.stats, **read_fields(fields_of(table.system.stats), fields, table))
    creature = evolve(creature, stats=stats, **shared)
    current, most = creature.current_hp, creature.max_hp
    if most is not None and current is not None and current > most and "current_hp" in fields:
        raise Refusal(f"{creature} cannot have {current} hit points: its maximum is {most}.", "G3")
    if most is not None and (current is None or current > most):
        creature = evolve(creature, current_hp=most)
    table.system.admit(table, creature)
    return _with_blanks_settled(table, creature, fields)


def _with_blanks_settled(table: AnyTable, creature: AnyCreature, fields: Mapping[str, Words]) -> AnyCreature:
    if not (creature.origin and creature.origin.blanks):
        return creature
    settled = {*fields, *(["hp"] * (creature.current_hp is not None))}
    # Whoever edits a creature's own fields has seen the bonus that they make.
    settled |= {table.system.bonus_field for param in fields_of(table.system.stats) if param.key in fields}
    blanks = tuple(key for key in creature.origin.blanks if key not in settled)
    return evolve(creature, origin=evolve(creature.origin, blanks=blanks))


def written(creature: AnyCreature) -> dict[str, Words]:
    """Its fields, as they would be typed."""
    fields = {"name": creature.name, "group": creature.group is not None}
    fields |= values_of(creature) | values_of(creature.stats)
    return {key: words(value) for key, value in fields.items()}


def enlist(table: AnyTable, name: str, copies: int | None, model: AnyCreature, fields: Mapping[str, Words]) -> None:
    """Add one creature or several copies. Each reads the fields anew, so `hp=2d8` differs among them."""
    if len(table.everyone) + (copies or 1) > MOST_CREATURES:
        raise Refusal(f"An encounter holds at most {MOST_CREATURES} creatures.")
    numbered = copies is not None or names.has_copies(table, name)
    grouped = GROUP.read(fields.get("group", ()), table)
    newcomers: list[AnyCreature] = []
    for _ in range(copies or 1):
        full_name, number = names.next_copy(table, name) if numbered else names.claim(table, name)
        creature = evolve(model, id=table.new_id(), name=full_name, copy=number, seen_as=None)
        if grouped:
            creature = evolve(creature, group=newcomers[0].id if newcomers else creature.id)
        newcomers.append(edited(table, creature, fields))
        table.change(creatures=(*table.everyone, newcomers[-1]))
    table.say(f"Added {listed(newcomers, most=6)}.")
    _join(table, [creature for creature in newcomers if creature.arrives is None])


def _join(table: AnyTable, newcomers: Sequence[AnyCreature]) -> None:
    if table.started and (joining := [*newcomers, *arrive(table, table.system.round(table))]):
        table.system.join(table, joining)


def blank(table: AnyTable) -> AnyCreature:
    return Creature(0, "", table.system.stats())


@verb(when=When.ALWAYS, fields=creature_fields)
def add(
    table: AnyTable,
    name: NewName,
    copies: HowMany = None,
    *,
    numbered: Annotated[bool, Flag(), "Number them", "If the name is taken, both get numbers"] = False,
    fields: Mapping[str, Words],
) -> None:
    """Add a creature, or several numbered copies. After the start it joins the fight."""
    taken = table.named(name)
    if numbered:
        name = names.share(table, name)
    elif taken and copies is None and not names.has_copies(table, name):
        again = Command("add", {**fields, "name": (name,), "numbered": ("yes",)})
        raise Refusal(
            f"There is already a {taken}. Give the flag “numbered” to number them, or choose another name.",
            "G8",
            instead=("Number them", again),
        )
    enlist(table, name, copies, blank(table), fields)


@verb(when=When.ALWAYS)
def copy(table: AnyTable, who: Who, copies: HowMany = None) -> None:
    """Add unhurt copies of a creature. They roll for themselves."""
    if who.copy is None:
        names.number_the_original(table, who)
    counters = tuple(evolve(counter, left=counter.most) for counter in who.counters)
    unhurt = who.current_hp if who.max_hp is None else who.max_hp
    model = evolve(who, current_hp=unhurt, temp=0, init=None, group=None, counters=counters)
    enlist(table, who.kind, copies or 1, model, {})


@verb(when=When.ALWAYS)
def event(
    table: AnyTable,
    name: NewName,
    at: Annotated[int, COUNT, "Count or segment"],
    *,
    hidden: Annotated[bool, Flag(), "Hidden", "Players do not see it"] = False,
) -> None:
    """Add an event, such as a lair action, on a fixed count or segment of every round. It loses ties."""
    enlist(table, name, None, evolve(blank(table), side=Side.NEUTRAL, init=at, hidden=hidden, event=True), {})


@verb("set", when=When.ALWAYS, fields=creature_fields)
def set_fields(
    table: AnyTable,
    who: Anyone,
    *,
    name: Annotated[str, Text(LONGEST_NAME), "Name"] = "",
    fields: Mapping[str, Words],
) -> None:
    """Edit a creature. A field left empty goes back to its default. The order stays as it is."""
    if not name and not fields:
        raise Refusal(f"Say what to change about {who}, such as hp=20.")
    if who.event and (set(fields) - {"init", "hidden", "note", "arrives"} or fields.get("init") in [(), ("",)]):
        raise Refusal(f"{who} is an event: it has a name, a count or segment (init), a note, and may be hidden.", "P3")
    after = _regrouped(table, _renamed(table, edited(table, who, fields), name), fields)
    waited = not table.is_present(who)
    if table.started and not waited and after.arrives is not None:
        raise Refusal(f"{who} is already in the fight.", "G6")
    table.change(creatures=tuple(after if each.id == who.id else each for each in table.everyone))
    changes = [f"{key} {', '.join(value) or 'cleared'}" if key != "note" else key for key, value in fields.items()]
    table.say(f"{who}: {listed(changes + ([f'now called {name}'] if name else []))}.")
    _join(table, [after] if waited and after.arrives is None else [])
    note_fall_or_rise(table, who)


def _renamed(table: AnyTable, creature: AnyCreature, name: str) -> AnyCreature:
    if not name or name.casefold() == creature.name.casefold():
        return evolve(creature, name=name or creature.name)
    name, number = names.claim(table, name)
    names.retire(table, creature)
    return evolve(creature, name=name, copy=number, seen_as=None)


def _regrouped(table: AnyTable, creature: AnyCreature, fields: Mapping[str, Words]) -> AnyCreature:
    if "group" not in fields:
        return creature
    if not GROUP.read(fields["group"], table):
        # The group goes by its first member's id, which that member takes along when it leaves.
        rest = [each for each in table.everyone if each.group == creature.id and each.id != creature.id]
        for each in rest:
            table.change_creature(each, group=rest[0].id)
        return evolve(creature, group=None)
    kin = (each.group for each in table.everyone if each.group and each.kind == creature.kind)
    return evolve(creature, group=creature.group or next(kin, creature.id))


@verb(when=When.ALWAYS)
def remove(table: AnyTable, who: Anyone) -> None:
    """Take a creature or an event out."""
    table.say(f"{who} leaves.")
    for effect in table.effects_on(who):
        effects.end(table, effect, rule="", only=[who.id])
    names.retire(table, who)
    table.system.removed(table, who)
    if table.started and table.is_present(who):
        table.system.leave(table, who)
    else:
        # It never had a place that these could go by.
        for effect in effects.tied_to(table, who.id):
            effects.end(table, effect)
    table.change(creatures=tuple(each for each in table.everyone if each.id != who.id))


VERBS = (add, copy, event, set_fields, remove)
