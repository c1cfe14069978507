"""The moving count: above 20, below 1, what changes it (F6 to F11), and the dashed marks that foresee it."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from pyapp.engine.schedule.order import EffectPoint, Turn
from pyapp.engine.state import Effect, without
from pyapp.engine.text import Phrase, Sentence, because
from pyapp.engine.track import Mark, MarkKind, MarkStatus, Zone
from pyapp.systems.fluid.feats import innate_compress
from pyapp.systems.fluid.state import ROUND_LENGTH, Counts, Training, tempo_of
from pyapp.systems.turns import TurnFeature, Turns, owner, placing
from pyapp.systems.turns.lanes import NEXT_ROUND
from pyapp.systems.turns.validation import FURTHEST_COUNT

ENDS = Phrase("ends-on", "{who} ends on {count}[ ({before} {by:+} from feats)][, and goes again on {again}].", "F26")
NOT_AGAIN = Phrase("not-again", "{who} does not go again: it {shifted:delayed or readied|was shifted}.", "F7")
GAINS = Phrase("gains-20", "{who} did not act on {before}, and gains 20: {count}.", "F8")
DRIFTS = Phrase("drifts", "{who} moves from {before} to {count}, by {up:lag|compress} {size}.", "F10")
ROUND_BEFORE = Phrase("round-before", "Above 20 is really the round before: {count} is {lower}.", "F11")
FEATS_ADD = Phrase("feats-will-add", "Feats add {by:+} as it ends (F26).")
WILL_GO_AGAIN = Phrase("will-go-again", "A turn that ends on {count}, above 20, comes again 20 lower (F6).")
WILL_GAIN = Phrase("will-gain", "It has not acted, so {count} gains 20 at the round's end (F8).")
WILL_DRIFT = Phrase("will-drift", "Compress and lag add {by:+} at the round's end (F10).")


def recount(table: Turns, turn_id: int, count: int, reason: Sentence, **changes: bool) -> None:
    _drop_surplus(table, turn_id)
    placing.move(table, turn_id, placing.by_the_ties, reason, count=_within_reach(count), **changes)


def _drop_surplus(table: Turns, turn_id: int) -> None:
    table.change_state(Counts, surplus=without(table.state(Counts).surplus, turn_id))


def _within_reach(count: int) -> int:
    """Keep a count within what a save accepts, since lag can go on for ever."""
    return max(-FURTHEST_COUNT, min(count, FURTHEST_COUNT))


def drift_of(table: Turns, turn: Turn) -> int:
    """Give a turn's compress less its lag."""
    drift = sum(each.by for each in table.state(Counts).drifts.values() if each.turn == turn.id)
    return drift + (innate_compress(owner(table, turn)) if turn.id == turn.creature else 0)


def gains_twenty(table: Turns, turn: Turn) -> bool:
    return turn.count < 1 and not turn.trail and not owner(table, turn).event


