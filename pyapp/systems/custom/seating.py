"""Making each round's order, and finding joiners their places in it (R2, R4, R5, R9, R13)."""

from collections.abc import Mapping, Sequence

from attrs import evolve, field, frozen

from pyapp.engine.commands import require
from pyapp.engine.schedule.order import Place, Turn, Vacancy
from pyapp.engine.state import Creature, Side
from pyapp.engine.text import Phrase, Sentence
from pyapp.systems.custom import counts, scores
from pyapp.systems.custom.fields import Scoring, written
from pyapp.systems.custom.recipe import By, Next, recipe_of
from pyapp.systems.features.followers import Followers, Stragglers, leader_here
from pyapp.systems.turns import TurnFeature, Turns, flow, owner, placing, scheduler, ties
from pyapp.systems.turns.validation import FURTHEST_COUNT

STARTS = Phrase("starts-around", "It has the best score, and starts.", "R5")
FOLLOWS_ROUND = Phrase("follows-around", "Play goes round the table from {starter}, in the order added.", "R5")
SITS_LAST = Phrase("sits-last", "It joined, and sits last.", "R13")
WITH_ITS_SIDE = Phrase("with-its-side", "Initiative {score}, with its side.", "R13")
WAITS_A_PASS = Phrase("waits-a-pass", "{who} is ahead of the current turn, and has missed this pass.", "G6")
NEW_ROLLS = Phrase("rolls-anew", "Everyone rolls anew.", "R4")
TURNS_CHANGE = Phrase("turns-change", "{who} now has {turns:turn} in each round.", "R9")


@frozen
class SideScores:
    side_counts: Mapping[str, int] = field(factory=dict)
    """A joiner takes its side's count from here, since the side's members may have moved or left."""


def _by_score(table: Turns, turns: Sequence[Turn]) -> Sequence[Turn]:
    return scheduler.with_tie_verdicts(table, ties.ranked(table, turns))


def _blocks(table: Turns, turns: Sequence[Turn]) -> dict[Turn, list[Turn]]:
    """Part turns into those of each side and of each event. The first turn of each block stands for it."""
    blocks: dict[object, list[Turn]] = {}
    for turn in turns:
        who = owner(table, turn)
        blocks.setdefault(who.id if who.event else who.side, []).append(turn)
    return {block[0]: block for block in blocks.values()}


def _note_side(table: Turns, turn: Turn) -> None:
    if not (who := owner(table, turn)).event:
        table.change_state(SideScores, side_counts={**table.state(SideScores).side_counts, who.side: turn.count})


def _by_side(table: Turns, turns: Sequence[Turn]) -> list[Turn]:
    blocks = {first.id: block for first, block in _blocks(table, turns).items()}
    firsts = _by_score(table, [block[0] for block in blocks.values()])
    table.change_state(SideScores, side_counts={})
    for first in firsts:
        _note_side(table, first)
    return [evolve(turn, why=first.why) for first in firsts for turn in blocks[first.id]]


def _seated(table: Turns, turn: Turn, *reasons: Sentence) -> Turn:
    """Give a turn its seat at the table, where its score is only a label."""
    label = written(counts.signed(recipe_of(table), turn.count))
    return evolve(turn, count=counts.SEATED, label=label, why=(*turn.why, *reasons))


def _seats(table: Turns, turns: Sequence[Turn]) -> list[list[Turn]]:
    """Part creatures' turns into seats, in the order added. A seat is where its first member that is not hidden is."""
    seats: dict[object, list[Turn]] = {}
    for turn in turns:
        who = owner(table, turn)
        seats.setdefault(Side.FOE if who.side is Side.FOE else who.roller, []).append(turn)
    return sorted(seats.values(), key=lambda seat: scores.seen_of([owner(table, turn) for turn in seat])[0].id)


def _best_seat(table: Turns, seats: Sequence[list[Turn]]) -> tuple[list[Turn], Turn]:
    """Give the seat with the best score, and its best turn with the verdict of any tie."""
    bests = [max(_in_view(table, seat) or seat, key=lambda turn: turn.count) for seat in seats]
    top = max(turn.count for turn in bests)
    best = _by_score(table, [turn for turn in bests if turn.count == top])[0]
    return seats[[turn.id for turn in bests].index(best.id)], best


def _in_view(table: Turns, seat: Sequence[Turn]) -> list[Turn]:
    return [turn for turn in seat if not owner(table, turn).hidden]


def _around(table: Turns, turns: Sequence[Turn]) -> list[Turn]:
    events = [turn for turn in turns if owner(table, turn).event]
    ring = _seats(table, [turn for turn in turns if not owner(table, turn).event])
    if not ring:
        return events
    starter, best = _best_seat(table, ring)
    first = [_seated(table, turn, STARTS(), *best.why[1:]) for turn in starter]
    # After one who is hidden, play goes round from the best in view, or the players could tell that somebody beat it.
    seen = [seat for seat in ring if _in_view(table, seat)]
    origin = starter if starter in seen or not seen else _best_seat(table, seen)[0]
    start, reason = ring.index(origin), FOLLOWS_ROUND(owner(table, origin[0]))
    others = (seat for seat in (*ring[start:], *ring[:start]) if seat is not starter)
    return [*first, *(_seated(table, turn, reason) for seat in others for turn in seat), *events]


