"""These intents begin, help along and leave a guided fight. The guides are downloaded on first use."""

from collections.abc import Callable
from contextlib import suppress

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.saves import Save
from pyapp.ui.context import Context
from pyapp.ui.intents import library
from pyapp.ui.intents.outcomes import Status, Update
from pyapp.ui.state import Answer, Guided, OpenFight, PageState, Request


def learn(state: PageState, context: Context, request: Request, system: str) -> PageState:
    from pyapp.ui.guides import following
    from pyapp.ui.guides.script import encounters, opening, script_of

    script = script_of(system)
    begun = state.showing(OpenFight(Save(opening(script))), is_stored=False)
    # One that holds nothing but the script serves again, so that they do not pile up.
    for entry in (each for each in context.library.entries() if each.title == script.title):
        with suppress(Unreadable):
            history = context.library.read(entry.id).history
            scripted = all(following.steps_at(script, each.encounter) for each in history.steps)
            if scripted and history.steps[0].encounter in encounters(script)[0]:
                begun = library.open_(state, context, request, entry.id)
                begun = begun.with_save(Save(evolve(history, steps=history.steps[:1], undone=())))
                break
    return evolve(begun, guided=Guided(begun.fight.id, system))


def play_step(state: PageState, context: Context, request: Request) -> PageState:
    """Do what the guide asks for."""
    from pyapp.ui.guides.following import is_on_script
    from pyapp.ui.guides.script import encounters, script_of

    guided = _guided(state)
    if not is_on_script(state, guided):
        return state
    script, session = script_of(guided.system), context.session(state)
    step = script.steps[guided.step]
    if step.controls and not step.lines:
        asked = state.table().named(step.controls[0].of)
        lane = next(each for each in state.rules.scheduler.lanes(state.table()) if each.owner == asked)
        return state.with_sheet("mark", key=lane.marks[0].key)
    for line in step.lines[encounters(script)[guided.step].index(state.encounter) :]:
        session.queue = list(step.dice)
        session.do(session.parse(line))
    return evolve(state.without_panels().with_save(session.save), answer=Answer())


def back_to_script(state: PageState, context: Context, request: Request) -> PageState:
    """Undo whatever was not in the script. If that is too long ago, begin again."""
    from pyapp.ui.guides.following import undone_to
    from pyapp.ui.guides.script import encounters, script_of

    guided = _guided(state)
    scripted = [each for during in encounters(script_of(guided.system)) for each in during]
    if history := undone_to(state.fight.save.history, scripted):
        return evolve(state.without_panels().with_save(Save(history)), answer=Answer())
    return learn(state, context, request, guided.system)


def leave_guide(state: PageState, context: Context, request: Request) -> PageState:
    return evolve(state, guided=None)


def along_the_script(state: PageState, answer: Callable[[PageState], Update]) -> Update:
    """Answer a request in a guided fight. What the script asks for gets its dice, and anything else gets real ones."""
    from pyapp.ui.guides import following
    from pyapp.ui.guides.script import script_of

    guided, update = _guided(state), None
    if (lent := following.with_dice(state, guided)) is not state:
        with suppress(Refusal):
            tried = answer(lent)
            unused = tried.state.fight.save.queue == lent.fight.save.queue or tried.state.fight.id != guided.fight
            scripted = following.steps_at(script_of(guided.system), tried.state.encounter)
            update = tried if tried.status is not Status.REFUSED and (unused or scripted) else None
    update = update or answer(state)
    return evolve(update, state=following.followed(update.state, guided))


def _guided(state: PageState) -> Guided:
    if not state.open_guide:
        raise Refusal("No guided fight is open.")
    return state.open_guide
