"""Effects, and what the start and the end of a turn do to them (G5)."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pyapp.engine.commands import Choice, Flag, Number, Refusal, Text, Unrolled, When, Words, pick, read_fields, verb
from pyapp.engine.core import Feature, Table
from pyapp.engine.rules.targets import Condition, Targets, TurnEdge
from pyapp.engine.state.encounter import MOST_EFFECTS, ROUNDS, Creature, Edge, Effect
from pyapp.engine.text import Phrase, Sentence, Tone

FOR_ROUNDS = Phrase("for-rounds", "for {rounds:round}")
FOR_SEGMENTS = Phrase("for-segments", "for {segments:segment}")
UNTIL_REMOVED = Phrase("until-removed", "until removed")
UNTIL_TURN = Phrase("until-turn", "until the {edge} of {who}'s next turn")
UNTIL_VACANCY = Phrase("until-vacancy", "until the {edge} of a turn whose owner has left")
BEGINS = Phrase("effect-begins", "{targets}: {effect}[, {detail},] {lasting}.")
ENDS = Phrase("effect-ends", "“{effect}” ends on {targets}.")
VALUE_SET = Phrase("value-set", "{targets}: {label} is now {value}.")

ONGOING = Unrolled(1, 99_999)
"""An effect's damage or healing is rolled anew in each turn."""

Rounds = Annotated[int | None, ROUNDS, "Rounds"]
Label = Annotated[str, Condition(), "Effect"]
Which = Annotated[int | None, Number(1, MOST_EFFECTS), "Which", "Of several with that label, oldest first"]
Value = Annotated[int, Number(0, 999), "Value"]


def lasting(table: Table, effect: Effect) -> Sentence:
    """Say how long an effect has left."""
    if effect.rounds or effect.segments:
        return FOR_ROUNDS(effect.rounds) if effect.rounds else FOR_SEGMENTS(effect.segments)
    if effect.turn_of is None:
        return UNTIL_REMOVED()
    owner = table.find(effect.turn_of)
    return UNTIL_TURN(effect.edge, owner) if owner else UNTIL_VACANCY(effect.edge)


def begin(table: Table, effect: Effect, **fields: Any) -> None:
    if len(table.encounter.effects) >= MOST_EFFECTS:
        raise Refusal(f"An encounter holds at most {MOST_EFFECTS:,} effects.")
    table.change(effects=(*table.encounter.effects, effect))
    logged = len(table.log)
    table.tell(Feature.on_effect_began, effect, fields)
    if begun := table.effect(effect.id):
        table.say(BEGINS(table.names(begun.targets), begun, begun.detail, lasting(table, begun)), at=logged)


def end(table: Table, effect: Effect, rule: str = "G5", only: Iterable[int] | None = None) -> None:
    """End an effect on all of its targets, or `only` on some."""
    current = table.effect(effect.id)
    if current is None:
        return
    freed = current.targets if only is None else tuple(only)
    table.say(ENDS(current, table.names(freed), rule=rule, tone=Tone.NOTICE if rule else Tone.PLAIN))
    if remaining := tuple(target for target in current.targets if target not in freed):
        table.change_effect(current, targets=remaining)
    else:
        table.change(effects=tuple(each for each in table.encounter.effects if each is not current))
        table.tell(Feature.on_effect_ended, current)


def lose_a_round(table: Table, effect: Effect) -> None:
    """Take a round off an effect, and end it if that was its last."""
    current = table.effect(effect.id)
    if current and current.rounds and current.rounds > 1:
        table.change_effect(current, rounds=current.rounds - 1)
    else:
        end(table, effect)


def tied_to(table: Table, creature_id: int) -> list[Effect]:
    """Give the effects that wait for a creature's turn."""
    return [effect for effect in table.encounter.effects if effect.turn_of == creature_id]


def turn_starts(table: Table, creature_id: int) -> None:
    """Run down the effects that wait for a creature's turn to start, even if that creature has left."""
    for effect in tied_to(table, creature_id):
        if effect.edge is Edge.START:
            lose_a_round(table, effect)
        else:
            table.change_effect(effect, armed=True)


def turn_ends(table: Table, creature_id: int) -> None:
    for effect in tied_to(table, creature_id):
        if effect.edge is Edge.END and effect.armed:
            end(table, effect)


@verb("effect", when=When.ALWAYS, fields=lambda rules: rules.effect_fields)
def add_effect(
    table: Table,
    targets: Targets,
    label: Label,
    *,
    rounds: Rounds = None,
    until: Annotated[tuple[str, Creature] | None, TurnEdge(), "Until"] = None,
    value: Annotated[int | None, Number(0, 999), "Value", "As in frightened 2"] = None,
    damage: Annotated[str, ONGOING, "Damage each turn"] = "",
    heal: Annotated[str, ONGOING, "Healing each turn"] = "",
    save: Annotated[str, Text(), "Save each turn", "A reminder, such as Wis DC 15"] = "",
    at: Annotated[Edge, Choice(tuple(Edge)), "At the turn's"] = Edge.START,
    secret: Annotated[bool, Flag(), "Secret", "Players do not see it"] = False,
    fields: Mapping[str, Words],
) -> None:
    """Add an effect: for some rounds, until the start or end of a creature's next turn, or until removed."""
    extra = read_fields(table.rules.effect_fields, fields, table)
    segments = extra.pop("segments", None)
    if sum(duration is not None for duration in (rounds, until, segments)) > 1:
        raise Refusal("An effect has one duration. Give only one.", "G5")
    edge, owner = until or (Edge.START, None)
    ids = tuple(target.id for target in targets)
    # A value falls for each target at its own pace, so each gets an effect of its own.
    for sharing in [ids] if value is None else [(target,) for target in ids]:
        effect = Effect(
            table.new_id(),
            label,
            sharing,
            value,
            rounds=rounds,
            segments=segments,
            turn_of=owner.id if owner else None,
            edge=Edge(edge),
            armed=not (owner and table.started and table.scheduler.in_turn(table, owner)),
            damage=damage,
            healing=heal,
            save=save,
            upkeep=at,
            secret=secret,
        )
        begin(table, effect, **extra)


def _labelled(table: Table, target: Creature, label: str, which: int | None) -> list[Effect]:
    effects = table.effects_on(target)
    label = pick(f"effect on {target} called", label, (effect.label for effect in effects))
    copies = [effect for effect in effects if effect.label.casefold() == label.casefold()]
    if which and which > len(copies):
        raise Refusal(f"{target} has only {len(copies)} of “{label}”.")
    return [copies[which - 1]] if which else copies


@verb(when=When.ALWAYS)
def clear(table: Table, targets: Targets, label: Label, *, which: Which = None) -> None:
    """Remove an effect."""
    for target, found in [(target, _labelled(table, target, label, which)) for target in targets]:
        for effect in found:
            end(table, effect, rule="", only=[target.id])


@verb("value", when=When.ALWAYS)
def set_value(table: Table, targets: Targets, label: Label, value: Value, *, which: Which = None) -> None:
    """Change the value of an effect, such as frightened. At 0 it ends."""
    for target in targets:
        for effect in _labelled(table, target, label, which):
            if value == 0:
                end(table, effect, rule="", only=[target.id])
            else:
                table.change_effect(effect, value=value)
                table.say(VALUE_SET(table.names(effect.targets), effect.label, value))


VERBS = (add_effect, clear, set_value)
