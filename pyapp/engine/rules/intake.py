"""From a stat block to a creature of the chosen system."""

from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from pyapp.engine.commands import Choice, Choices, Command, Copies, Flag, Refusal, When, Words, permits, verb, words
from pyapp.engine.core import Feature, Ruleset, Table
from pyapp.engine.core.queries import describe
from pyapp.engine.rules import names, reports, roster
from pyapp.engine.rules.common_fields import Fields, unused
from pyapp.engine.rules.learning import learn, scores_of
from pyapp.engine.rules.targets import Names
from pyapp.engine.state import Dice, StatBlock, Unforeseeable
from pyapp.engine.state.encounter import LONGEST_NAME, MODIFIER, MOST_CREATURES, Creature, Origin
from pyapp.engine.text import Phrase, Tone

LEFT_OUT = Phrase("left-out", "{name} is left out. {refusal}", tone=Tone.NOTICE)
WITHOUT_FIELD = Phrase("without-field", "{who} comes without its {field}. {refusal}", tone=Tone.NOTICE)
UNCHANGED = Phrase("hit-points-unchanged", "{who} is here already, with the same hit points.")
NO_BONUS = Phrase("no-bonus", "{system} has no initiative bonus, so that is left out.", tone=Tone.NOTICE)

_KEYS = {
    "dexterity": "dex",
    "intelligence": "int",
    "constitution_save": "con_save",
    "flat_footed_ac": "flat_ac",
    "max_hp": "hp",
    "temp_hp": "temp",
    "count": "copies",
}
"""This gives the keys of the fields that a stat block calls something else."""
_WHOLE_BONUS = {None: "bonus", "pf2": "perception"}
"""A bonus from these games is no sum of Dexterity and a modifier, so it is kept whole, under this key."""

CALLED_INITIATIVE = "Initiative roll"
"""This heads the column of `init`, because a column headed Init or Initiative holds the bonus."""


@frozen
class Draft:
    """An imported creature that the GM can still correct. Its fields are those of `add`; an empty one is a blank."""

    block: StatBlock
    fields: Mapping[str, Words]
    doubted: tuple[tuple[str, str], ...]
    """Each pair is the key of a field, and what is doubtful about it."""

    @property
    def doubts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(reason for _, reason in self.doubted))

    def corrected(self, fields: Mapping[str, Words]) -> "Draft":
        """Take in the GM's corrections. A value that was typed is no longer in doubt."""
        typed = {key for key, value in fields.items() if any(value) and value != self.fields.get(key)}
        doubted = tuple((key, reason) for key, reason in self.doubted if key not in typed)
        return evolve(self, fields={**self.fields, **fields}, doubted=doubted)


def columns(rules: Ruleset) -> dict[str, str]:
    """Give the label of each field for which a spreadsheet may have a column, by its key."""
    return {param.key: param.label for param in roster.creature_fields(rules)} | {"init": CALLED_INITIATIVE}


def draft(table: Table, block: StatBlock) -> Draft:
    # Dice in a cell are rolled when the creature is added. Until then they only have to be possible.
    rules, table = table.rules, _trial_table(table.rules)
    params = {p.key: p for p in roster.creature_fields(rules)}
    keys = _KEYS | {"initiative": rules.bonus_field}
    doubts = [(keys.get(doubt.field, doubt.field), doubt.reason) for doubt in block.doubts]
    fields: dict[str, Words] = {"name": (block.name[:LONGEST_NAME],), "copies": words(block.count)}
    for key, value in _plain_copies(block).items():
        if key not in params or (value is None and key not in ("hp", "ac", *dict(doubts))):
            continue
        fields[key] = words(value)
        if not permits(params[key].read, fields[key], table):
            fields[key] = ()
            doubts.append((key, f"{params[key].label} is given as {value}, which {rules.name} cannot use."))
    typed, refused = _typed_fields(table, block, fields)
    fields |= typed | dict.fromkeys(refused, ())
    parts = {key: value for key, value in fields.items() if key not in ("current_hp", rules.bonus_field)}
    for key, value in _own_fields(table, block, parts).items():
        if key not in typed:
            fields[key] = words(value)
        elif key == rules.bonus_field and block.initiative is not None and value is not None:
            fields[key] = words(value)
            if fields[key] != words(params[key].read(typed[key], table)):
                refused[key] = f"Init is {block.initiative:+}, so {key} is {value} here, not {typed[key][0]}."
    doubts = [*((key, reason) for key, reason in doubts if key not in typed), *refused.items()]
    return Draft(
        block, fields, tuple((key, reason) for key, reason in doubts if key in (*params, "name", "copies", "actions"))
    )


def _trial_table(rules: Ruleset) -> Table:
    return Table(rules, rules.new_encounter(), Dice(lambda sides: sides))