class MovingCount(TurnFeature):
    """A turn above 20 comes again 20 lower, and one below 1 waits and gains 20 (F6, F8)."""

    state = Counts
    reorders = True

    def can_come_up(self, table: Turns, turn: Turn) -> bool:
        """Keep a turn below 1 from coming up in this round (F8)."""
        return turn.count >= 1 or owner(table, turn).event

    def on_turn_ended(self, table: Turns, turn_id: int, *, held: bool) -> None:
        """Apply what feats did to the count, and then bring a turn above 20 back 20 lower (F6, F26)."""
        turn, tempo = table.fight.order.turn(turn_id), tempo_of(table, turn_id)
        table.change_state(Counts, tempo=without(table.state(Counts).tempo, turn_id))
        creature, count = owner(table, turn), turn.count + tempo.change
        if creature.event:
            return
        feats = turn.count, tempo.change or None
        if count > ROUND_LENGTH and not (held or tempo.shifted):
            again = count - ROUND_LENGTH
            recount(table, turn_id, again, table.say(ENDS(creature, count, *feats, again, rule="F6")), used=False)
            return
        if tempo.change:
            recount(table, turn_id, count, table.say(ENDS(creature, count, *feats)))
        if count > ROUND_LENGTH:
            table.say(NOT_AGAIN(creature, tempo.shifted))

    def on_round_end(self, table: Turns) -> None:
        """Add the 20 of F8, going by the counts as the round left them, and then apply compress and lag (F10)."""
        moving = []
        for turn in table.fight.order.turns:
            creature, count, why = owner(table, turn), turn.count, turn.why
            if gains_twenty(table, turn):
                count += ROUND_LENGTH
                why = because(why, table.say(GAINS(creature, turn.count, count)))
            if drift := drift_of(table, turn):
                why = because(why, table.say(DRIFTS(creature, count, count + drift, drift > 0, abs(drift))))
            if count + drift != turn.count:
                placing.lift(table, turn.id)
                _drop_surplus(table, turn.id)
                moving.append(evolve(turn, count=_within_reach(count + drift), why=why))
        # All leave before any lands, so that nobody ties with a count that is about to be given up.
        for turn in sorted(moving, key=lambda turn: -turn.count):
            placing.by_the_ties(table, turn)

    def on_effect_began(self, table: Turns, effect: Effect, given: Mapping[str, Any]) -> None:
        for place in table.fight.order.places:
            if isinstance(place, EffectPoint) and place.effect == effect.id:
                self.on_point(table, place)

    def on_point(self, table: Turns, point: EffectPoint) -> None:
        """Bring an effect's point above 20 back 20 lower, since such a count is really the round before (F11)."""
        if point.count > ROUND_LENGTH:
            lower = point.count - ROUND_LENGTH
            reason = ROUND_BEFORE(point.count, lower)
            placing.move(table, point.id, placing.first_on_its_count, reason, count=lower, used=False, made_in=None)


class Foresight(TurnFeature):
    """The track shows where feats, a count above 20 or below 1, compress and lag will take each turn."""

    def forecasts(self, table: Turns) -> Iterator[tuple[int, Mark]]:
        driven = {who.id for who in table.everyone if who.stats[Training].feats}
        driven |= {drift.turn for drift in table.state(Counts).drifts.values()}
        for turn in table.fight.order.turns:
            if turn.id in driven or turn.creature in driven or not 1 <= turn.count <= ROUND_LENGTH:
                yield from ((turn.id, mark) for mark in _foreseen(table, turn))

    def zones(self, first: int, last: int) -> Iterator[Zone]:
        if first < -ROUND_LENGTH:
            yield Zone(first, -ROUND_LENGTH - 1, "above 20: goes again")
        if last >= 0:
            yield Zone(0, last, "below 1")


def _foreseen(table: Turns, turn: Turn) -> list[Mark]:
    fight, creature = table.fight, table.creature(turn.creature)
    if creature.event or creature.passed_over:
        return []
    tempo, progress = tempo_of(table, turn.id), fight.progress.get(turn.id)
    acting = any(each.place == turn.id and not each.readied for each in fight.order.acting)
    to_come = acting or (not turn.used and turn.count >= 1)
    count, marks = turn.count, []
    if to_come:
        count += tempo.change
        drops = not (tempo.shifted or (progress and progress.delayed))
        if tempo.change and not (drops and count > ROUND_LENGTH):
            marks.append(_mark(f"{turn.id}-feats", count, "after feats", FEATS_ADD(tempo.change)))
        while drops and count > ROUND_LENGTH:
            why, count = WILL_GO_AGAIN(count), count - ROUND_LENGTH
            marks.append(evolve(_mark(f"{turn.id}-again-{len(marks)}", count, "goes again", why), extra=True))
    lifted, drift = ROUND_LENGTH if not to_come and gains_twenty(table, turn) else 0, drift_of(table, turn)
    if reasons := [reason for reason, applies in ((WILL_GAIN(count), lifted), (WILL_DRIFT(drift), drift)) if applies]:
        count += lifted + drift
        marks.append(evolve(_mark(f"{turn.id}-next", count, "", *reasons), at=NEXT_ROUND, behind=-count))
    return marks


def _mark(key: str, count: int, caption: str, *why: Sentence) -> Mark:
    return Mark(key, -count, MarkKind.TURN, MarkStatus.FORESEEN, str(count), str(count), caption, why, behind=999)
