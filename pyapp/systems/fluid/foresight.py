"""Where a turn will go by itself, for the dashed marks of the track."""

from attrs import evolve

from pyapp.engine.schedule.order import Place
from pyapp.engine.track.marks import Mark, MarkKind, MarkStatus
from pyapp.systems.fluid.count import drift_of, gains_twenty
from pyapp.systems.fluid.state import ROUND_LENGTH, Fluid, Tempo
from pyapp.systems.turns.lanes import NEXT_ROUND

_UNTOUCHED = Tempo()


def foresee(table: Fluid, turn: Place) -> tuple[Mark, ...]:
    fight, creature = table.fight, table.creature(turn.creature or 0)
    quiet = 1 <= turn.count <= ROUND_LENGTH and not (creature.stats.feats or fight.drifts)
    if quiet or creature.event or creature.passed_over:
        return ()
    tempo, progress = fight.tempo.get(turn.id, _UNTOUCHED), fight.progress.get(turn.id)
    acting = any(each.place == turn.id and not each.readied for each in fight.order.acting)
    to_come = acting or (not turn.used and turn.count >= 1)
    count, marks = turn.count, []
    if to_come:
        count += tempo.change
        drops = not (tempo.shifted or (progress and progress.delayed))
        if tempo.change and not (drops and count > ROUND_LENGTH):
            marks.append(
                _mark(f"{turn.id}-feats", count, "after feats", f"Feats add {tempo.change:+} as it ends (F26).")
            )
        while drops and count > ROUND_LENGTH:
            why = f"A turn that ends on {count}, above 20, comes again 20 lower (F6)."
            count -= ROUND_LENGTH
            marks.append(evolve(_mark(f"{turn.id}-again-{len(marks)}", count, "goes again", why), extra=True))
    lifted, drift = ROUND_LENGTH if not to_come and gains_twenty(table, turn) else 0, drift_of(table, turn)
    if lifted or drift:
        reasons = [f"It has not acted, so {count} gains 20 at the round's end (F8)."] if lifted else []
        reasons += [f"Compress and lag add {drift:+} at the round's end (F10)."] if drift else []
        count += lifted + drift
        marks.append(evolve(_mark(f"{turn.id}-next", count, "", *reasons), at=NEXT_ROUND, behind=-count))
    return tuple(marks)


def _mark(key: str, count: int, caption: str, *why: str) -> Mark:
    return Mark(key, -count, MarkKind.TURN, MarkStatus.FORESEEN, str(count), str(count), caption, why, behind=999)
