"""Make the site's files of monsters, spells and conditions, for each SRD."""

import re
from collections.abc import Callable
from functools import cache, partial

from attrs import evolve

from pyapp.engine.combat.spells import worked_out
from pyapp.engine.state import StatBlock
from pyapp.engine.state.actions import FIFTH_EDITION, Action
from pyapp.formats.bestiaries.bestiary import Bestiary
from pyapp.formats.editions import EDITIONS, SRD_5_1, SRD_5_2, Edition
from pyapp.formats.importers.actions import with_actions
from pyapp.formats.spellbook import Spellbook
from pyapp.tools.srd import database, revised
from pyapp.tools.srd.spell_wording import with_mechanics

_READERS = {SRD_5_1: database, SRD_5_2: revised}


@cache
def spells(edition: Edition) -> bytes:
    """Give the JSON that `Spellbook.load` reads."""
    srd = _READERS[edition]
    return Spellbook.dump(srd.attribution(), map(with_mechanics, srd.spells()), srd.conditions()).encode()


@cache
def packed(edition: Edition = SRD_5_1) -> bytes:
    """Give the file that `Bestiary.load` reads. Its casters' spells are worked out, so they play with no spellbook."""
    srd = _READERS[edition]
    monsters = (_keyed(with_spells(with_actions(block), edition), edition) for block in srd.monsters())
    return Bestiary.dump(srd.attribution(), monsters)


@cache
def _spellbook(edition: Edition) -> Spellbook:
    return Spellbook.load(spells(edition))


def with_spells(block: StatBlock, edition: Edition) -> StatBlock:
    """Work out the spells that a block lists, from an SRD."""

    def playable(action: Action) -> Action:
        spell = action.spell and action.spell.game == FIFTH_EDITION and _spellbook(edition).spell(action.spell.name)
        return worked_out(action, spell, edition.game) if spell else action

    return evolve(block, actions=tuple(map(playable, block.actions)))


def _keyed(block: StatBlock, edition: Edition) -> StatBlock:
    return evolve(block, bestiary_key=edition.prefix + (block.bestiary_key or re.sub(r"\W+", "-", block.name.lower())))


FILES: dict[str, Callable[[], bytes]] = {
    **{edition.bestiary: partial(packed, edition) for edition in EDITIONS},
    **{edition.spellbook: partial(spells, edition) for edition in EDITIONS},
}
"""Each file of the site is made by its function."""
