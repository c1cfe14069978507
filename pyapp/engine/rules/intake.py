"""From a stat block to a creature of the chosen system."""

from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from pyapp.engine.commands.command import Words, words
from pyapp.engine.commands.kinds import Choices, Copies, Flag
from pyapp.engine.commands.refusals import Refusal, permits
from pyapp.engine.core import gate
from pyapp.engine.core.ruleset import AnySystem
from pyapp.engine.core.table import AnyTable, Table
from pyapp.engine.rules import names, roster
from pyapp.engine.state.dice import Dice, Unforeseeable
from pyapp.engine.state.encounter import LONGEST_NAME, MOST_CREATURES, AnyCreature, Counter, Origin
from pyapp.engine.state.statblock import StatBlock
from pyapp.engine.text.messages import Tone

_KEYS = {
    "dexterity": "dex",
    "intelligence": "int",
    "constitution_save": "con_save",
    "flat_footed_ac": "flat_ac",
    "max_hp": "hp",
    "temp_hp": "temp",
    "count": "copies",
}
"""Of the fields that a stat block calls something else."""


@frozen
class Draft:
    """What the GM can still correct. Its fields are those of `add`, and an empty one is a blank."""

    block: StatBlock
    fields: Mapping[str, Words]
    doubted: tuple[tuple[str, str], ...]
    """The key of a field, and what is doubtful about it."""

    @property
    def doubts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(reason for _, reason in self.doubted))

    def corrected(self, fields: Mapping[str, Words]) -> "Draft":
        """A value that the GM has typed is in no doubt."""
        typed = {key for key, value in fields.items() if any(value) and value != self.fields.get(key)}
        doubted = tuple((key, reason) for key, reason in self.doubted if key not in typed)
        return evolve(self, fields={**self.fields, **fields}, doubted=doubted)


def draft(table: AnyTable, block: StatBlock) -> Draft:
    system = table.system
    params = {p.key: p for p in roster.creature_fields(system) if p.key not in system.unused_fields}
    keys = _KEYS | {"initiative": system.bonus_field}
    doubts = [(keys.get(doubt.field, doubt.field), doubt.reason) for doubt in block.doubts]
    fields: dict[str, Words] = {"name": (block.name[:LONGEST_NAME],), "copies": words(block.count)}
    for key, value in _plain_copies(block).items():
        if key not in params or (value is None and key not in ("hp", "ac", *dict(doubts))):
            continue
        fields[key] = words(value)
        if not permits(params[key].read, fields[key], table):
            fields[key] = ()
            doubts.append((key, f"{params[key].label} is given as {value}, which {system.name} cannot use."))
    own = system.fields_from(block, _model(table, {key: value for key, value in fields.items() if key != "current_hp"}))
    fields |= {key: words(value) for key, value in own.items()}
    return Draft(block, fields, tuple((key, reason) for key, reason in doubts if key in (*params, "name", "copies")))


def _plain_copies(block: StatBlock) -> dict[str, object]:
    def score(ability: str) -> int | None:
        """Where a game has modifiers alone, the lowest score that gives the modifier."""
        stated, modifier = getattr(block.scores, ability), getattr(block.modifiers, ability)
        return max(10 + 2 * modifier, 0) if stated is None and modifier is not None else stated

    hurt = None not in (block.hp, block.max_hp) and block.hp != block.max_hp
    return {
        "side": block.side or "foe",
        "hp": block.hp if block.max_hp is None else block.max_hp,
        **({"current_hp": min(block.hp or 0, block.max_hp or 0)} if hurt else {}),
        "temp": block.temp_hp or None,
        "ac": block.ac,
        "dex": score("dexterity"),
        "int": score("intelligence"),
        "level": block.level if block.level is None else max(block.level, 1),
        "bab": block.bab,
        "attacks": block.attacks,
        "caster_level": block.caster_level,
        "concentration": block.concentration,
        "con_save": block.constitution_save,
        "dodge": block.dodge or None,
        "flat_ac": block.flat_footed_ac,
        "advantage": block.initiative_advantage or None,
        "hidden": block.hidden or None,
    }


def _model(table: AnyTable, fields: Mapping[str, Words]) -> AnyCreature:
    return roster.edited(table, roster.blank(table), {key: value for key, value in fields.items() if any(value)})


def described(table: AnyTable, drafted: Draft) -> str:
    """What it would bring to initiative."""
    if table.system.bonus_field in blanks(table, drafted):
        return "The initiative bonus is not known."
    try:
        creature = _model(table, drafted.fields)
    except Unforeseeable:
        return "Its dice are rolled when it is added."
    bonus = table.system.facts.get("bonus")
    return table.system.describe(table, creature) + (f" = {bonus(table, creature):+}" if bonus else "")


def blanks(table: AnyTable, drafted: Draft) -> tuple[str, ...]:
    """The fields that are still to be filled in. A box that is not ticked is an answer."""
    wanted = {p.key for p in roster.creature_fields(table.system) if not isinstance(p.kind, Flag | Choices)}
    return tuple(key for key, value in drafted.fields.items() if key in wanted and not any(value))


def verify(system: AnySystem, drafted: Draft) -> None:
    """Refuse one that could not be added to any encounter."""
    try:
        _enlist(Table(system, system.new_encounter(), Dice(lambda sides: sides)), drafted)
    except Refusal as refusal:
        raise Refusal(f"{drafted.block.name[:LONGEST_NAME]}: {refusal}") from None


def take_in(table: AnyTable, drafts: Sequence[Draft]) -> None:
    """Add them all. One that is refused is reported, and does not sink the rest."""
    if len(table.everyone) + len(drafts) > MOST_CREATURES:
        raise Refusal(f"An encounter holds at most {MOST_CREATURES} creatures, and these are {len(drafts):,} more.")
    refusals = []
    for drafted in drafts:
        before, told = table.encounter, len(table.events)
        try:
            _enlist(table, drafted)
        except Refusal as refusal:
            table.encounter = before
            del table.events[told:]
            refusals.append(table.say(f"{drafted.block.name[:LONGEST_NAME]} is left out. {refusal}", tone=Tone.NOTICE))
    if len(refusals) == len(drafts):
        raise Refusal(refusals[0].text if refusals else "Nothing is chosen to add.")
    gate.settle(table)


def _enlist(table: AnyTable, drafted: Draft) -> None:
    block, fields = drafted.block, {key: value for key, value in drafted.fields.items() if any(value)}
    if block.token and any(each.origin and each.origin.token == block.token for each in table.everyone):
        raise Refusal("Its token is here already.")
    name = roster.add.params[0].read(fields.pop("name", ()), table)
    copies = Copies(1, MOST_CREATURES).read(fields.pop("copies", ("1",)), "Copies", table)
    name = names.share(table, name)
    text = "" if block.bestiary_key else block.text
    uses = block.legendary_actions
    model = evolve(
        roster.blank(table), counters=(Counter("legendary actions", uses, uses, refills=True),) if uses else ()
    )
    known = len(table.everyone)
    roster.enlist(table, name, copies if copies > 1 else None, model, fields)
    origin = Origin(text, block.bestiary_key or "", block.token if copies == 1 else "", blanks=blanks(table, drafted))
    for creature in table.everyone[known:]:
        table.change_creature(creature, origin=origin)
