"""Nobody gains or loses a turn, except by a numbered rule. Each exception here names its rule."""

from collections import Counter

from pyapp.engine import gate
from pyapp.engine.commands.base import Command
from pyapp.engine.core.table import Table
from pyapp.engine.rules.following import leader_of
from pyapp.engine.state.dice import Dice
from pyapp.engine.track.marks import MarkStatus
from pyapp.systems.countup.system import Countup
from pyapp.systems.features.surprise import is_unaware
from pyapp.systems.fluid.count import MovingCount
from pyapp.systems.presets.fifth import Surprised
from pyapp.systems.segments.system import Segments
from tests.engine import countup_laws, custom_laws, segments_laws

BYSTANDERS = {"title", "reveal", "temp", "counter", "spend", "regain", "end", "reopen"}
"""Commands that have nothing to do with turns."""


def fell(who, events):
    return any(event.text == f"{who} is down." or event.text.startswith(f"{who} dies:") for event in events)


def check(play):
    before, after = play.before, play.after
    if play.verb == "nextgroup":
        _check_that_it_is_so_many_nexts(play)
    # While nobody can act, temporary hit points may see one through the damage at the start of its turn (G10).
    elif play.verb in BYSTANDERS and (play.verb != "temp" or before.scheduler.now(before).acting):
        assert list(after.scheduler.order(after)) == list(before.scheduler.order(before))
        assert after.scheduler.now(after) == before.scheduler.now(before)
    elif isinstance(before.scheduler, Segments):
        segments_laws.check(play)
    elif isinstance(before.scheduler, Countup):
        countup_laws.check(play)
    elif before.rules.name == "custom":
        custom_laws.check(play)
    elif before.started:
        _check_order(before, play.command, after, play.step.log)


def _check_that_it_is_so_many_nexts(play):
    table = Table(play.before.rules, play.before.encounter, Dice(undone=list(play.step.rolls)))
    table.rulings.update(play.step.played.rulings if play.step.played else {})
    group = table.creature(table.scheduler.now(table).acting[0]).group
    while len(table.log) < len(play.step.log) or table.encounter != play.step.encounter:
        assert [table.creature(who).group for who in table.scheduler.now(table).acting] == [group]
        gate.play(table, Command("next"))
    assert table.encounter == play.step.encounter


def _check_order(before, command, after, events):
    old, new = before.fight.order, after.fight.order
    granted = Counter(each.targets[0] for each in after.encounter.effects if each.id in {p.id for p in new.places})
    for creature in after.present:
        assert len(new.turns_of(creature.id)) == 1 + granted[creature.id]  # F12
    for turn in new.turns:
        if turn.id in {place.id for place in old.places}:
            was_due, is_due = (not order[order.anchor_of(turn.id)].used for order in (old, new))
            begins = bool(_roles(new, turn) - _roles(old, turn))
            if new.round == old.round and not was_due and (is_due or begins):
                assert _may_gain(before, command, turn, events), f"{turn.id} gains a turn"
            if was_due and (new.round > old.round or not (is_due or begins)):
                assert _may_lose(before, command.verb, after, old[turn.id], events), f"{turn.id} loses a turn"
    if command.verb == "next" and new.round == old.round:
        _check_that_the_track_foresaw(before, after)


def _roles(order, turn):
    """How it is acting, if at all: in a readied action, or in its own turn."""
    return {acting.readied for acting in order.acting if acting.place == turn.id}


def _may_gain(before, command, turn, events):
    was_acting = before.fight.order.under_way(turn.id)
    name = before.creature(turn.creature).name
    named = command.args.get("who") == (name,)
    return (
        any(event.rule == "F6" and event.text.startswith(f"{name} ends on") for event in events)
        or any(event.text.startswith(f"{name} is now behind the current turn") for event in events)  # E2
        or (command.verb == "delay" and was_acting)  # C10
        or (command.verb in ("resume", "give") and (named or was_acting))  # C11, G9
        or (command.verb == "trigger" and named)  # C16
    )


def _may_lose(before, verb, after, turn, events):
    creature = before.creature(turn.creature)
    order = before.fight.order
    return (
        creature.down  # G4
        or _waits_with_its_leader(before, verb, after, creature)  # E2
        or fell(creature, events)
        or (is_unaware(creature) and creature.id in before.state(Surprised).surprised)  # 5e2014
        or (order.round == 0 and (is_unaware(creature) or creature.event))  # C9, F18
        or (before.rules.features_of(MovingCount) and min(turn.count, after.fight.order[turn.id].count) < 1)  # F8
    )


def _waits_with_its_leader(before, verb, after, creature):
    """A leader that is still delaying as the round ends has lost its turn in that round, and so have its followers."""
    leader = leader_of(before, creature)
    if leader is None:
        return False
    progress = [table.fight.progress.get(leader.id) for table in (before, after)]
    is_acting = before.fight.order.under_way(leader.id) and verb == "delay"
    return (
        is_acting
        or any(each and each.delayed for each in progress)
        or _waits_with_its_leader(before, verb, after, leader)
    )


def _check_that_the_track_foresaw(before, after):
    comes = after.scheduler.now(after)
    # A reaction is drawn on the mark of its taker's turn, which may be the next to come.
    reacting = any(acting.readied for acting in before.fight.order.acting)
    to_come = {MarkStatus.DUE, MarkStatus.FORESEEN, *([MarkStatus.NOW] if reacting else [])}
    for lane in before.scheduler.lanes(before):
        # Healing as its turn starts can raise one whose turn was drawn as passed over.
        if lane.owner in before.everyone and (lane.owner.id,) == comes.acting and not lane.owner.down:
            assert any(mark.status in to_come for mark in lane.marks)
