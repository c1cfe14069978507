"""This module joins two histories of one encounter, so that neither one's log, undo steps or stat blocks are lost."""

from functools import cache, reduce
from itertools import takewhile

from attrs import evolve

from pyapp.engine.state import STEPS_KEPT, Creature, Encounter, History, Step
from pyapp.engine.state.encounter import Origin
from pyapp.formats.links.abridged import abridge
from pyapp.formats.saves import PLAYED_ELSEWHERE
from pyapp.library.lineage import tag_of


def moment(step: Step) -> str:
    """Make a tag for the state of a fight, which is the same in a link as in a file."""
    return tag_of(abridge(step.encounter))


def caught_up(earlier: History, later: History) -> History:
    """Lead a history on to the present of a later one."""
    later = _with_stat_blocks(later, earlier.present.encounter)
    if joined := _joined(earlier, later):
        return joined
    shared = sum(takewhile(bool, (ours == theirs for ours, theirs in zip(earlier.log, later.log, strict=False))))
    log = (*later.log[shared:], PLAYED_ELSEWHERE())
    return earlier.then(Step(later.present.encounter, "bring up to date", log))


def enriched(history: History, earlier: History) -> History:
    """Give a history what it lacks of an earlier one, as a fight that came by link lacks what its file has."""
    history = _with_stat_blocks(history, earlier.present.encounter)
    return _joined(earlier, history) or history


def _joined(earlier: History, later: History) -> History | None:
    """Join the histories at a step that they share, if there is one, and keep the fuller past."""
    ours = {moment(step): index for index, step in enumerate(earlier.steps)}
    theirs = [ours.get(moment(step)) for step in later.steps]
    last = len(earlier.steps) - 1
    # A single earlier step is no place to join: the fight was taken back to it, and the rest stays to be undone.
    meetings = [
        (mine, index) for index, mine in enumerate(theirs) if mine == last or (mine is not None and theirs[-1] is None)
    ]
    if not meetings:
        return None
    mine, index = max(meetings, key=lambda meeting: (meeting[0], -meeting[1]))
    past, own = (
        History(earlier.steps[: mine + 1], (), earlier.old_log),
        History(later.steps[: index + 1], (), later.old_log),
    )
    if (len(own.log), len(own.steps)) >= (len(past.log), len(past.steps)):
        return later
    joined = reduce(History.then, later.steps[index + 1 :], past)
    return evolve(joined, undone=later.undone[::-1][: STEPS_KEPT + 1 - len(joined.steps)][::-1])


def _with_stat_blocks(history: History, source: Encounter) -> History:
    """Put back the text that a link left out. The history itself is returned if it lacks none."""
    known = {each.id: each for each in source.creatures if each.origin and each.origin.text}

    @cache
    def whole(creature: Creature) -> Creature:
        was, origin = known.get(creature.id), creature.origin or Origin()
        if origin.text or not (was and was.origin):
            return creature
        # After an undo, an id may have been given to another creature.
        same = was.kind == creature.kind or (was.max_hp, was.ac) == (creature.max_hp, creature.ac)
        return evolve(creature, origin=evolve(origin, text=was.origin.text)) if same else creature

    def restored(step: Step) -> Step:
        creatures = tuple(map(whole, step.encounter.creatures))
        if creatures == step.encounter.creatures:
            return step
        return evolve(step, encounter=evolve(step.encounter, creatures=creatures))

    steps, undone = tuple(map(restored, history.steps)), tuple(map(restored, history.undone))
    return history if (steps, undone) == (history.steps, history.undone) else History(steps, undone, history.old_log)
