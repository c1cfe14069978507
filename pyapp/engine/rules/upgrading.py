"""A creature that was saved without actions gains them from its stat block.

Its Dexterity and Intelligence stay, since initiative has gone by them. It gains no effect, since the GM may have made
its regeneration already.
"""

from attrs import evolve

from pyapp.engine.commands import fields_of, words
from pyapp.engine.commands.combat import SAVES, split_pair
from pyapp.engine.rules.learning import as_printed, equipped
from pyapp.engine.rules.saved_creatures import SavedCreature
from pyapp.engine.state import Creature, StatBlock
from pyapp.engine.state.statistics import Protection, Rating, Scores

_GAINED = tuple((cls, p) for cls in (Scores, Protection) for p in fields_of(cls) if p.key not in ("dex", "int"))
_SAVED = (*_GAINED, *((Rating, param) for param in fields_of(Rating)))


def is_unread(one: Creature | SavedCreature) -> bool:
    return bool(one.origin and not one.origin.read and (one.origin.text or one.origin.bestiary))


def upgraded(who: Creature, block: StatBlock) -> Creature:
    printed, stats, own = as_printed(block).stats, who.stats, who.stats[Protection].saves
    for cls, param in _GAINED:
        if getattr(stats[cls], param.name) == param.default:
            stats = stats.changed(cls, **{param.name: getattr(printed[cls], param.name)})
    if not stats[Rating].cr:
        stats = stats.changed(Rating, cr=block.cr, xp=block.xp)
    saves = {SAVES[split_pair(save)[0]]: save for save in (*block.saves, *own)}
    return equipped(evolve(who, stats=stats.changed(Protection, saves=tuple(saves.values()))), block)[0]


def upgraded_saved(saved: SavedCreature, block: StatBlock) -> SavedCreature:
    who = upgraded(Creature(0, saved.name, counters=saved.counters, origin=saved.origin, actions=saved.actions), block)
    gained = {p.key: words(value) for cls, p in _SAVED if (value := getattr(who.stats[cls], p.name)) != p.default}
    return evolve(
        saved, fields={**gained, **saved.fields}, counters=who.counters, origin=who.origin, actions=who.actions
    )
