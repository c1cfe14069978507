"""Where a turn will go by itself, for the dashed marks of the track."""

from collections.abc import Iterator

from attrs import evolve

from pyapp.engine.schedule.order import Turn
from pyapp.engine.text import Phrase, Sentence
from pyapp.engine.track import Mark, MarkKind, MarkStatus, Zone
from pyapp.systems.fluid.count import drift_of, gains_twenty
from pyapp.systems.fluid.state import ROUND_LENGTH, Counts, Training, tempo_of
from pyapp.systems.turns.feature import TurnFeature
from pyapp.systems.turns.lanes import NEXT_ROUND
from pyapp.systems.turns.state import Turns

FEATS_ADD = Phrase("feats-will-add", "Feats add {by:+} as it ends (F26).")
WILL_GO_AGAIN = Phrase("will-go-again", "A turn that ends on {count}, above 20, comes again 20 lower (F6).")
WILL_GAIN = Phrase("will-gain", "It has not acted, so {count} gains 20 at the round's end (F8).")
WILL_DRIFT = Phrase("will-drift", "Compress and lag add {by:+} at the round's end (F10).")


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
