"""Marks for the players, made anew so that no key, label or number counts a mark that they do not see."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from pyapp.engine.track import Mark
from pyapp.engine.track.lineup import is_trace, rank


def renumbered(shown: Mapping[str, Sequence[Mark]]) -> dict[str, tuple[Mark, ...]]:
    """Rebuild the marks that are shown, by the key of their lane. They lose their captions and their reasons."""
    everything = [mark for marks in shown.values() for mark in marks]
    labels, behind = _tie_labels(everything), _places_behind(everything)

    def rebuilt(key: str, mark: Mark) -> Mark:
        tie = labels.get(mark.key)
        return Mark(
            key=key,
            at=mark.at,
            kind=mark.kind,
            status=mark.status,
            when=tie or mark.when,
            label=tie or mark.label,
            behind=behind[mark.key],
            extra=mark.extra,
            look=mark.look,
            tied=tie is not None and tie != str(-mark.at),
        )

    def lane(key: str, marks: Sequence[Mark]) -> tuple[Mark, ...]:
        oldest_first = sorted((mark.key for mark in marks), key=_seniority)
        return tuple(rebuilt(f"{key}/{oldest_first.index(mark.key)}", mark) for mark in marks)

    return {key: lane(key, marks) for key, marks in shown.items()}


def _tie_labels(marks: Sequence[Mark]) -> dict[str, str]:
    """Label the tied marks, such as `18.2`, counting only the marks that are given (F3)."""
    ties: dict[int, list[Mark]] = defaultdict(list)
    for mark in sorted((mark for mark in marks if mark.tied), key=rank, reverse=True):
        ties[-mark.at].append(mark)
    return {
        mark.key: f"{count}.{number}" if len(tied) > 1 else str(count)
        for count, tied in ties.items()
        for number, mark in enumerate(tied, 1)
    }


def _places_behind(marks: Sequence[Mark]) -> dict[str, int]:
    """Number the marks on each point of the axis from 0, with no gap."""
    behind = {mark.key: -1 for mark in marks if is_trace(mark)}
    ranked = sorted((rank(mark), mark.key) for mark in marks if mark.key not in behind)
    for _, on_a_point in groupby(ranked, lambda each: each[0][0]):
        for place, (_, together) in enumerate(groupby(on_a_point, lambda each: each[0])):
            behind.update((key, place) for _, key in together)
    return behind


@lru_cache(4096)
def _seniority(key: str) -> tuple[int, list[str], list[int]]:
    """Sort mark keys: turns come before their traces and forecasts, and then by id, however many digits that has."""
    parts = re.split(r"(\d+)", key)
    return len(parts) + bool(parts[-1]), parts[::2], [int(number) for number in parts[1::2]]
