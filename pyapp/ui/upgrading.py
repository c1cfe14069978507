"""What was saved before creatures had actions is brought up to date as it is opened or added."""

from contextlib import suppress
from functools import cache, partial

from attrs import evolve

from pyapp.catalogue import GAME_TITLES, game_of
from pyapp.engine.commands import Refusal
from pyapp.engine.rules.saved_creatures import SavedCreature, party_of
from pyapp.engine.rules.upgrading import is_unread, lacks_regeneration, upgraded, upgraded_saved, with_regeneration
from pyapp.engine.state import Creature, Encounter, History, StatBlock, Step
from pyapp.engine.state.encounter import Origin
from pyapp.formats.saves import snapshot
from pyapp.library import party_records
from pyapp.library.storage import StorageError
from pyapp.loading import DownloadFailed
from pyapp.ui.context import Context
from pyapp.ui.state import Banner


def _block(context: Context, origin: Origin | None) -> StatBlock | None:
    """Read a stat block. Without a connection there may be none, and then the next opening tries again."""
    assert origin
    with suppress(DownloadFailed):
        if not origin.text:
            return context.monster(origin.bestiary)
        from pyapp.formats.importers.actions import read_text  # Only now, so that it costs no time at the start.

        return read_text(origin.text)
    return None


def with_actions(context: Context, history: History) -> History:
    """Give creatures their actions in every step, so that no undo takes them away. Their parties gain them too."""
    block_of = cache(partial(_block, context))

    @cache
    def creature(who: Creature) -> Creature:
        return upgraded(who, block) if is_unread(who) and (block := block_of(who.origin)) else who

    def step(old: Step) -> Step:
        blocks = {
            who.id: block
            for who in filter(is_unread, old.encounter.creatures)
            if who.id in lacking and (block := block_of(who.origin))
        }
        encounter = evolve(old.encounter, creatures=tuple(map(creature, old.encounter.creatures)))
        return evolve(old, encounter=with_regeneration(encounter, blocks))

    present = history.present.encounter
    unread = list(filter(is_unread, present.creatures))
    lacking = {who.id for who in unread if lacks_regeneration(present, who)}
    for party in set(filter(None, map(party_of, unread))):
        upgrade_saved(context, "party", party)
    if not unread:
        return history
    return evolve(history, steps=tuple(map(step, history.steps)), undone=tuple(map(step, history.undone)))


def upgrade_saved(context: Context, kind: str, name: str) -> None:
    """Give the members of a saved `party`, or a saved `creature`, their actions. That is no change of the GM's."""

    def member(old: SavedCreature) -> SavedCreature:
        return upgraded_saved(old, block) if is_unread(old) and (block := _block(context, old.origin)) else old

    folder = context.library.folder(kind)
    with suppress(Refusal, StorageError):
        stored = party_records.read(folder.get(name) or "")
        if (members := tuple(map(member, stored.members))) != stored.members:
            folder.set(name, party_records.write(evolve(stored, version=snapshot.VERSION, members=members)))


def game_notice(context: Context, encounter_id: str, encounter: Encounter) -> Banner | None:
    """Say, once for each encounter, which game an older save is now played with (A1)."""
    told = f"told-game/{encounter_id}"
    if context.library.get_setting(told):
        return None
    with suppress(StorageError):
        context.library.set_setting(told, "yes")
    game = GAME_TITLES[game_of(encounter)]
    return Banner(f"This fight is from before Segue had games. It plays as “{game}”, and Menu has the others.")
