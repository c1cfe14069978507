"""The scale under the marks: its reach, its ticks and its zones."""

from tests.engine.fights import axis, lanes, played


def zones(session):
    return {zone.label: (zone.start, zone.end) for zone in axis(session).zones}


def test_counts_fall_from_twenty_to_one_and_a_tick_takes_a_mark_to_its_count():
    scale = axis(played("system classic; add Ash init=9; start"))
    assert [(tick.at, tick.label, tick.value) for tick in scale.ticks] == [
        (-n, str(n), str(n)) for n in range(20, 0, -1)
    ]
    assert scale.zones[-1].start == 0


def test_a_wide_scale_has_evenly_spaced_ticks_within_it():
    scale = axis(played("system classic; add Ash init=100; start"))
    assert [tick.label for tick in scale.ticks] == [str(count) for count in range(99, 0, -3)]


def test_the_zones_of_fluid_begin_at_twenty_one_and_at_zero():
    assert zones(played("system fluid; add Ash init=20; start")).keys() == {"round 2"}
    shaded = zones(played("system fluid; add Ash init=25; add Birch init=0; start"))
    assert (shaded["above 20: goes again"], shaded["below 1"]) == ((-25, -21), (0, 0))


def test_no_count_is_current_while_nobody_can_act():
    assert axis(played("system classic; add Ash; start; remove Ash")).now is None


def test_a_mark_can_be_dropped_on_the_open_segment_and_not_before_it():
    scale = axis(played("system countup; add Kest init=3; start"))
    assert [tick.value for tick in scale.ticks[:4]] == ["", "", "1:3", "1:4"]


def test_a_turn_beyond_the_next_round_waits_at_the_edge():
    session = played("system countup; add Kest init=1; add Orc init=2; add Imp init=3; start; next 19; next 19")
    drawn = [lanes(session)[name].marks[-1] for name in ("Kest", "Orc")]
    assert [(mark.at, mark.when, mark.label) for mark in drawn] == [(20, "2:10", ""), (20, "3:1", "»")]
