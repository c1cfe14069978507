"""This module looks a spell or a condition up by its name and its game. A lookup may raise `Loading`."""

from functools import lru_cache

from pyapp.engine.state.spells import Spell
from pyapp.formats.editions import edition_for
from pyapp.formats.spellbook import Spellbook
from pyapp.ui.context import Context


@lru_cache(2)
def _shipped(context: Context, path: str) -> Spellbook:
    return Spellbook.load(context.platform.site_file(path))


def spellbooks(context: Context, game: str) -> list[Spellbook]:
    """Give the books of a game, in the order in which they are asked."""
    edition = edition_for(game)
    if edition:
        return [_shipped(context, edition.spellbook)]
    # Only Pathfinder 2's packs hold spells.
    if game != "pf2" or not context.library.root.keys("collection/"):
        return []
    return [each.spellbook for each in context.sources.collections() if game in each.games]


def find_spell(context: Context, game: str, name: str) -> tuple[Spell, str] | None:
    """Give a spell and the credit for its text."""
    return next(((spell, book.attribution) for book in spellbooks(context, game) if (spell := book.spell(name))), None)


def find_condition(context: Context, game: str, name: str) -> tuple[str, str] | None:
    """Give a condition's text and the credit for it."""
    books = spellbooks(context, game)
    return next(((text, book.attribution) for book in books if (text := book.condition(name))), None)
