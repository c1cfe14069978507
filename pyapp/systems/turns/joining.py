"""Finding places for everyone at the start, and for those who join (G6)."""

from collections.abc import Sequence
from itertools import pairwise

from attrs import evolve

from pyapp.engine.rules.arrivals import arrive
from pyapp.engine.schedule.order import Order, Turn
from pyapp.engine.state import Creature
from pyapp.engine.text import Phrase
from pyapp.systems.turns import flow, placing, ties
from pyapp.systems.turns.feature import turn_features
from pyapp.systems.turns.state import Turns, owner

WAITS = Phrase("waits-a-round", "{who} is ahead of the current turn, and waits a round.", "G6")


def start(table: Turns) -> None:
    surprise = next(filter(None, (feature.surprise_round(table) for feature in turn_features(table))), None)
    if not surprise:
        arrive(table, 1, announce=False)
    table.change_fight(order=Order(0 if surprise else 1), had_surprise=surprise is not None)
    turns = ties.ranked(table, _new_turns(table, table.present))
    table.change_fight(order=evolve(table.fight.order, places=_with_tie_verdicts(table, turns)))
    for feature in turn_features(table):
        feature.on_entered(table, table.present, at_start=True)
    table.say(surprise or flow.ROUND(1))


def join(table: Turns, newcomers: Sequence[Creature]) -> None:
    turns = _new_turns(table, newcomers)
    for feature in turn_features(table):
        turns = [turn if owner(table, turn).event else feature.joining(table, turn) for turn in turns]
    for turn in ties.ranked(table, turns):
        placing.by_the_ties(table, turn)
        order = table.fight.order
        if order.acting and order.index(turn.id) < order.index(order.acting[0].anchor):
            waits = table.say(WAITS(owner(table, turn)))
            placing.change_place(table, turn.id, used=True, why=(*order.turn(turn.id).why, waits))
    for feature in turn_features(table):
        feature.on_entered(table, newcomers, at_start=False)


def _new_turns(table: Turns, creatures: Sequence[Creature]) -> list[Turn]:
    return [turn for feature in turn_features(table) for turn in feature.new_turns(table, creatures)]


def _with_tie_verdicts(table: Turns, turns: Sequence[Turn]) -> tuple[Turn, ...]:
    why = {turn.id: turn.why for turn in turns}
    for ahead, behind in pairwise(turns):
        if ahead.count == behind.count:
            _, decided_by = ties.compare(table, ahead, behind)
            why[ahead.id] += (ties.verdict(table, behind, True, decided_by),)
            why[behind.id] += (ties.verdict(table, ahead, False, decided_by),)
    return tuple(evolve(turn, why=why[turn.id]) for turn in turns)
