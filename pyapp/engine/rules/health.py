"""Hit points (G3)."""

from typing import Annotated

from attrs import evolve, frozen

from pyapp.engine.commands import Number, Refusal, When, verb
from pyapp.engine.core import Feature, Table
from pyapp.engine.rules.targets import Targets, Who
from pyapp.engine.state import Creature, Side
from pyapp.engine.state.encounter import Life
from pyapp.engine.state.results import Blow
from pyapp.engine.text import Phrase, Sentence, Tone

HURT = Phrase("takes", "{who} takes {points}[ {how}][, {soaked} of it from temporary hit points][, and has {hp} left].")
HEALS = Phrase(
    "heals", "{who} heals {points}[ {how}][, and has {hp} left][: the other {spare} would pass its maximum]."
)
DEAD_UNHEALED = Phrase(
    "dead-unhealed", "{who} is dead, and gains nothing from healing. Revive brings it back.", "D1", Tone.NOTICE
)
DISABLED = Phrase("disabled", "{who} is disabled, at exactly 0 hit points.", "D4", Tone.NOTICE)
DOWN = Phrase("down", "{who} is down.", "G3", Tone.NOTICE)
REVIVED = Phrase("revived", "{who} is revived, with 1 hit point.", "D1")
UP_AGAIN = Phrase("up-again", "{who} is up again.", "G3")
TEMPORARY = Phrase("temporary", "{who} has {points:temporary hit point}.")

POINTS = Number(0, 99_999)
LOWEST = -99_999


def with_health(table: Table, creature: Creature, hp: int | None) -> Creature:
    """Give the creature with these hit points, and with the state that the game makes of them (D1, D4)."""
    rules, life = table.rules.feature(HitPoints), creature.life
    if hp is None or hp > 0 or life is Life.DISABLED or creature.side is not Side.PARTY:
        life = Life.USUAL
    if hp == 0 and rules.disabled_at_zero and life is not Life.DEAD:
        life = Life.DISABLED
    return (
        creature if (hp, life) == (creature.current_hp, creature.life) else evolve(creature, current_hp=hp, life=life)
    )


def hurt(table: Table, creature: Creature, blow: Blow, how: Sentence | None = None) -> None:
    before, points = table.creature(creature.id), blow.points
    if before.dead:
        return
    soaked = min(before.temp, points)
    left = before.current_hp
    if left is not None:
        left = max(left - (points - soaked), min(left, 0) if table.rules.feature(HitPoints).stop_at_zero else LOWEST)
    after = table.replace_creature(evolve(with_health(table, before, left), temp=before.temp - soaked))
    table.say(HURT(after, points, how, soaked or None, left))
    logged = len(table.log)
    if points:
        table.tell(Feature.on_wounded, before, blow)
    # Only now is it known whether the wound kills, which is said in place of the fall.
    _say_fall_or_rise(table, before, at=logged)
    _tell_fall_or_rise(table, before)


def heal(table: Table, creature: Creature, points: int, how: Sentence | None = None) -> None:
    before = table.creature(creature.id)
    if before.dead:
        table.say(DEAD_UNHEALED(before))
        return
    healed = before.current_hp
    if healed is not None:
        healed = min(healed + points, POINTS.most if before.max_hp is None else before.max_hp)
    after = table.replace_creature(with_health(table, before, healed))
    gained = points if healed is None else healed - (before.current_hp or 0)
    table.say(HEALS(after, gained, how, healed, points - gained or None))
    note_fall_or_rise(table, before)
    if points:
        table.tell(Feature.on_healed, table.creature(before.id))


def note_fall_or_rise(table: Table, before: Creature) -> None:
    if before.dead and not (after := table.creature(before.id)).down:
        table.tell(Feature.on_revived, after)
    _say_fall_or_rise(table, before)
    _tell_fall_or_rise(table, before)


def _say_fall_or_rise(table: Table, before: Creature, at: int | None = None) -> None:
    after = table.creature(before.id)
    if after.life is Life.DISABLED and before.life is not Life.DISABLED:
        table.say(DISABLED(after), at=at)
    elif after.down != before.down and not after.dead:
        table.say(DOWN(after) if after.down else UP_AGAIN(after), at=at)


def _tell_fall_or_rise(table: Table, before: Creature) -> None:
    after = table.creature(before.id)
    if after.down != before.down:
        table.tell(Feature.on_fell if after.down else Feature.on_rose, after)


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


@verb(when=When.ALWAYS)
def revive(table: Table, who: Who) -> None:
    """Bring a creature that is dead or down back, with 1 hit point."""
    if not who.down:
        raise Refusal(f"{who} is not dead.", "D1")
    table.change_creature(who, life=Life.USUAL, current_hp=1, max_hp=who.max_hp or None)
    table.say(REVIVED(who))
    note_fall_or_rise(table, who)


@frozen
class HitPoints(Feature):
    """Healing and temporary hit points (G3). Every game has this feature."""

    stop_at_zero: bool = False
    disabled_at_zero: bool = False
    party_can_die: bool = True
    """Without this nobody comes to be dying, stable or dead. One that another game left so stays so."""

    verbs = (heal_targets, temp)
