"""Rolling initiative, for the start and for those who join (C1, G6, G8)."""

from collections.abc import Sequence
from itertools import pairwise

from attrs import evolve

from pyapp.engine.core.table import Check
from pyapp.engine.rules.arrivals import arrive
from pyapp.engine.schedule.order import Order, Place
from pyapp.engine.text.messages import Event, Tone
from pyapp.engine.text.prose import listed
from pyapp.systems.turns import placing, ties
from pyapp.systems.turns.rules import rules
from pyapp.systems.turns.state import Fighter, Turns


def start(table: Turns) -> None:
    game = rules(table)
    here = [creature for creature in table.present if not creature.event]
    unaware = [creature for creature in here if creature.stats.unaware]
    surprise = game.surprise_round and 0 < len(unaware) < len(here)
    if not surprise:
        arrive(table, 1, announce=False)
    table.change_fight(order=Order(0 if surprise else 1), had_surprise=surprise)
    turns = ties.ranked(table, _roll(table, table.present))
    table.change_fight(order=evolve(table.fight.order, places=_with_tie_verdicts(table, turns)))
    _catch_flat_footed(table, table.present)
    if game.unaware_until_it_acts:
        table.change_fight(unready=frozenset(creature.id for creature in table.present if creature.stats.unaware))
    if surprise:
        table.say(f"Surprise round. Unaware: {listed(unaware, most=6)}.", game.surprise_rule, Tone.TURN)
    else:
        table.say("Round 1.", tone=Tone.TURN)


def join(table: Turns, newcomers: Sequence[Fighter]) -> None:
    rolled = _roll(table, newcomers)
    turns = [turn if ties.owner(table, turn).event else rules(table).joining(table, turn) for turn in rolled]
    for turn in ties.ranked(table, turns):
        placing.by_the_ties(table, turn)
        order = table.fight.order
        if order.acting and order.index(turn.id) < order.index(order.acting[0].anchor):
            waits = table.say(f"{ties.owner(table, turn)} is ahead of the current turn, and waits a round.", "G6")
            placing.change_place(table, turn.id, used=True, why=(*order[turn.id].why, str(waits)))
    _catch_flat_footed(table, newcomers)


def _catch_flat_footed(table: Turns, creatures: Sequence[Fighter]) -> None:
    if rules(table).starts_flat_footed:
        table.change_fight(fresh=table.fight.fresh | {creature.id for creature in creatures if not creature.event})


def _roll(table: Turns, creatures: Sequence[Fighter]) -> list[Place]:
    """A total that was called for one of a group serves the others too."""
    game = rules(table)
    checks = {c.roller: Check(c.init) for c in reversed(creatures) if c.init is not None}
    turns = []
    for creature in creatures:
        if creature.roller not in checks:
            checks[creature.roller] = table.check(creature, "Initiative", game.bonus(creature), game.keep(creature))
        check = checks[creature.roller] if creature.init is None else Check(creature.init)
        if check.face is not None:
            check = evolve(check, total=check.face + game.bonus(creature))
        if creature.event:
            reason = Event(f"Fixed on {check.total}.", "P3")
        else:
            reason = Event(f"Initiative {check.explain(game.bonus_terms(creature))}.", game.roll_rule)
        table.say(f"{creature}: {reason.text}", reason.rule)
        turns.append(Place(creature.id, check.total, creature.id, why=(str(reason),)))
    return turns


def _with_tie_verdicts(table: Turns, turns: Sequence[Place]) -> tuple[Place, ...]:
    why = {turn.id: turn.why for turn in turns}
    for ahead, behind in pairwise(turns):
        if ahead.count == behind.count:
            _, decided_by = ties.compare(table, ahead, behind)
            why[ahead.id] += (str(placing.tie_verdict(table, behind, True, decided_by)),)
            why[behind.id] += (str(placing.tie_verdict(table, ahead, False, decided_by)),)
    return tuple(evolve(turn, why=why[turn.id]) for turn in turns)
