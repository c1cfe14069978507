"""These intents play an action: one tap picks it, and the next picks its target."""

from attrs import evolve

from pyapp.engine.combat.actions import guard_use, needs_targets
from pyapp.engine.commands import Refusal, command
from pyapp.engine.rules.action_lists import find
from pyapp.engine.state import Creature
from pyapp.engine.text import listed
from pyapp.ui.aiming import Aim, aim_for
from pyapp.ui.context import Context
from pyapp.ui.intents.outcomes import Change
from pyapp.ui.state import Answer, PageState, Request


def aim(state: PageState, context: Context, request: Request, who: list[int], action: str) -> PageState | Change:
    """Wait for an action's targets. One that needs none is carried out at once, but a spell shows its text first."""
    table = state.table()
    user = table.creature(who[0])
    found = find(user, action)
    if not found.spell:
        guard_use(table, user, found)
    elif not found.spell.known:
        state = _looked_up(state, context, user)
        user = state.table().creature(user.id)
        found = find(user, action)
    begun = aim_for(tuple(who), user, found)
    return _with_aim(evolve(state, sheet=None), begun) if found.spell or needs_targets(found) else _use(state, begun)


def _looked_up(state: PageState, context: Context, who: Creature) -> PageState:
    """Work out a creature's spells, whose book may have come since it was added."""
    from pyapp.ui.intents.spells import looking_up

    session = context.session(state)
    if learning := looking_up(context, session.table(), [who]):
        session.do(learning, f"look up the spells of {who}")
    return state.with_save(session.save)


def move_blow(state: PageState, context: Context, request: Request, slot: str) -> PageState:
    """Wait for the creature that a blow was meant for."""
    result = next((result for _, result in state.fight.save.history.results if result.slot == slot), None)
    if result is None or result.by is None:
        raise Refusal("That blow can no longer be moved.", "A6")
    return _with_aim(state, Aim((result.by,), result.action, moves=slot))


def pick(state: PageState, context: Context, request: Request, ids: list[int]) -> PageState | Change:
    """Pick targets, or drop them if all were picked. Of a group, a single target is the first that still stands."""
    waiting, table = _waiting(state), state.table()
    tapped = [each for each in map(table.creature, ids) if not each.event]
    if not tapped:
        raise Refusal("That is an event. Tap a creature.", "P3")
    tapped = [each for each in tapped if not each.passed_over] or tapped
    if waiting.moves:
        return Change(waiting.action, command("overrule", line=waiting.line_in(state.fight.save.history), to=tapped[0]))
    if not waiting.several:
        return _use(state, evolve(waiting, targets=(tapped[0].id,)))
    new, old = {each.id for each in tapped}, set(waiting.targets)
    return _with_aim(state, evolve(waiting, targets=tuple(sorted(old - new if new <= old else old | new))))


def lean(state: PageState, context: Context, request: Request, word: str) -> PageState:
    """Switch advantage or disadvantage on or off."""
    waiting = _waiting(state)
    return _with_aim(state, evolve(waiting, lean="" if waiting.lean == word else word))


def several(state: PageState, context: Context, request: Request) -> PageState:
    """Switch between one target and several."""
    waiting = _waiting(state)
    return _with_aim(state, evolve(waiting, several=not waiting.several, targets=()))


def use(state: PageState, context: Context, request: Request, asks: bool = True) -> Change:
    """Carry the action out on the targets that have been picked. Without `asks`, the page rolls for the players."""
    change = _use(state, _waiting(state), request.text("rolled").strip())
    return evolve(change, asks=asks and request.text("saves") != "roll")


def _waiting(state: PageState) -> Aim:
    if state.aim is None:
        raise Refusal("No action is waiting for a target.")
    return state.aim


def _with_aim(state: PageState, waiting: Aim | None) -> PageState:
    return evolve(state, aim=waiting, answer=Answer())


def _use(state: PageState, waiting: Aim, rolled: str = "") -> Change:
    table = state.table()
    targets = waiting.picked(table)
    leaning = {waiting.lean: True} if waiting.lean else {}
    more = {"level": waiting.level or None, "rolled": rolled or None, **leaning}
    given = command("use", who=waiting.users(table), action=waiting.action, targets=targets or None, **more)
    return Change(f"{waiting.action} at {listed(targets, most=3)}" if targets else waiting.action, given)
