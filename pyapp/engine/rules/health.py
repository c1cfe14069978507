"""Hit points (G3)."""

from typing import Annotated

from attrs import frozen

from pyapp.engine.commands import Number, Refusal, When, verb
from pyapp.engine.core import Feature, Table
from pyapp.engine.rules.targets import Names, Targets
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase, Sentence, Tone

HURT = Phrase("takes", "{who} takes {points}[ {how}][, {soaked} of it from temporary hit points][, and has {hp} left].")
HEALS = Phrase(
    "heals", "{who} heals {points}[ {how}][, and has {hp} left][: the other {spare} would pass its maximum]."
)
HALF = Phrase("half", "(half of {points})")
DOUBLE = Phrase("double", "(double {points})")
DOWN = Phrase("down", "{who} is down.", "G3", Tone.NOTICE)
UP_AGAIN = Phrase("up-again", "{who} is up again.", "G3")
TEMPORARY = Phrase("temporary", "{who} has {points:temporary hit point}.")

POINTS = Number(0, 99_999)
LOWEST = -99_999

Damage = Annotated[int, POINTS, "Damage"]
Halved = Annotated[tuple[Creature, ...], Names(), "Half"]
Doubled = Annotated[tuple[Creature, ...], Names(), "Double"]


def hurt(table: Table, creature: Creature, points: int, how: Sentence | None = None) -> None:
    before = table.creature(creature.id)
    soaked = min(before.temp, points)
    left = before.current_hp
    if left is not None:
        left = max(left - (points - soaked), min(left, 0) if table.rules.feature(HitPoints).stop_at_zero else LOWEST)
    after = table.change_creature(before, current_hp=left, temp=before.temp - soaked)
    table.say(HURT(after, points, how, soaked or None, left))
    if points:
        table.tell(Feature.on_wounded, before, points)
    note_fall_or_rise(table, before)


def heal(table: Table, creature: Creature, points: int, how: Sentence | None = None) -> None:
    before = table.creature(creature.id)
    healed = before.current_hp
    if healed is not None:
        healed = min(healed + points, POINTS.most if before.max_hp is None else before.max_hp)
    after = table.change_creature(before, current_hp=healed)
    gained = points if healed is None else healed - (before.current_hp or 0)
    table.say(HEALS(after, gained, how, healed, points - gained or None))
    note_fall_or_rise(table, before)


def note_fall_or_rise(table: Table, before: Creature) -> None:
    after = table.creature(before.id)
    if after.down and not before.down:
        table.say(DOWN(after))
        table.tell(Feature.on_fell, after)
    elif before.down and not after.down:
        table.say(UP_AGAIN(after))
        table.tell(Feature.on_rose, after)


@verb(when=When.ALWAYS)
def damage(table: Table, targets: Targets, points: Damage, *, half: Halved = (), double: Doubled = ()) -> None:
    """Deal damage. Targets named in half= take half, rounded down, and those in double= take double."""
    hit, halved, doubled = ({creature.id for creature in named} for named in (targets, half, double))
    if strays := (halved | doubled) - hit:
        raise Refusal(f"Half and double are for targets only. Add {table.names(sorted(strays))} to the targets.")
    if both := halved & doubled:
        raise Refusal(f"{table.names(sorted(both))} cannot take both half and double.")
    for target in targets:
        if target.id in halved:
            hurt(table, target, points // 2, HALF(points))
        elif target.id in doubled:
            hurt(table, target, points * 2, DOUBLE(points))
        else:
            hurt(table, target, points)


@verb("heal", when=When.ALWAYS)
def heal_targets(table: Table, targets: Targets, points: Annotated[int, POINTS, "Healing"]) -> None:
    """Heal, up to the maximum."""
    for target in targets:
        heal(table, target, points)


@verb(when=When.ALWAYS)
def temp(table: Table, targets: Targets, points: Annotated[int, POINTS, "Temporary hit points"]) -> None:
    """Give temporary hit points. They do not add up: a target keeps the higher number."""
    for target in targets:
        after = table.change_creature(target, temp=max(target.temp, points))
        table.say(TEMPORARY(after, after.temp))


@frozen
class HitPoints(Feature):
    """Damage, healing and temporary hit points (G3). Every game has this feature."""

    stop_at_zero: bool = False

    verbs = (damage, heal_targets, temp)
