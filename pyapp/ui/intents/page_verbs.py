"""Only the page has these commands, or they mean more on the page than in a terminal."""

from typing import Annotated

from attrs import evolve

from pyapp.catalogue import SystemName, ruleset
from pyapp.engine.commands import Choice
from pyapp.formats.saves import Save
from pyapp.session import new_history, own_verbs
from pyapp.ui.context import Context
from pyapp.ui.intents.live import live_command
from pyapp.ui.intents.outcomes import Update
from pyapp.ui.intents.sharing import fragment_of
from pyapp.ui.state import Answer, OpenFight, PageState


def _begin(state: PageState, context: Context, name: SystemName) -> Update:
    """Start a new encounter. The one before stays in the library."""
    begun = state.showing(OpenFight(Save(new_history(ruleset(name)))), is_stored=False)
    return Update(evolve(begun, earlier=() if state.at_home else (*state.earlier, state.fight)))


def _undo(state: PageState, context: Context) -> Update:
    """Take back the last command that changed something."""
    session = context.session(state)
    if state.earlier and len(session.history.steps) == 1:
        shown = state.showing(state.earlier[-1], is_stored=False)
        return Update(evolve(shown, earlier=state.earlier[:-1], later=(*state.later, state.fight)))
    session.undo()
    return Update(state.with_save(session.save))


def _redo(state: PageState, context: Context) -> Update:
    """Give an undone command again."""
    session = context.session(state)
    if state.later and not session.history.undone:
        shown = state.showing(state.later[-1], is_stored=False)
        return Update(evolve(shown, earlier=(*state.earlier, state.fight), later=state.later[:-1]))
    session.redo()
    return Update(state.with_save(session.save))


def _link(state: PageState, context: Context, kind: Annotated[str, Choice(("gm", "player")), "Link"]) -> Update:
    """A link to this moment: gm holds everything, and player only what players may see."""
    return Update(evolve(state, answer=Answer(context.link_to(fragment_of(state, kind)))))


PAGE_VERBS = own_verbs(system=_begin, undo=_undo, redo=_redo, link=_link, live=live_command)
