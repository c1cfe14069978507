"""What immunities, resistances and weaknesses do to a blow (A5)."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from pyapp.engine.combat.hits import Hits
from pyapp.engine.commands.combat import PHYSICAL, Defence
from pyapp.engine.core import Feature, Table
from pyapp.engine.rules.health import hurt
from pyapp.engine.state import Creature
from pyapp.engine.state.results import Blow
from pyapp.engine.state.statistics import Protection
from pyapp.engine.text import Phrase, Sentence

PARTS = Phrase("damage-parts", "({parts})[ {how}]")
PART = Phrase("damage-part", "{points}[ {type}][, {change:immune to|resisting|weak to} {before}]")
_IMMUNE, _RESISTING, _WEAK = range(3)

Damage = dict[str, int]
"""Damage is held by its type. What has no type is under the empty one."""

_BROAD = ("physical", "all")


def added(*damages: Iterable[tuple[str, int]]) -> Damage:
    total: Damage = {}
    for type_, points in (part for damage in damages for part in damage):
        total[type_] = total.get(type_, 0) + points
    return total


def _fits(defence: Defence, type_: str) -> bool:
    """Tell whether a defence bears on a type. A type gets past one as a tag does, as in `physical:5/bludgeoning`."""
    covers = defence.against in (type_, "all") or (defence.against == "physical" and type_ in PHYSICAL)
    return covers and type_ not in defence.unless


def _holding(entries: Iterable[str], tags: Collection[str]) -> list[Defence]:
    """Read those of the defences that the blow's tags do not get past. `good and silver` takes both."""

    def lacking(needed: str) -> str:
        return " and ".join(tag for tag in needed.split(" and ") if tag not in tags)

    # What the tags leave lacking may still be the type of the damage.
    left = (each._replace(unless=tuple(map(lacking, each.unless))) for each in map(Defence.of, entries))
    return [each for each in left if all(each.unless)]


def _is_immune(target: Creature, type_: str, tags: Collection[str]) -> bool:
    return any(_fits(each, type_) for each in _holding(target.stats[Protection].immune, tags))


def _resistances(table: Table, creature: Creature) -> list[str]:
    features = table.rules.overriding(Feature.resistances)
    return [*creature.stats[Protection].resist, *(each for f in features for each in f.resistances(table, creature))]


def after_defences(table: Table, target: Creature, damage: Damage, tags: Collection[str] = ()) -> Damage:
    """Take each type through immunity, a resistance that halves, a weakness, and a resistance with a number."""

    def worsening(weakness: Defence, points: int) -> int:
        return table.rules.feature(Hits).weakened(points) - points if weakness.number is None else weakness.number

    resist, weak = _holding(_resistances(table, target), tags), _holding(target.stats[Protection].weak, tags)
    left = {type_: points for type_, points in damage.items() if type_}
    for type_ in left:
        if _is_immune(target, type_, tags):
            left[type_] = 0
        if any(_fits(each, type_) and each.number is None for each in resist):
            left[type_] //= 2
    more = _best(left, weak, tags, worsening)
    left = {type_: points + more[type_] for type_, points in left.items()}
    less = _best(left, resist, (), lambda each, points: min(each.number or 0, points))
    return damage | {type_: points - less[type_] for type_, points in left.items()}


def _best(
    damage: Mapping[str, int], defences: Sequence[Defence], tags: Collection[str], size: Callable[[Defence, int], int]
) -> Damage:
    """Give the largest change to each type. A tag, or a number for many types, counts once, where it changes most."""
    best, types = dict.fromkeys(damage, 0), [type_ for type_, points in damage.items() if points]
    once = [each for each in defences if each.against in tags or (each.number and each.against in _BROAD)]
    for type_ in types:
        best[type_] = max((size(d, damage[type_]) for d in defences if d not in once and _fits(d, type_)), default=0)
    for defence in sorted(once, key=lambda each: -(each.number or 0)):
        sizes = {t: size(defence, damage[t]) for t in types if defence.against in tags or _fits(defence, t)}
        if sizes:
            type_ = max(sizes, key=lambda t: sizes[t] - best[t])
            best[type_] = max(best[type_], sizes[type_])
    return best


def deal(
    table: Table,
    target: Creature,
    damage: Damage,
    tags: Collection[str] = (),
    *,
    critical: bool = False,
    how: Sentence | None = None,
    slot: str = "",
) -> int:
    """Put damage through a creature's defences, and deal what is left as one wound. Give how much that was."""
    taken = after_defences(table, table.creature(target.id), damage, tags)

    def part(type_: str) -> Sentence:
        before, after = damage[type_], taken[type_]
        if after == before:
            return PART(after, type_, None, before)
        change = _WEAK if after > before else _IMMUNE if _is_immune(target, type_, tags) else _RESISTING
        return PART(after, type_, change, before)

    blow = Blow(
        sum(taken.values()), critical, tuple(type_ for type_, points in taken.items() if type_ and points), slot
    )
    hurt(table, target, blow, PARTS(map(part, damage), how) if any(damage) else how)
    return blow.points


def describe_defences(table: Table, creature: Creature) -> list[str]:
    """List a creature's defences in words, for the GM to see beside a target."""
    own = creature.stats[Protection]
    kinds = {"immune to": own.immune, "resists": _resistances(table, creature), "weak to": own.weak}
    return [f"{kind} {', '.join(map(_in_words, entries))}" for kind, entries in kinds.items() if entries]


def _in_words(entry: str) -> str:
    defence = Defence.of(entry)
    unless = f" (not {' or '.join(defence.unless)})" if defence.unless else ""
    return f"{defence.against} {defence.number or ''}".rstrip() + unless
