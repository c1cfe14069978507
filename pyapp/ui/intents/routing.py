"""This module finds the intent that a request names, and runs it.

An intent is a public function of one of the `MODULES` that takes `state, context, request`, and the
request's `given` as keywords. A button names it in `data-do`.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from inspect import getmembers, isfunction
from itertools import chain

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.ui.context import Context
from pyapp.ui.intents import changes, going
from pyapp.ui.intents.outcomes import Change, Status, Update
from pyapp.ui.state import DiceCall, PageState, Request
from pyapp.ui.views import log
from pyapp.ui.views.rolls import FORM

Intent = Callable[..., PageState | Update | Change]

MODULES = (
    "library",
    "commands",
    "panels",
    "acting",
    "damage",
    "track",
    "adding",
    "starting",
    "browsing",
    "building",
    "creatures",
    "deleting",
    "guiding",
    "collections",
    "house_rules",
    "importing",
    "live",
    "parties",
    "resting",
    "sharing",
    "foundry",
    "spells",
)
"""These are imported in order until an intent is found, so the start needs only the first.

None may import a downloaded part at its top, or looking for any later intent would download it.
"""


def update_for(state: PageState, context: Context, request: Request) -> Update:
    """Run a request. A form that is given `closes` closes once it has worked, and `tells` makes it say what it did.

    One that is given `before_next` is being applied because Next was pressed.
    """
    update = _guided(state, context, request) if state.open_guide else _outcome(state, context, request)
    if request.intent == "player_moved":
        return evolve(update, state=going.after_player(state, update.state))
    if request.given.get("before_next") and update.status is Status.DONE and going.moved_on(state, update.state):
        return evolve(update, status=Status.MOVED_ON)
    return update


def _guided(state: PageState, context: Context, request: Request) -> Update:
    from pyapp.ui.intents.guiding import along_the_script

    return along_the_script(state, lambda given: _outcome(given, context, request))


def _outcome(state: PageState, context: Context, request: Request) -> Update:
    update = _run(state, context, request)
    if request.preview:
        return changes.preview(state, update) if isinstance(update, Change) else update
    if isinstance(update, Change):
        update = changes.carry_out(state, context, update, DiceCall(request))
        if request.given.get("tells") and update.status is Status.DONE:
            update = evolve(update, reply=log.done(update.state.fight.save.history.present.log))
    if request.given.get("closes"):
        state = update.state if update.status is Status.ASKING else update.state.without_dialog()
        return evolve(update, state=evolve(state, sheet=None))
    return update


def _run(state: PageState, context: Context, request: Request) -> Update | Change:
    given = {key: value for key, value in request.given.items() if key not in ("closes", "tells", "before_next")}
    outcome = _intent(request.intent)(state, context, request, **given)
    return Update(outcome) if isinstance(outcome, PageState) else outcome


def _called(state: PageState, context: Context, request: Request) -> PageState | Update:
    """Run the request that opened the dice dialog again, with the results that were typed."""
    if state.dice_call is None:
        raise Refusal("Nothing is waiting for dice.")
    call = changes.with_results(state, context, state.dice_call, request)
    state = changes.overruling_phones(state, context, call)
    change = _run(state, context, call.request)
    return changes.carry_out(state, context, change, call) if isinstance(change, Change) else state.without_dialog()


def _player_rolled(
    state: PageState, context: Context, request: Request, key: str, total: int | None
) -> PageState | Update:
    """Put a phone's answer into its line of the dice dialog, and go ahead if it was the last."""
    if state.dice_call is None:
        return state
    call = evolve(state.dice_call, answers={**state.dice_call.answers, key: total})
    state = evolve(state, dice_call=call)
    # If the GM has typed something that is no number, the dialog stays, and says so when it is sent.
    with suppress(Refusal):
        if complete := changes.if_complete(state, call):
            drafts = {form: typed for form, typed in state.drafts.items() if form != FORM}
            return _called(evolve(state, drafts=drafts), context, complete)
    return state


def _banner_action(state: PageState, context: Context, request: Request) -> PageState | Update | Change:
    return _run(state, context, state.banner.action) if state.banner and state.banner.action else state


_OWN: dict[str, Intent] = {"called": _called, "player_rolled": _player_rolled, "banner_action": _banner_action}


@cache
def _intents_of(module: str) -> dict[str, Intent]:
    functions = getmembers(import_module(f"pyapp.ui.intents.{module}"), isfunction)
    return {name.rstrip("_"): each for name, each in functions if "request" in each.__annotations__ and name[0] != "_"}


def _intent(name: str) -> Intent:
    for intents in chain([_OWN], map(_intents_of, MODULES)):
        if name in intents:
            return intents[name]
    raise KeyError(name)


def all_intents() -> dict[str, Intent]:
    return _OWN | {name: intent for module in MODULES for name, intent in _intents_of(module).items()}
