"""This module draws a small picture of the track of each published system, in the page's own colours."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

WIDTH, NAMES, TOP, LANE = 272, 58, 20, 30


class _Lane(NamedTuple):
    name: str
    side: str
    marks: tuple[tuple[int, str], ...]
    """Each mark has a time and a look: empty, `used`, `now` or `foreseen`."""
    bar: tuple[int, int, str, str] | None = None
    """A bar has a start, an end, a caption and a look."""


class _Track(NamedTuple):
    first: int
    last: int
    ticks: range
    now: int
    lanes: tuple[_Lane, ...]


_TRACKS = {
    "classic": _Track(22, 1, range(20, 0, -5), 15, (
        _Lane("Tamsin", "party", ((19, "used"), (8, "foreseen")), (19, 8, "delays", "waiting")),
        _Lane("Chief", "foe", ((15, "now"),)),
        _Lane("Bram", "party", ((11, ""),)),
        _Lane("Bandit", "foe", ((4, ""),)),
    )),
    "fluid": _Track(28, 1, range(25, 0, -5), 17, (
        _Lane("Wren", "party", ((25, "used"), (5, "foreseen")), (25, 5, "goes again", "waiting")),
        _Lane("Seer", "foe", ((17, "now"),)),
        _Lane("Corin", "party", ((12, ""),)),
        _Lane("Archer", "foe", ((15, "foreseen"), (3, "")), (15, 3, "pushed", "waiting")),
    )),
    "segments": _Track(0, 11, range(1, 11), 3, (
        _Lane("Brand", "party", ((3, "now"), (9, ""))),
        _Lane("Mira", "party", ((7, ""),), (2, 7, "Fireball", "")),
        _Lane("Orc", "foe", ((1, "used"), (3, "now"), (8, ""))),
        _Lane("Shaman", "foe", ((10, ""),), (5, 10, "Curse", "")),
    )),
    "countup": _Track(10, 26, range(12, 26, 4), 15, (
        _Lane("Kest", "party", ((12, "used"), (20, "")), (12, 20, "recovers", "")),
        _Lane("Ghoul", "foe", ((15, "now"), (19, "foreseen"))),
        _Lane("Ilse", "party", ((17, ""),)),
        _Lane("Ogre", "foe", ((13, "used"), (24, "")), (13, 24, "slow swing", "")),
    )),
}  # fmt: skip


def picture(system: str) -> Markup:
    track = _TRACKS[system]
    height = TOP + LANE * len(track.lanes)
    return Markup(f'<svg viewBox="0 0 {WIDTH} {height}">{"".join(_parts(track, height))}</svg>')


def _parts(track: _Track, height: int) -> Iterator[str]:
    def x(time: int) -> int:
        return round(NAMES + (WIDTH - NAMES) * (time - track.first) / (track.last - track.first))

    for index, lane in enumerate(track.lanes):
        if any(look == "now" for _, look in lane.marks):
            yield f'<rect class="glow" y="{TOP + LANE * index}" width="{WIDTH}" height="{LANE}"/>'
    rules = "".join(f"M0 {TOP + LANE * index}H{WIDTH}" for index in range(len(track.lanes)))
    yield f'<path class="ruled" d="{rules}"/><path class="present" d="M{x(track.now)} {TOP}V{height}"/>'
    yield from (f'<text class="time" x="{x(time)}" y="14">{time}</text>' for time in track.ticks)
    for index, lane in enumerate(track.lanes):
        y = TOP + LANE * index + LANE // 2
        yield f'<g class="{lane.side}"><text class="who" x="8" y="{y + 4}">{lane.name}</text>'
        if lane.bar:
            start, end, caption, look = lane.bar
            yield _box(f"span {look}", x(start), y, x(end) - x(start), 16, 8)
            yield f'<text class="doing" x="{(x(start) + x(end)) // 2}" y="{y + 3}">{caption}</text>'
        for time, look in lane.marks:
            yield _box(f"point {look}", x(time) - 10, y, 20, 20, 10 if lane.side == "party" else 5)
            yield f'<text class="number" x="{x(time)}" y="{y + 4}">{time}</text>'
        yield "</g>"


def _box(look: str, left: int, middle: int, width: int, height: int, corner: int) -> str:
    top = middle - height // 2
    return f'<rect class="{look}" x="{left}" y="{top}" width="{width}" height="{height}" rx="{corner}"/>'