def _typed_fields(table: Table, block: StatBlock, copied: Fields) -> tuple[Fields, dict[str, str]]:
    """Read the note, and the cells that hold fields as they would be typed. Give the reason for each that is bad."""
    params = {param.key: param for param in roster.creature_fields(table.rules)}
    typed, refused = Fields(), dict[str, str]()
    for key, cell in (*block.fields, ("note", block.note)):
        if key not in params or not cell:
            continue
        param = params[key]
        given = tuple(cell.split("\n")) if isinstance(param.kind, Names) else (cell,)
        try:
            _model(table, {**copied, **typed, key: given})
        except Refusal as refusal:
            refused[key] = str(refusal)
            continue
        # The preview ticks its boxes by the exact words.
        if isinstance(param.kind, Choice | Flag):
            given = words(param.read(given, table))
        if given != words(param.default) or key == table.rules.bonus_field:
            typed[key] = given
    return typed, refused


def _spare_fields(rules: Ruleset, block: StatBlock) -> Fields:
    """Give what a stat block says that only other systems use, in their common terms, for a change of system."""
    doubted = {_KEYS.get(doubt.field, doubt.field) for doubt in block.doubts}
    copies = _plain_copies(block).items()
    spare = {key: words(value) for key, value in copies if value is not None or key in doubted}
    has_dexterity = block.modifiers.dexterity is not None
    if block.initiative is not None:
        spare["extra"] = words(block.other_initiative or 0)
        spare |= {key: words(block.initiative) for game, key in _WHOLE_BONUS.items() if block.game == game}
    elif "initiative" in doubted or not has_dexterity:
        spare["extra"] = ()
    if block.improved_initiative:
        spare["feats"] = ("improved",)
    if doubted & {"dex", "int", "level"} or not has_dexterity:
        spare["order"] = ()
    return unused(rules, spare)


def _own_fields(table: Table, block: StatBlock, copied: Mapping[str, Words]) -> dict[str, object]:
    """Ask the features what else the stat block gives them."""
    creature, fields = _model(table, copied), dict[str, object]()
    table.tell(Feature.import_fields, block, creature, fields)
    return fields


def _plain_copies(block: StatBlock) -> dict[str, object]:
    hurt = None not in (block.hp, block.max_hp) and block.hp != block.max_hp
    return {
        "side": block.side or "foe",
        "hp": block.hp if block.max_hp is None else block.max_hp,
        **({"current_hp": min(block.hp or 0, block.max_hp or 0)} if hurt else {}),
        "temp": block.temp_hp or None,
        "ac": block.ac,
        **scores_of(block),
        "saves": block.saves or None,
        "resist": block.resist or None,
        "weak": block.weak or None,
        "immune": block.immune or None,
        "level": block.level,
        "cr": block.cr or None,
        "xp": block.xp,
        "bab": block.bab,
        "attacks": block.attacks,
        "caster_level": block.caster_level,
        "concentration": block.concentration,
        "con_save": None
        if block.saves or block.constitution_save == block.modifiers.constitution
        else block.constitution_save,
        "dodge": block.dodge or None,
        "touch_ac": block.touch_ac,
        "flat_ac": block.flat_footed_ac,
        "advantage": block.initiative_advantage or None,
        "hidden": block.hidden or None,
    }


def _model(table: Table, fields: Mapping[str, Words]) -> Creature:
    return roster.edited(table, Creature(0, ""), _split(table, fields)[0])


def _split(table: Table, fields: Mapping[str, Words]) -> tuple[Fields, Fields]:
    """Part the fields that are filled in into a creature's own, and those that name others, who may be yet to come."""
    naming = {param.key for param in table.rules.fields if isinstance(param.kind, Names)}
    filled = {key: value for key, value in fields.items() if any(value)}
    return {k: v for k, v in filled.items() if k not in naming}, {k: v for k, v in filled.items() if k in naming}


def described(table: Table, drafted: Draft) -> str:
    """Say what a drafted creature would bring to initiative."""
    if table.rules.bonus_field in blanks(table, drafted):
        return "The initiative bonus is not known."
    try:
        creature = _model(table, drafted.fields)
    except Unforeseeable:
        return "Its dice are rolled when it is added."
    bonus = table.rules.facts["bonus"](table, creature) if "bonus" in table.rules.facts else None
    return describe(table, creature) + (f" = {bonus:+}" if isinstance(bonus, int) else "")


def blanks(table: Table, drafted: Draft) -> tuple[str, ...]:
    """Give the fields that are still to be filled in. A box that is not ticked is an answer."""
    wanted = {p.key for p in roster.creature_fields(table.rules) if not isinstance(p.kind, Flag | Choices)}
    return tuple(key for key, value in drafted.fields.items() if key in wanted and not any(value))


def validate(rules: Ruleset, drafted: Draft) -> None:
    """Refuse a draft that could not be added to any encounter."""
    try:
        _enlist(_trial_table(rules), drafted)
    except Refusal as refusal:
        raise Refusal(f"{drafted.block.name[:LONGEST_NAME]}: {refusal}") from None


