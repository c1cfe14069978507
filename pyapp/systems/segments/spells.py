"""The spells that a caster has used, or has in its stat block, which can be declared with one tap (S6)."""

from collections.abc import Iterable, Iterator

from pyapp.engine.state import Creature
from pyapp.systems.segments.casting_times import listed_spells
from pyapp.systems.segments.state import Declaration, Intention, SegmentsTable

SPELLS_KEPT = 8


def known_spells(table: SegmentsTable, who: Creature) -> list[Declaration]:
    """Give a declaration with the name, delay and level of each spell at hand. The latest comes last."""
    used = [spell for spell in table.fight.spells if spell.who == who.id]
    names = {spell.spell.casefold() for spell in used}
    listed = (
        Declaration(who.id, Intention.CAST, spell=name, delay=delay, level=level)
        for name, (delay, level) in listed_spells(who.actions, who.counters).items()
        if name.casefold() not in names
    )
    return [*listed, *used]


def remember(table: SegmentsTable, declarations: Iterable[Declaration]) -> None:
    """Keep the named spells of declarations that now stand. Each caster forgets all but its latest few."""
    kept = list(table.fight.spells)
    for spell in (spell for declared in declarations for spell in _spells_in(declared)):
        own = [each for each in kept if each.who == spell.who]
        same = [each for each in own if each.spell.casefold() == spell.spell.casefold()]
        for forgotten in same or own[: -SPELLS_KEPT + 1]:
            kept.remove(forgotten)
        kept.append(spell)
    table.change_fight(spells=tuple(kept))


def _spells_in(declared: Declaration) -> Iterator[Declaration]:
    first = declared.spell, declared.delay, declared.level
    second = declared.spell2, declared.delay2, declared.level2
    for name, delay, level in (first, second):
        if name:
            yield Declaration(declared.who, Intention.CAST, spell=name, delay=delay, level=level)
