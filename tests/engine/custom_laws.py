"""In a custom order, nobody gains or loses a turn except by a numbered rule. Each exception here names its rule."""

from pyapp.systems.custom.counts import PassState
from pyapp.systems.custom.fields import MOST_TURNS
from pyapp.systems.custom.recipe import recipe_of

MAY_BRING_A_TURN_BACK = {
    "give": "G9", "swap": "R11", "delay": "C10", "resume": "C11", "trigger": "C16",
}  # fmt: skip


def check(play):
    before, after = play.before, play.after
    old, new = before.fight.order, after.fight.order
    assert all(1 <= len(new.turns_of(who.id)) <= MOST_TURNS for who in after.present)
    assert not list(recipe_of(after).faults())
    if not before.started:
        return
    assert recipe_of(after) == recipe_of(before)
    same_round = new.round == old.round
    same_pass = same_round and after.state(PassState).passes_over == before.state(PassState).passes_over
    kept = {turn.id for turn in new.turns}
    for turn in (turn for turn in old.turns if after.find(turn.creature)):
        who = after.creature(turn.creature)
        assert turn.id in kept or not same_round, f"{who} loses a turn for good"  # R9
        if turn.id not in kept:
            continue
        was_due, is_due = (not order[order.anchor_of(turn.id)].used for order in (old, new))
        begins = new.under_way(turn.id) and not old.under_way(turn.id)
        if same_pass and not was_due and (is_due or begins):
            let_in = any(said.rule == "E2" for said in play.step.log)
            assert play.verb in MAY_BRING_A_TURN_BACK or let_in, f"{who} gains a turn"
        if was_due and not (same_pass and (is_due or begins)):
            waits_with_its_leader = who.follows and (before.fight.holds or play.verb == "delay")
            assert play.was_down(who) or waits_with_its_leader, f"{who} loses a turn"  # G4, E2