def _in_order(table: Turns, turns: Sequence[Turn]) -> Sequence[Turn]:
    recipe = recipe_of(table)
    if recipe.picks:
        return sorted(turns, key=lambda turn: -turn.count)
    if recipe.order is Next.AROUND:
        return _around(table, turns)
    if recipe.deck:
        # Events have no card, and so nothing to tie on.
        dealt = [turn for turn in turns if turn.count != counts.LAST]
        return [*_by_score(table, dealt), *(turn for turn in turns if turn.count == counts.LAST)]
    return _by_side(table, turns) if recipe.by is By.SIDE else _by_score(table, turns)


def _join_a_side(table: Turns, block: Sequence[Turn]) -> None:
    """Put joiners behind the rest of their side. A side that is new to the fight goes by the ties."""
    order, who = table.fight.order, owner(table, block[0])
    level = {order.places[index].id for index in order.span(block[0].count)}
    rivals = _blocks(table, [turn for turn in order.turns if turn.id in level])
    own = [each for first, each in rivals.items() if not who.event and _same_side(owner(table, first), who)]
    ahead = own[0][-1] if own else None
    for turn in block:
        if ahead:
            placing.behind(ahead.id)(table, turn)
        elif beaten := next((first for first in rivals if ties.compare(table, turn, first)[0]), None):
            placing.ahead_of(beaten.id)(table, turn)
        else:
            placing.last_on_its_count(table, turn)
        ahead = turn
    _note_side(table, block[0])


def _same_side(one: Creature, other: Creature) -> bool:
    return not one.event and one.side is other.side


class Seating(TurnFeature):
    """The recipe says what is rolled or dealt, how often, and how that makes an order."""

    state = SideScores

    def admit(self, table: Turns, creature: Creature, /) -> None:
        # Before the start the recipe may yet change.
        if table.started:
            scores.admit_card(table, creature)

    def new_turns(self, table: Turns, creatures: Sequence[Creature]) -> list[Turn]:
        recipe = recipe_of(table)
        if fault := next(recipe.faults(), None):
            raise fault
        for who in () if table.fight.order.places else table.everyone:
            table.tell(TurnFeature.admit, who)
        known = {
            Side(side): (count, WITH_ITS_SIDE(counts.shown(recipe, count)))
            for side, count in table.state(SideScores).side_counts.items()
        }
        return scores.deal(table, creatures, known)

    def seat_all(self, table: Turns, turns: Sequence[Turn]) -> bool:
        """Make the order. The last places of those who have left stay, for the effects that wait on them (G5)."""
        places: list[Place] = list(_in_order(table, turns))
        places += [place for place in table.fight.order.places if isinstance(place, Vacancy)]
        places.sort(key=lambda place: -place.count)
        table.change_fight(order=evolve(table.fight.order, places=tuple(places)))
        return True

    def seat_joiners(self, table: Turns, turns: Sequence[Turn]) -> bool:
        recipe = recipe_of(table)
        if recipe.by is By.SIDE:
            for block in _blocks(table, turns).values():
                _join_a_side(table, block)
        elif recipe.order is Next.SCORE:
            for turn in ties.ranked(table, turns):
                placing.by_the_ties(table, turn)
        else:
            for turn in turns:
                sits = not (recipe.picks or owner(table, turn).event)
                placing.last_on_its_count(table, _seated(table, turn, SITS_LAST()) if sits else turn)
        # A joiner can be picked at once, even during the events that end a round.
        for turn in () if recipe.picks else turns:
            scheduler.wait_if_ahead(table, turn, WAITS_A_PASS if recipe.passes else scheduler.WAITS)
        return True

    def on_round_opened(self, table: Turns) -> None:
        recipe = recipe_of(table)
        if not recipe.changes:
            self._follow_edits(table)
            return
        if not (recipe.deck or recipe.picks):
            table.say(NEW_ROLLS())
        followers = [who for who in table.present if leader_here(table, who)]
        table.change_state(Stragglers, apart=frozenset())
        self.seat_all(table, scores.deal(table, [who for who in table.present if not leader_here(table, who)]))
        Followers().on_entered(table, followers, at_start=True)

    def _follow_edits(self, table: Turns) -> None:
        """Give or take turns where the GM has changed `turns` since an order that lasts was made (R9)."""
        held: dict[int, list[int]] = {}
        for turn in table.fight.order.turns:
            held.setdefault(turn.creature, []).append(turn.id)
        for who in table.present:
            ids, wanted = sorted(held[who.id]), 1 if leader_here(table, who) else who.stats[Scoring].turns
            if len(ids) != wanted:
                table.say(TURNS_CHANGE(who, wanted))
            for turn_id in ids[wanted:]:
                flow.withdraw(table, turn_id)
            if len(ids) < wanted:
                self.seat_joiners(table, scores.further_turns(table, who, len(ids)))

    def validate(self, table: Turns) -> None:
        sides = table.state(SideScores).side_counts
        require(
            all(side in tuple(Side) and abs(sides[side]) <= FURTHEST_COUNT for side in sides),
            "a side's score is impossible",
        )