@verb(when=When.ALWAYS)
def add_drafts(table: Table, *, data: Sequence[Draft]) -> None:
    """Add creatures from stat blocks. One that is refused is reported, and does not sink the rest."""
    new = [drafted for drafted in data if not _refreshed(table, drafted)]
    is_all_new, data = len(new) == len(data), new
    if len(table.everyone) + len(data) > MOST_CREATURES:
        raise Refusal(f"An encounter holds at most {MOST_CREATURES} creatures, and these are {len(data):,} more.")
    refusals, added = [], []
    for drafted in data:
        roll_back = table.checkpoint()
        try:
            added += [(creature.id, drafted) for creature in _enlist(table, drafted)]
        except Refusal as refusal:
            roll_back()
            refusals.append(table.say(LEFT_OUT(drafted.block.name[:LONGEST_NAME], refusal)))
    if is_all_new and len(refusals) == len(data):
        raise Refusal(refusals[0].text if refusals else "Nothing is chosen to add.")
    for who, drafted in added:
        for key, others in _split(table, drafted.fields)[1].items():
            try:
                table.replace_creature(roster.edited(table, table.creature(who), {key: others}))
            except Refusal as refusal:
                table.say(WITHOUT_FIELD(table.creature(who), key, refusal))
    # A follower may have been listed above its leader, and takes that one's side only now (E2).
    for who, _ in added:
        if (follower := table.creature(who)).follows:
            table.replace_creature(roster.amended(table, follower, {}))
            table.tell(Feature.on_edited, follower)


def _refreshed(table: Table, drafted: Draft) -> bool:
    """If a draft's token is here already, give that creature the draft's hit points."""
    block = drafted.block
    who = next((each for each in table.everyone if each.origin and each.origin.token == block.token != ""), None)
    if who is None or block.hp is None:
        return False
    hp = _model(table, drafted.fields).current_hp
    # Roll20 has no temporary hit points, so Segue's stand.
    temp = block.temp_hp or (0 if block.game else who.temp)
    if hp is None or (hp, temp) == (who.current_hp, who.temp):
        table.say(UNCHANGED(who))
    else:
        reports.take_health(table, who, hp, temp)
    return True


@verb(when=When.ALWAYS)
def add_lines(table: Table, *, data: Sequence[tuple[str, Command]]) -> None:
    """Add the creatures of a quick roster. Each `add` comes with the name of its line, for a refusal."""
    for where, line in data:
        known = len(table.everyone)
        try:
            roster.add.rule(table, **roster.add.read(table, _with_bonus(table, line)))
        except Refusal as refusal:
            raise Refusal(f"{where}: {refusal}") from None
        for creature in table.everyone[known:] if "bonus" in line.args else ():
            whole = MODIFIER.amount(line.args["bonus"], "The initiative bonus").most
            table.change_creature(creature, origin=Origin().sparing({"bonus": words(whole)}))


def _with_bonus(table: Table, line: Command) -> Command:
    """Take a line's `+2` as the whole initiative bonus, whatever its other fields add to it."""
    args = {**line.args, "numbered": ("yes",)}
    if "bonus" not in args:
        return Command("add", args)
    block = StatBlock(name="", initiative=MODIFIER.read(args.pop("bonus"), "The initiative bonus", table))
    if table.rules.bonus_field in args:
        raise Refusal(f"Give either the whole bonus, {block.initiative:+}, or {table.rules.bonus_field}.")
    given = _own_fields(table, block, {param.key: args[param.key] for param in table.rules.fields if param.key in args})
    fields = {key: words(value) for key, value in given.items() if value is not None}
    if not fields:
        table.say(NO_BONUS(table.rules.title))
    return Command("add", args | fields)


def _enlist(table: Table, drafted: Draft) -> Sequence[Creature]:
    block, (fields, _) = drafted.block, _split(table, drafted.fields)
    if block.token and any(each.origin and each.origin.token == block.token for each in table.everyone):
        raise Refusal("Its token is here already.")
    name = roster.add.params[0].read(fields.pop("name", ()), table)
    copies = Copies(1, MOST_CREATURES).read(fields.pop("copies", ("1",)), "Copies", table)
    name = names.share(table, name)
    text = "" if block.bestiary_key else block.text
    model = Creature(0, name)
    # A roster lists a group as numbered copies, one below another.
    above = table.everyone[-1] if table.everyone else model
    if above.group and above.kind == name.rpartition(" ")[0] and roster.GROUP.read(fields.get("group", ()), table):
        model, fields = evolve(model, group=above.group), fields | {"group": ()}
    known = len(table.everyone)
    roster.enlist(table, name, copies if copies > 1 else None, model, fields)
    origin = Origin(text, block.bestiary_key or "", block.token if copies == 1 else "", blanks=blanks(table, drafted))
    for creature in table.everyone[known:]:
        table.change_creature(creature, origin=origin.sparing(_spare_fields(table.rules, block)))
        learn(table, creature, block)
    return table.everyone[known:]


VERBS = (add_drafts, add_lines, reports.take_report)
