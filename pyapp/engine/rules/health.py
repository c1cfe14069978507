"""Hit points (G3)."""

from typing import Annotated

from pyapp.engine.commands.kinds import Names, Number
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.commands.verbs import When, verb
from pyapp.engine.core.table import AnyTable
from pyapp.engine.state.encounter import AnyCreature
from pyapp.engine.text.messages import Tone

POINTS = Number(0, 99_999)
LOWEST = -99_999

Targets = Annotated[tuple[AnyCreature, ...], Names(), "Targets"]


def hurt(table: AnyTable, creature: AnyCreature, points: int, how: str = "") -> None:
    before = table.creature(creature.id)
    soaked = min(before.temp, points)
    left = before.current_hp
    if left is not None:
        left = max(left - (points - soaked), min(left, 0) if table.system.stops_at_zero else LOWEST)
    after = table.change_creature(before, current_hp=left, temp=before.temp - soaked)
    soak = f", {soaked} of it from temporary hit points" if soaked else ""
    table.say(f"{after} takes {points}{how}{soak}{_left(after)}.")
    if points:
        table.system.wounded(table, before, points)
    note_fall_or_rise(table, before)


def mend(table: AnyTable, creature: AnyCreature, points: int, how: str = "") -> None:
    before = table.creature(creature.id)
    healed = before.current_hp
    if healed is not None:
        healed = min(healed + points, POINTS.most if before.max_hp is None else before.max_hp)
    after = table.change_creature(before, current_hp=healed)
    table.say(f"{after} heals {points}{how}{_left(after)}.")
    note_fall_or_rise(table, before)


def _left(creature: AnyCreature) -> str:
    return "" if creature.current_hp is None else f", and has {creature.current_hp} left"


def note_fall_or_rise(table: AnyTable, before: AnyCreature) -> None:
    after = table.creature(before.id)
    if after.down and not before.down:
        table.say(f"{after} is down.", "G3", Tone.NOTICE)
        table.system.fell(table, after)
    elif before.down and not after.down:
        table.say(f"{after} is up again.", "G3")
        table.system.rose(table, after)


@verb(when=When.ALWAYS)
def damage(
    table: AnyTable,
    targets: Targets,
    points: Annotated[int, POINTS, "Damage"],
    *,
    half: Annotated[tuple[AnyCreature, ...], Names(), "Half"] = (),
    double: Annotated[tuple[AnyCreature, ...], Names(), "Double"] = (),
) -> None:
    """Deal damage. Targets named in half= take half, rounded down, and those in double= take double."""
    hit, halved, doubled = ({creature.id for creature in named} for named in (targets, half, double))
    if strays := (halved | doubled) - hit:
        raise Refusal(f"Half and double are for targets only. Add {table.names(sorted(strays))} to the targets.")
    if both := halved & doubled:
        raise Refusal(f"{table.names(sorted(both))} cannot take both half and double.")
    for target in targets:
        if target.id in halved:
            hurt(table, target, points // 2, f" (half of {points})")
        elif target.id in doubled:
            hurt(table, target, points * 2, f" (double {points})")
        else:
            hurt(table, target, points)


@verb(when=When.ALWAYS)
def heal(table: AnyTable, targets: Targets, points: Annotated[int, POINTS, "Healing"]) -> None:
    """Heal, up to the maximum."""
    for target in targets:
        mend(table, target, points)


@verb(when=When.ALWAYS)
def temp(table: AnyTable, targets: Targets, points: Annotated[int, POINTS, "Temporary hit points"]) -> None:
    """Give temporary hit points. They do not add up: a target keeps the higher number."""
    for target in targets:
        after = table.change_creature(target, temp=max(target.temp, points))
        table.say(f"{after} has {after.temp} temporary hit points.")


VERBS = (damage, heal, temp)
