"""This module finds the printed stat block of a creature."""

from markupsafe import Markup

from pyapp.engine.commands import Refusal
from pyapp.engine.core import Table
from pyapp.engine.state.encounter import Creature, Origin
from pyapp.loading import DownloadFailed, Loading
from pyapp.ui.context import Context
from pyapp.ui.views.actions import adjustment_of


def printed_text(context: Context, creature: Creature) -> tuple[str, str]:
    """Give the text of a creature's stat block, and its credit. The bestiary may have to be downloaded first."""
    origin = creature.origin or Origin()
    if origin.bestiary and not origin.text and (monster := context.monster(origin.bestiary)):
        return monster.text, context.sources.attribution(origin.bestiary)
    return origin.text, ""


def text_at_hand(context: Context, creature: Creature) -> tuple[str | None, str]:
    try:
        return printed_text(context, creature)
    except (Loading, DownloadFailed, Refusal):
        # The page is drawn again when the bestiary has come.
        return None, ""


def stat_block_of(context: Context, table: Table, creature: Creature, *, acting: bool = False) -> Markup:
    text, credit = text_at_hand(context, creature)
    if not text:
        return Markup()
    from pyapp.ui.views.statblock import stat_block

    spells = tuple((each.spell.name, each.name) for each in creature.actions if each.spell and not each.is_legendary)
    caster, adjust = creature.id if spells else 0, adjustment_of(table, creature)
    return stat_block(creature.kind, text, credit, in_its_turn=acting, caster=caster, spells=spells, adjust=adjust)
