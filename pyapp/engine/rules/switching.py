"""Changing the game of an encounter, or the system of one that has not started (A1)."""

from collections.abc import Sequence

from attrs import evolve

from pyapp.engine.commands import Refusal, Trait, words
from pyapp.engine.core import Feature, Ruleset, Table
from pyapp.engine.rules import effects
from pyapp.engine.rules.common_fields import common_fields, fitted, with_fields
from pyapp.engine.rules.health import note_fall_or_rise
from pyapp.engine.rules.roster import creature_fields, edited, stated_fields
from pyapp.engine.state import Creature, Effect, Records
from pyapp.engine.state.encounter import Origin
from pyapp.engine.text import Phrase, Tone

SWITCHED = Phrase("switched", "The system is now {system}.")
GAME_CHOSEN = Phrase("game-chosen", "The game is now {game}.", "A1")
LEFT_BEHIND = Phrase("left-behind", "“{effect}” belongs to {system}, and is left behind.", tone=Tone.NOTICE)
LOSES_FIELD = Phrase("loses-field", "{who} loses its {field}. {refusal}", tone=Tone.NOTICE)
NOW_BLANK = Phrase("now-blank", "{who} is to be filled in. Its source did not settle: {fields}.", tone=Tone.NOTICE)
EVENT_MOVES = Phrase("event-moves", "{event} moves to 1. {refusal}", tone=Tone.NOTICE)


def change_game(table: Table, rules: Ruleset, game: str) -> None:
    """Play on with another game. What only the old one knew of, such as its death saves, is dropped."""
    old, before, table.rules = table.rules, table.everyone, rules
    table.change(game=game, fight=_known(table.encounter.fight, rules.state_records))
    table.say(GAME_CHOSEN(game))
    table.change(creatures=tuple(fitted(rules, _refitted(each, old, table)) for each in before))
    for effect in table.encounter.effects:
        if _is_dropped(effect, old, rules):
            effects.end(table, effect, rule="")
    for creature in before:
        note_fall_or_rise(table, creature)


def _is_dropped(effect: Effect, old: Ruleset, new: Ruleset) -> bool:
    return effect.label.casefold() in old.own_effects - new.own_effects


def _known(records: Records, classes: Sequence[type]) -> Records:
    return Records(tuple(record for record in records.items if type(record) in classes))


def _refitted(creature: Creature, old: Ruleset, new: Table) -> Creature:
    """Set aside the fields that only the old game has, such as a flat-footed AC, and take up any for the new one."""
    gone, gained = set(old.fields) - set(new.rules.fields), {p.key for p in set(new.rules.fields) - set(old.fields)}
    origin = creature.origin or Origin()
    spare = origin.spare_fields | {
        p.key: words(value) for p, value in stated_fields(old, creature).items() if p in gone
    }
    origin = origin.sparing({key: value for key, value in spare.items() if key not in gained})
    stats = _known(creature.stats, new.rules.field_records)
    creature = evolve(creature, stats=stats, origin=None if origin == Origin() else origin)
    return edited(new, creature, taken) if (taken := {key: spare[key] for key in gained & spare.keys()}) else creature


def carry_over(table: Table, rules: Ruleset) -> None:
    """Put the roster under other rules. Each creature gets the fields that adding it there would give."""
    if table.started:
        raise Refusal("The system can only change before the start.")
    if rules is table.rules:
        return
    old = Table(table.rules, table.encounter)
    table.rules = rules
    # What the game remembers, such as who concentrates on what, holds under any system.
    remembered = _known(old.encounter.fight, rules.game_records)
    table.change(system=rules.name, fight=remembered, options=Records(), creatures=(), effects=())
    table.say(SWITCHED(rules.name))
    table.change(creatures=tuple(_carried(creature, old, table) for creature in old.everyone))
    for effect in old.encounter.effects:
        if effect.detail or effect.segments or _is_dropped(effect, old.rules, rules):
            table.say(LEFT_BEHIND(effect, old.rules.name))
            table.tell(Feature.on_effect_ended, effect)
        else:
            effects.begin(table, evolve(effect, turn_of=None if effect.rounds else effect.turn_of))


def _carried(creature: Creature, old: Table, new: Table) -> Creature:
    carried = fitted(new.rules, evolve(creature, stats=Records(), init=None))
    if creature.event:
        return _carried_event(evolve(carried, init=creature.init), new)
    known = {param.key: param for param in creature_fields(new.rules)}
    stated = stated_fields(old.rules, creature).items()
    one_fight = {p.key: words(value) for p, value in stated if Trait.ONE_FIGHT in p.traits and p.key in known}
    carried, refused = with_fields(new, carried, common_fields(old.rules, creature) | one_fight)
    for key, refusal in refused.items():
        new.say(LOSES_FIELD(creature, key, refusal))
    if blanks := [known[key].label for key in _blanks(carried) if key not in _blanks(creature)]:
        new.say(NOW_BLANK(creature, blanks))
    return carried


def _blanks(creature: Creature) -> tuple[str, ...]:
    return creature.origin.blanks if creature.origin else ()


def _carried_event(event: Creature, new: Table) -> Creature:
    try:
        return edited(new, event, {})
    except Refusal as refusal:
        new.say(EVENT_MOVES(event, refusal))
        return evolve(event, init=1)
